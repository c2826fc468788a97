import {
  FULL_HEALTH,
  type Game,
  isPlayer,
  MAX_AMMO,
  MAX_ARMOR,
  math,
  type Player,
  type Rule,
  type Thing,
} from 'raycast-term/core';
import { SPRITES } from './art.ts';

const { length } = math;

/** More than half a cell, so that walking anywhere through an item's cell picks it up. */
const PICKUP_REACH = 0.7;
const ARMOR_COLOR = 0xa0d8ff;

/** Picks up what a player is standing by, and ends the level at an exit. */
export const items: Rule = {
  id: 'builtin:items',
  kinds: {
    treasure: { score: 100 },
    chest: { name: 'treasure chest', score: 500 },
    gem: { score: 250 },
    potion: { heals: 30 },
    food: { heals: 15 },
    breastplate: { armor: 50 },
    key: { name: 'gold key', key: 'gold' },
    'red-key': { name: 'red key', key: 'red' },
    'blue-key': { name: 'blue key', key: 'blue' },
    'green-key': { name: 'green key', key: 'green' },
  },
  sprites: SPRITES,
  eachPlayer(game, player) {
    for (const thing of game.thingsNear(player, PICKUP_REACH)) {
      if (length(thing.x - player.x, thing.y - player.y) > PICKUP_REACH || Math.abs(thing.z - player.z) > PICKUP_REACH)
        continue;
      if (thing.traits.exit && game.sees(player, thing)) win(game, player);
      else if (isWanted(thing, player) && game.sees(player, thing)) take(game, player, thing);
    }
  },
};

/** Armour takes half of each wound, rounded down, for as long as it lasts. */
export const armor: Rule = {
  id: 'builtin:armor',
  damage(game, target, amount) {
    if (!isPlayer(target) || target.armor === 0) return amount;
    const absorbed = Math.min(Math.floor(amount / 2), target.armor);
    game.update(target.id, { armor: target.armor - absorbed });
    return amount - absorbed;
  },
  draw(_, player, ui) {
    if (player.armor > 0) ui.status(`Armour ${player.armor}`, { color: ARMOR_COLOR });
  },
};

/**
 * Health and armour are left where they lie for someone who needs them, and so is a weapon where each player has their
 * own.
 */
function isWanted({ traits }: Thing, player: Player): boolean {
  const { health, item, key, tool, score, heals, ammo, armor } = traits;
  if (health !== undefined || (tool && player.own?.tools.includes(tool))) return false;
  const isNeeded = (heals && player.health < FULL_HEALTH) || (armor && player.armor < MAX_ARMOR);
  return Boolean(item || key || tool || score || ammo || isNeeded);
}

function take(game: Game, player: Player, thing: Thing): void {
  const { name, key, tool, heals = 0, score = 0, ammo = {}, armor = 0, sounds } = thing.traits;
  const rounds = Object.entries(ammo);
  game.addScore(score);
  // Unlike `heal`, this saves a player whom the floor has killed in this same tick.
  if (heals) game.update(player.id, { health: Math.min(player.health + heals, FULL_HEALTH) });
  if (armor) game.update(player.id, { armor: Math.min(player.armor + armor, MAX_ARMOR) });
  for (const [kind, count] of rounds)
    game.update(player.id, { ammo: { [kind]: Math.min((player.ammo[kind] ?? 0) + count, MAX_AMMO) } });
  game.give(thing.traits, player.id);
  const usual = key || tool ? 'key' : heals ? 'heal' : armor ? 'armour' : rounds.length > 0 ? 'ammo' : 'pickup';
  game.sound(sounds?.take ?? usual, thing);

  const finder = game.players.length > 1 ? player.name : 'You';
  if (tool && player.own) game.say(`You have the ${name}.`, player.id);
  else if (key || tool) game.say(`${finder} found the ${name}.${tool ? ' {key:attack} uses it.' : ''}`);
  else {
    const gains = [[heals, 'health'], [armor, 'armour'], ...rounds.map(([kind, count]) => [count, kind])]
      .flatMap(([count, what]) => (count ? `+${count} ${what}` : []))
      .join(', ');
    if (gains || score) game.say(`${name[0].toUpperCase()}${name.slice(1)}: ${gains || `+${score}`}`, player.id);
  }
  game.emit({ type: 'take', player: player.id, thing: thing.id, kind: thing.kind });
  game.remove(thing.id);
}

function win(game: Game, player: Player): void {
  if (game.outcome !== 'playing') return;
  game.end('won');
  game.sound('win', player);
}
