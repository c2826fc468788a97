import { bearing } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { type Entity, type Game, isPlayer } from '../game.ts';
import { kindName } from '../kinds.ts';
import { FULL_HEALTH, type Player } from '../player.ts';
import type { Thing } from '../things.ts';
import { emit, markAnimated, markChanged, writable } from './change.ts';
import { makeSound, tell } from './messages.ts';
import { count, end } from './progress.ts';
import { begin, shine } from './things.ts';

/** Wounds a living player or monster, as far as the rules allow. `from` is where the blow came from. */
export function hurt(game: Game, target: Entity, amount: number, by?: Entity, from: Point | undefined = by): void {
  if (target.health <= 0) return;
  let damage = amount;
  for (const rule of game.rules) damage = rule.damage?.(game, target, damage, by) ?? damage;
  if (damage <= 0 && amount > 0) return;
  writable(target).health = Math.max(target.health - damage, 0);
  writable(target).hurtAt = game.ticks;
  if (by && isPlayer(by)) writable(by).hitAt = game.ticks;
  markAnimated(game);
  const kind = isPlayer(target) ? 'player' : kindName(target.kind);
  // A rule that hears of the wound may wound again, and there is only one death.
  const dies = target.health === 0;
  emit(game, { type: 'hurt', target: target.id, kind, by: by?.id, damage });
  if (isPlayer(target)) showWound(game, target, from);
  else makeSound(game, dies ? 'kill' : 'hit', target);
  if (!dies) return;
  if (isPlayer(target)) fell(game, target, by);
  else slay(game, target);
  emit(game, { type: 'death', target: target.id, kind, by: by?.id });
}

export function heal(game: Game, player: Player, amount: number): void {
  writable(player).health = Math.min(player.health + amount, FULL_HEALTH);
  markChanged(game);
}

function showWound(game: Game, player: Player, from?: Point): void {
  writable(player).hurtFrom = from && bearing(from.x - player.x, from.y - player.y);
  begin(game, player, player.health > 0 ? 'hurt' : 'die');
  makeSound(game, player.health > 0 ? 'hurt' : 'death', player);
}

function fell(game: Game, player: Player, by?: Entity): void {
  for (const reader of game.players.length > 1 ? game.players : []) {
    const how = by && isPlayer(by) ? ` to ${by === reader ? 'you' : by.name}` : '';
    tell(game, reader, `${reader === player ? 'You have' : `${player.name} has`} fallen${how}.`);
  }
  if (!game.respawn && game.players.every(({ health }) => health === 0)) end(game, 'lost');
}

function slay(game: Game, monster: Thing): void {
  begin(game, monster, 'die');
  writable(monster).solid = false;
  shine(game, monster, false);
  count(game, 'kills');
  count(game, 'score', monster.kind.score ?? 0);
}
