import { length } from '../world/math.ts';
import { HEIGHT } from './body.ts';
import type { Game } from './game.ts';
import { announce, makeSound, tell } from './messages.ts';
import { FULL_HEALTH, type Player } from './player.ts';
import { isMonster, type Thing } from './things.ts';
import { isInReach } from './use.ts';

/** More than half a cell, so that walking anywhere through an item's cell picks it up. */
const GRASP = 0.7;

/** Picks up what a player is standing by, and ends the level at an exit. */
export function collect(game: Game, player: Player): void {
  for (const thing of game.things.near(player.x, player.y, GRASP)) {
    if (length(thing.x - player.x, thing.y - player.y) > GRASP || Math.abs(thing.z - player.z) > HEIGHT) continue;
    if (thing.kind.exit && isInReach(game, player, thing)) win(game, player);
    else if (isWanted(thing, player) && isInReach(game, player, thing)) take(game, player, thing);
  }
}

/** Health is left where it lies for someone who needs it. */
function isWanted({ kind }: Thing, player: Player): boolean {
  if (isMonster(kind)) return false;
  return Boolean(kind.key || kind.tool || kind.score || (kind.heals && player.health < FULL_HEALTH));
}

function take(game: Game, player: Player, thing: Thing): void {
  const { name, key, tool, heals = 0, score = 0 } = thing.kind;
  game.things.remove(thing);
  game.awake.delete(thing);
  game.score += score;
  player.health = Math.min(player.health + heals, FULL_HEALTH);
  if (key && !game.keys.includes(key)) game.keys.push(key);
  if (tool && !game.tools.includes(tool)) player.tool = game.tools.push(tool) - 1;
  makeSound(game, key || tool ? 'key' : heals ? 'heal' : 'pickup', thing);

  const finder = game.players.length > 1 ? player.name : 'You';
  if (key || tool) announce(game, `${finder} found the ${name}.${tool ? ' F uses it.' : ''}`);
  else tell(game, player, `${name[0].toUpperCase()}${name.slice(1)}: ${heals ? `+${heals} health` : `+${score}`}`);
}

function win(game: Game, player: Player): void {
  if (game.outcome !== 'playing') return;
  game.outcome = 'won';
  game.endedAt = game.ticks;
  game.revision++;
  game.events.push({ type: 'exit' });
  makeSound(game, 'win', player);
}
