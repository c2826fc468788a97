import { bearing } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { isPlayer } from '../entities.ts';
import type { EntityState, Simulation } from '../game.ts';
import { isEnemy } from '../kinds.ts';
import { FULL_HEALTH, type PlayerState } from '../player.ts';
import type { ThingState } from '../things.ts';
import { emit, markAnimated, markChanged, writable } from './change.ts';
import { makeSound, showMessage } from './messages.ts';
import { count, end } from './progress.ts';
import { begin, shine } from './things.ts';

/** Wounds a living player or thing, as far as the rules allow. `from` is where the blow came from. */
export function hurt(
  game: Simulation,
  target: EntityState,
  amount: number,
  by?: EntityState,
  from: Point | undefined = by,
): void {
  if (target.health <= 0 || (isPlayer(target) && game.ticks < (target.safeUntil ?? 0))) return;
  let damage = amount;
  for (const rule of game.rulesWith.damage) {
    damage = rule.damage?.(game.api, target, damage, by) ?? damage;
    if (!Number.isFinite(damage)) throw new RangeError(`the damage hook of the rule "${rule.id}" returned ${damage}`);
  }
  if (damage <= 0 && amount > 0) return;
  writable(target).health = Math.max(target.health - damage, 0);
  writable(target).hurtAt = game.ticks;
  if (by && isPlayer(by)) writable(by).hitAt = game.ticks;
  markAnimated(game);
  const kind = isPlayer(target) ? 'player' : target.kind;
  // A rule that hears of the wound may wound again, and there is only one death.
  const dies = target.health === 0;
  emit(game, { type: 'hurt', target: target.id, kind, by: by?.id, damage });
  if (isPlayer(target)) showWound(game, target, from);
  else makeSound(game, dies ? (target.traits.sounds?.death ?? 'kill') : (target.traits.sounds?.hurt ?? 'hit'), target);
  if (!dies) return;
  if (isPlayer(target)) killPlayer(game, target, by);
  else killThing(game, target);
  emit(game, { type: 'death', target: target.id, kind, by: by?.id });
}

export function heal(game: Simulation, target: EntityState, amount: number): void {
  writable(target).health = Math.min(
    target.health + amount,
    isPlayer(target) ? FULL_HEALTH : (target.traits.health ?? 0),
  );
  markChanged(game);
}

function showWound(game: Simulation, player: PlayerState, from?: Point): void {
  writable(player).hurtFrom = from && bearing(from.x - player.x, from.y - player.y);
  begin(game, player, player.health > 0 ? 'hurt' : 'die');
  makeSound(game, player.health > 0 ? 'hurt' : 'death', player);
}

function killPlayer(game: Simulation, player: PlayerState, by?: EntityState): void {
  for (const reader of game.players.length > 1 ? game.players : []) {
    const how = by && isPlayer(by) ? ` to ${by === reader ? 'you' : by.name}` : '';
    showMessage(game, reader, `${reader === player ? 'You have' : `${player.name} has`} fallen${how}.`);
  }
  if (!game.respawn && game.players.every(({ health }) => health === 0)) end(game, 'lost');
}

function killThing(game: Simulation, thing: ThingState): void {
  begin(game, thing, 'die');
  writable(thing).solid = false;
  shine(game, thing, false);
  if (isEnemy(thing.traits)) count(game, 'kills');
  count(game, 'score', thing.traits.score ?? 0);
}
