import { isInReach } from '../../engine/sim/aim.ts';
import { HEIGHT } from '../../engine/sim/body.ts';
import { emit } from '../../engine/sim/calls/change.ts';
import { heal } from '../../engine/sim/calls/health.ts';
import { announce, makeSound, tell } from '../../engine/sim/calls/messages.ts';
import { count, end, give, giveTool } from '../../engine/sim/calls/progress.ts';
import { remove } from '../../engine/sim/calls/things.ts';
import type { Game, Rule } from '../../engine/sim/game.ts';
import { isMonster, kindName } from '../../engine/sim/kinds.ts';
import { FULL_HEALTH, type Player } from '../../engine/sim/player.ts';
import type { Thing } from '../../engine/sim/things.ts';
import { length } from '../../engine/world/math.ts';

/** More than half a cell, so that walking anywhere through an item's cell picks it up. */
const GRASP = 0.7;

/** Picks up what a player is standing by, and ends the level at an exit. */
export const items: Rule = {
  id: 'items',
  eachPlayer(game, player) {
    for (const thing of game.things.near(player.x, player.y, GRASP)) {
      if (length(thing.x - player.x, thing.y - player.y) > GRASP || Math.abs(thing.z - player.z) > HEIGHT) continue;
      if (thing.kind.exit && isInReach(game, player, thing)) win(game, player);
      else if (isWanted(thing, player) && isInReach(game, player, thing)) take(game, player, thing);
    }
  },
};

/** Health is left where it lies for someone who needs it, and so is a weapon where each has their own. */
function isWanted({ kind }: Thing, player: Player): boolean {
  if (isMonster(kind) || (kind.tool && player.own?.tools.includes(kind.tool))) return false;
  return Boolean(kind.item || kind.key || kind.tool || kind.score || (kind.heals && player.health < FULL_HEALTH));
}

function take(game: Game, player: Player, thing: Thing): void {
  const { name, key, tool, weapon, heals = 0, score = 0 } = thing.kind;
  count(game, 'score', score);
  heal(game, player, heals);
  if (key) give(game, 'keys', key);
  if (tool) giveTool(game, tool, weapon ?? game.map.kit?.weapons.get(tool), [player]);
  makeSound(game, key || tool ? 'key' : heals ? 'heal' : 'pickup', thing);

  const finder = game.players.length > 1 ? player.name : 'You';
  if (tool && player.own) tell(game, player, `You have the ${name}.`);
  else if (key || tool) announce(game, `${finder} found the ${name}.${tool ? ' {key:attack} uses it.' : ''}`);
  else if (heals || score)
    tell(game, player, `${name[0].toUpperCase()}${name.slice(1)}: ${heals ? `+${heals} health` : `+${score}`}`);
  emit(game, { type: 'take', player: player.id, thing: thing.id, kind: kindName(thing.kind) });
  remove(game, thing);
}

function win(game: Game, player: Player): void {
  if (game.outcome !== 'playing') return;
  end(game, 'won');
  makeSound(game, 'win', player);
}
