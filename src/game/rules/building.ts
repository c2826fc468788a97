import { aimedBlock } from '../../engine/sim/aim.ts';
import { setBlock } from '../../engine/sim/calls/blocks.ts';
import { set } from '../../engine/sim/calls/change.ts';
import { makeSound, tell } from '../../engine/sim/calls/messages.ts';
import { hasRoomToChange, MAX_CHANGED_BLOCKS } from '../../engine/sim/edits.ts';
import type { Game, Rule } from '../../engine/sim/game.ts';
import { BREAK, PLACE } from '../../engine/sim/intent.ts';
import { placement, TICKS_PER_BLOCK } from '../../engine/sim/placing.ts';
import type { Player } from '../../engine/sim/player.ts';
import { LOWEST } from '../../engine/world/chunk.ts';
import type { Point } from '../../engine/world/ray.ts';
import { AIR, MOVING } from '../../engine/world/world.ts';

export const building: Rule = {
  id: 'building',
  eachPlayer(game, player) {
    if (player.held & BREAK) breakBlock(game, player);
    if (player.held & PLACE) placeBlock(game, player);
  },
};

function breakBlock(game: Game, player: Player): void {
  const hit = aimedBlock(game, player);
  // The lowest level holds the world up.
  if (hit && hit.z > LOWEST && game.world.get(hit.x, hit.y, hit.z) !== MOVING) change(game, player, hit, AIR);
}

function placeBlock(game: Game, player: Player): void {
  const place = placement(game, player);
  if (typeof place !== 'string') change(game, player, place, game.map.palette[player.block]);
}

function change(game: Game, player: Player, at: Point, id: number): void {
  if (game.ticks < player.builtAt + TICKS_PER_BLOCK) return;
  if (!hasRoomToChange(game, at)) {
    tell(game, player, `A world holds at most ${MAX_CHANGED_BLOCKS} changes. Break a placed block to make room.`);
  } else if (setBlock(game, at, id, player)) {
    set(game, player, 'builtAt', game.ticks);
    makeSound(game, id === AIR ? 'break' : 'place', at);
  }
}
