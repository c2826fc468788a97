import { aimedBlock } from '../sim/aim.ts';
import { setBlock } from '../sim/calls/blocks.ts';
import { set } from '../sim/calls/change.ts';
import { makeSound, showMessage } from '../sim/calls/messages.ts';
import { hasRoomToChange, MAX_CHANGED_BLOCKS } from '../sim/edits.ts';
import { type Simulation, simulationOf } from '../sim/game.ts';
import { BREAK, PLACE } from '../sim/intent.ts';
import { placement, TICKS_PER_BLOCK } from '../sim/placing.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Rule } from '../sim/rule.ts';
import { LOWEST } from '../world/chunk.ts';
import type { Point } from '../world/ray.ts';
import { AIR, MOVING } from '../world/world.ts';

export const building: Rule = {
  id: 'builtin:building',
  eachPlayer(api, player: PlayerState) {
    const game = simulationOf(api);
    if (player.held & BREAK) breakBlock(game, player);
    if (player.held & PLACE) placeBlock(game, player);
  },
};

function breakBlock(game: Simulation, player: PlayerState): void {
  const hit = aimedBlock(game, player);
  // The lowest level holds the world up.
  if (hit && hit.z > LOWEST && game.world.get(hit.x, hit.y, hit.z) !== MOVING) change(game, player, hit, AIR);
}

function placeBlock(game: Simulation, player: PlayerState): void {
  const place = placement(game, player);
  if (typeof place !== 'string') change(game, player, place, game.map.palette[player.block]);
}

function change(game: Simulation, player: PlayerState, at: Point, id: number): void {
  if (game.ticks < player.builtAt + TICKS_PER_BLOCK) return;
  if (!hasRoomToChange(game, at)) {
    showMessage(
      game,
      player,
      `A world holds at most ${MAX_CHANGED_BLOCKS} changes. Break a placed block to make room.`,
    );
  } else if (setBlock(game, at, id, player)) {
    set(game, player, 'builtAt', game.ticks);
    makeSound(game, id === AIR ? 'break' : 'place', at);
  }
}
