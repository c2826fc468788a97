import { bearing, cos, sin, tan } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { fish } from './fishing.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { TOOLS } from './kinds.ts';
import { announce, makeSound } from './messages.ts';
import { makeNoise, wake } from './monsters.ts';
import { NEVER, type Player } from './player.ts';
import { shoot, shootAt } from './shots.ts';
import type { Thing } from './things.ts';
import { aimAt } from './use.ts';

// Aim is generous: a tap turns 10°, and over a slow link the picture is a fifth of a second old.
const SWORD_REACH = 1.6;
const SWORD_SPREAD = 35;
const SHOT_RANGE = 14;
const SHOT_SPREAD = 12;
/** A press made this many ticks before a tool is ready still counts. */
const EARLY_PRESS = 12;
/** A blow that takes less than this share of a monster's health does not make it flinch. */
const STAGGERS = 0.2;

const isAlive = (thing: Thing): boolean => thing.health > 0;

/** Uses the tool in hand, if attack was pressed lately and the tool is ready. */
export function wield(game: Game, player: Player): void {
  if (game.tools.length === 0 || game.ticks > player.pressedAt + EARLY_PRESS) return;
  const { cooldown, damage = 0, shoots, fishes } = TOOLS[game.tools[player.tool]];
  if (game.ticks < player.usedAt + cooldown * TICKS_PER_SECOND) return;
  player.pressedAt = NEVER;
  player.usedAt = player.since = game.ticks;
  player.action = 'attack';
  if (fishes) {
    fish(game, player);
    return;
  }
  makeSound(game, shoots ? 'shoot' : 'swing', player);
  makeNoise(game, player);
  const target = shoots
    ? aimAt(game, player, SHOT_RANGE, SHOT_SPREAD, isAlive)
    : aimAt(game, player, SWORD_REACH, SWORD_SPREAD, isAlive);
  if (shoots && target) shootAt(game, player, shoots, damage, target);
  else if (shoots) shoot(game, player, shoots, damage, cos(player.angle), sin(player.angle), tan(player.pitch));
  else if (target) woundMonster(game, target, damage, player);
}

export function woundMonster(game: Game, monster: Thing, damage: number, attacker: Player): void {
  wake(game, monster);
  attacker.hitAt = game.ticks;
  monster.hurtAt = game.ticks;
  monster.health -= damage;
  makeSound(game, isAlive(monster) ? 'hit' : 'kill', monster);
  if (isAlive(monster)) {
    if (damage >= (monster.kind.health ?? 0) * STAGGERS) monster.begin('hurt', game.ticks);
    return;
  }
  monster.begin('die', game.ticks);
  monster.solid = false;
  game.things.putOut(monster);
  game.kills++;
  game.score += monster.kind.score ?? 0;
}

export function woundPlayer(game: Game, player: Player, damage: number, from?: Point): void {
  if (player.health === 0) return;
  player.health = Math.max(player.health - damage, 0);
  player.hurtAt = player.since = game.ticks;
  player.hurtFrom = from && bearing(from.x - player.x, from.y - player.y);
  player.action = player.health > 0 ? 'hurt' : 'die';
  makeSound(game, player.health > 0 ? 'hurt' : 'death', player);
  if (player.health > 0) return;
  if (game.players.length > 1) announce(game, `${player.name} has fallen.`);
  if (!game.respawn && game.outcome === 'playing' && game.players.every(({ health }) => health === 0)) {
    game.outcome = 'lost';
    game.endedAt = game.ticks;
  }
}
