// A monster's charge: it roars, and then rushes at where its prey stood. A wall or a ledge leaves it stunned.

import { type Game, math, type Player, type Thing, TICKS_PER_SECOND } from 'raycast-term/core';
import { knockBack } from '../weapons/knockback.ts';

const { bearing, distance } = math;

/** Cells. */
const NEAREST = 2.5;
const FARTHEST = 7;
const CONTACT = 0.75;
const KNOCKBACK = 2;
/** Cells a second, which is faster than a player runs. */
const SPEED = 7;
/** Ticks. The roar is the player's time to step aside. */
const ROAR = 40;
const RUSH = 65;
const STUN = 80;
const REST = TICKS_PER_SECOND;

interface ChargeAttack {
  readonly start: number;
  stunnedUntil?: number;
}

/** By the monster's id. */
const chargesOf = (game: Game): Record<number, ChargeAttack> => game.memory('builtin:charges', {});

/** Returns whether the prey is placed for a charge, which has then begun. */
export function startCharge(game: Game, monster: Thing, prey: Player): boolean {
  const gap = distance(monster, prey);
  if (gap < NEAREST || gap > FARTHEST || Math.abs(prey.z - monster.z) > 0.5 || !game.sees(monster, prey)) return false;
  chargesOf(game)[monster.id] = { start: game.ticks };
  game.update(monster.id, { action: 'attack', angle: bearing(prey.x - monster.x, prey.y - monster.y) });
  game.sound('charge', monster);
  return true;
}

/** One tick of a charge. Returns whether there is one, so that the monster does nothing else. */
export function continueCharge(game: Game, monster: Thing): boolean {
  const { id, angle, traits } = monster;
  const charge = chargesOf(game)[id];
  if (!charge) return false;
  const end = (rest: number): void => {
    delete chargesOf(game)[id];
    game.update(id, { action: 'stand', readyAt: game.ticks + rest });
  };
  const elapsed = game.ticks - charge.start;
  if (charge.stunnedUntil !== undefined) {
    if (game.ticks >= charge.stunnedUntil) end(0);
  } else if (elapsed >= ROAR) {
    const victim = game
      .playersNear(monster, CONTACT)
      .find((player) => player.health > 0 && distance(player, monster) < CONTACT);
    if (victim) {
      end(REST);
      game.hurt(victim.id, traits.damage ?? 10, id);
      knockBack(game, victim, monster, KNOCKBACK);
    } else if (elapsed >= ROAR + RUSH) end(REST);
    else if (!game.walk(id, angle, SPEED)) {
      charge.stunnedUntil = game.ticks + STUN;
      game.update(id, { action: 'hurt' });
      game.sound('smash', monster);
    }
  }
  return true;
}
