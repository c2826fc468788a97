import { FULL_HEALTH, type Game, HEIGHT, math, type Player, type Rule, type Thing } from 'raycast-term/core';
import { soundOr } from '../sound/sound.ts';
import { SPRITES } from './art.ts';

const { length } = math;

/** More than half a cell, so that walking anywhere through an item's cell picks it up. */
const PICKUP_REACH = 0.7;

/** Picks up what a player is standing by, and ends the level at an exit. */
export const items: Rule = {
  id: 'builtin:items',
  kinds: {
    treasure: { score: 100 },
    chest: { name: 'treasure chest', score: 500 },
    gem: { score: 250 },
    potion: { heals: 30 },
    food: { heals: 15 },
    key: { name: 'gold key', key: 'gold' },
    'red-key': { name: 'red key', key: 'red' },
    'blue-key': { name: 'blue key', key: 'blue' },
    'green-key': { name: 'green key', key: 'green' },
  },
  sprites: SPRITES,
  eachPlayer(game, player) {
    for (const thing of game.thingsNear(player, PICKUP_REACH)) {
      if (length(thing.x - player.x, thing.y - player.y) > PICKUP_REACH || Math.abs(thing.z - player.z) > HEIGHT)
        continue;
      if (thing.traits.exit && game.isInReach(player, thing)) win(game, player);
      else if (isWanted(thing, player) && game.isInReach(player, thing)) take(game, player, thing);
    }
  },
};

/** Health is left where it lies for someone who needs it, and so is a weapon where each player has their own. */
function isWanted({ traits }: Thing, player: Player): boolean {
  const { health, item, key, tool, score, heals } = traits;
  if (health !== undefined || (tool && player.own?.tools.includes(tool))) return false;
  return Boolean(item || key || tool || score || (heals && player.health < FULL_HEALTH));
}

function take(game: Game, player: Player, thing: Thing): void {
  const { name, key, tool, heals = 0, score = 0, sounds } = thing.traits;
  game.addScore(score);
  // Unlike `heal`, this saves a player whom the floor has killed in this same tick.
  if (heals) game.update(player.id, { health: Math.min(player.health + heals, FULL_HEALTH) });
  game.give(thing.traits, player.id);
  game.sound(soundOr(game, sounds?.take, key || tool ? 'key' : heals ? 'heal' : 'pickup'), thing);

  const finder = game.players.length > 1 ? player.name : 'You';
  if (tool && player.own) game.say(`You have the ${name}.`, player.id);
  else if (key || tool) game.say(`${finder} found the ${name}.${tool ? ' {key:attack} uses it.' : ''}`);
  else if (heals || score)
    game.say(`${name[0].toUpperCase()}${name.slice(1)}: ${heals ? `+${heals} health` : `+${score}`}`, player.id);
  game.emit({ type: 'take', player: player.id, thing: thing.id, kind: thing.kind });
  game.remove(thing.id);
}

function win(game: Game, player: Player): void {
  if (game.outcome !== 'playing') return;
  game.end('won');
  game.sound('win', player);
}
