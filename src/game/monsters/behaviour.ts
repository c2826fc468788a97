// How a monster notices, hunts and attacks.

import {
  ATTACK_TICKS,
  type Entity,
  type Game,
  isPlayer,
  type Kind,
  math,
  type Player,
  type Point,
  type Thing,
  TICKS_PER_SECOND,
} from 'raycast-term/core';
import { knockBack } from '../weapons/knockback.ts';
import type { CombatKind } from '../weapons/legend.ts';
import { turned } from '../weapons/strike.ts';
import { continueCharge, startCharge } from './charge.ts';

const { bearing, distance, length, sin, turnTo } = math;

/** With the legend keys that this rule adds. */
interface MonsterKind extends CombatKind {
  /** Seconds between its attacks. */
  readonly cooldown?: number;
  /** It weaves from side to side as it comes, and falls back after it strikes. */
  readonly darts?: boolean;
  /** It fires this many shots at once, in a fan. */
  readonly volley?: number;
  /** It turns blows from the front, except for this many seconds after it strikes. */
  readonly shield?: number;
  /** From a few cells away, it roars and then rushes in a straight line. */
  readonly charges?: boolean;
  /** A blow that takes at least this share of its health interrupts it. */
  readonly flinch?: number;
  /** Its health is shown as a bar while it is awake. */
  readonly boss?: boolean;
  /** While asleep, it sees this many cells, in a cone this many degrees wide, and hears noise this many steps away. */
  readonly eyesight?: number;
  readonly view?: number;
  readonly hearing?: number;
  /** While asleep, it sees only a player who stands in light or has a flashlight on. */
  readonly needsLight?: boolean;
}

/** Cells. */
const SIGHT = 9;
const HEARING = 7;
export const MAX_SENSES = 14;
const MELEE_RANGE = 1;
/** A blow lands a little further than it begins, but backing away during the wind-up still escapes it. */
const BLOW_RANGE = 1.35;
const SHOT_RANGE = 9;
const SHOOTER_DISTANCE = 4;
/** Ticks, which match the animations. */
const WIND_UP = 20;
const HURT_TICKS = 14;
const DYING_TICKS = 40;
const REACTION = 30;
/** A blow that takes less than this share of a monster's health does not make it flinch. */
const FLINCH_SHARE = 0.2;
/** The least light, where 1 is daylight, in which a monster that needs light sees a player. */
const DIMMEST = 0.25;
/** Degrees between the shots of a volley. */
const VOLLEY_ANGLE = 16;

/** Each player's id has one search, which all the monsters that hunt them share. */
const searchesOf = (game: Game): Record<number, object> => game.memory('builtin:monsters', {});

export const traitsOf = (thing: Thing): MonsterKind => thing.traits;

export const isMonster = ({ traits }: Thing): boolean =>
  traits.health !== undefined && !traits.scripted && !traits.breakable;

/** The ids of the bosses that have woken. */
export const BOSSES = 'builtin:bosses';

/** Whether a monster's guard is down at this tick. */
export const isOpen = ({ action, since }: Thing, ticks: number): boolean =>
  action === 'hurt' || (action === 'attack' && ticks >= since + WIND_UP);

export function forget(game: Game, playerId: number): void {
  delete searchesOf(game)[playerId];
}

export function wake(game: Game, monster: Thing): void {
  if (monster.awake || !isMonster(monster)) return;
  game.update(monster.id, { awake: true, readyAt: game.ticks + game.random(REACTION, 2 * REACTION) });
  game.sound(monster.traits.sounds?.alert ?? 'alert', monster);
  const bosses = traitsOf(monster).boss && game.memory<number[]>(BOSSES, []);
  if (bosses && !bosses.includes(monster.id)) bosses.push(monster.id);
}

export function flinch(game: Game, monster: Entity | undefined, damage: number): void {
  if (!monster || isPlayer(monster) || !isMonster(monster)) return;
  wake(game, monster);
  if (monster.health > 0 && damage >= (monster.traits.health ?? 0) * (traitsOf(monster).flinch ?? FLINCH_SHARE))
    game.update(monster.id, { action: 'hurt' });
}

/** Sight is taken to be mutual, so the player's own field of view serves for every monster. */
function notices(game: Game, monster: Thing, player: Player, sight = SIGHT): boolean {
  return (
    player.health > 0 &&
    Math.abs(monster.z - player.z) < 1.5 &&
    length(monster.x - player.x, monster.y - player.y) <= sight &&
    game.sees(player.id, monster)
  );
}

/** Whether a sleeping monster sees a player. Once it is awake, it looks all around and needs no light. */
export function spots(game: Game, monster: Thing, player: Player): boolean {
  const { eyesight, view, needsLight } = traitsOf(monster);
  if (!notices(game, monster, player, eyesight)) return false;
  const toPlayer = view === undefined ? 0 : turnTo(monster.angle, bearing(player.x - monster.x, player.y - monster.y));
  if (Math.abs(toPlayer) > (view ?? 0) / 2) return false;
  return !needsLight || player.flashlight === true || game.lightAt(player) >= DIMMEST;
}

/**
 * Noise goes round corners and through doors, as monsters do. All of them hear a weapon, but only those with a
 * `hearing` of their own hear running.
 */
export function makeNoise(game: Game, player: Player | undefined, usualHearing = HEARING): void {
  if (!player) return;
  for (const thing of game.thingsNear(player, MAX_SENSES)) {
    const { hearing = usualHearing } = traitsOf(thing);
    const isNear = Math.max(Math.abs(thing.x - player.x), Math.abs(thing.y - player.y)) <= hearing;
    if (thing.health > 0 && isNear && (pathTo(game, thing, player)?.steps ?? Infinity) <= hearing) wake(game, thing);
  }
}

type PathStep = Point & { readonly steps: number };

/** While a player is in the air, the path leads to where they last stood. */
function pathTo(game: Game, monster: Thing, player: Player): PathStep | undefined {
  const searches = searchesOf(game);
  searches[player.id] ??= {};
  return game.path(monster, player.ground && player, searches[player.id]);
}

/** One tick of a monster that is awake. One that is harmless only follows its prey. */
export function act(
  game: Game,
  monster: Thing,
  isHarmless = monster.traits.damage === 0 && !traitsOf(monster).blast,
): void {
  const elapsed = game.ticks - monster.since;
  if (monster.action === 'die') {
    if (elapsed > DYING_TICKS) game.update(monster.id, { awake: false });
    return;
  }
  if (monster.action === 'hurt' && elapsed < HURT_TICKS) return;
  const prey = nearestPlayer(game, monster);
  const { shield, charges } = traitsOf(monster);
  if (charges && continueCharge(game, monster)) return;
  if (monster.action === 'attack' && elapsed < (shield ? WIND_UP + shield * TICKS_PER_SECOND : ATTACK_TICKS)) {
    if (prey && elapsed === WIND_UP) strike(game, monster, prey);
    return;
  }
  const next = prey && pathTo(game, monster, prey);
  if (prey && (next || notices(game, monster, prey))) hunt(game, monster, prey, next, isHarmless);
  else game.update(monster.id, { action: 'stand', awake: false });
}

/** Height counts four times over, so that a monster keeps to the players on its own storey. */
function nearestPlayer(game: Game, monster: Thing): Player | undefined {
  let nearest: Player | undefined;
  let least = Infinity;
  for (const player of game.playersNear(monster)) {
    const cost = length(player.x - monster.x, player.y - monster.y) + 4 * Math.abs(player.z - monster.z);
    if (player.health === 0 || cost >= least) continue;
    nearest = player;
    least = cost;
  }
  return nearest;
}

const isWithin = (game: Game, monster: Thing, prey: Player, reach: number): boolean =>
  distance(prey, monster) <= reach && game.sees(monster, prey);

function strike(game: Game, monster: Thing, prey: Player): void {
  const { shoots, blast, damage = 10, knockback, sounds } = traitsOf(monster);
  game.sound(sounds?.attack ?? (shoots ? 'shoot' : 'swing'), monster);
  if (shoots) fire(game, monster, shoots, damage, prey);
  // Twice its health kills it at any difficulty, and it explodes as it dies.
  else if (blast) game.hurt(monster.id, 2 * monster.health);
  else if (isWithin(game, monster, prey, BLOW_RANGE)) {
    game.hurt(prey.id, damage, monster.id);
    knockBack(game, prey, monster, knockback);
  }
}

function fire(game: Game, monster: Thing, kind: string | Kind, damage: number, prey: Player): void {
  const { volley = 1 } = traitsOf(monster);
  const direction = { x: prey.x - monster.x, y: prey.y - monster.y, z: prey.z - monster.z };
  for (let shot = 0; shot < volley; shot++) {
    const turn = VOLLEY_ANGLE * (shot - (volley - 1) / 2);
    game.shoot(monster.id, kind, turned(direction, turn), damage);
  }
}

function hunt(game: Game, monster: Thing, prey: Player, next: PathStep | undefined, isHarmless: boolean): void {
  const { shoots, darts, charges, cooldown = 1.5 } = traitsOf(monster);
  const { id } = monster;
  const ready = game.ticks >= monster.readyAt && !isHarmless;
  if (ready && charges && startCharge(game, monster, prey)) return;
  let target: Point = prey;
  /** If it walks, the degrees by which it goes aside from its target. */
  let swerve: number | undefined;

  if (
    ready &&
    (!shoots || notices(game, monster, prey)) &&
    isWithin(game, monster, prey, shoots ? SHOT_RANGE : MELEE_RANGE)
  ) {
    game.update(id, { action: 'attack', readyAt: game.ticks + ATTACK_TICKS + Math.round(cooldown * TICKS_PER_SECOND) });
  } else if (
    !ready &&
    (darts || shoots) &&
    isWithin(game, monster, prey, shoots ? SHOOTER_DISTANCE / 2 : 2 * MELEE_RANGE)
  ) {
    swerve = 150;
  } else if (!next || isWithin(game, monster, prey, shoots ? SHOOTER_DISTANCE : 0.9 * MELEE_RANGE)) {
    if (monster.action !== 'stand') game.update(id, { action: 'stand' });
  } else {
    game.openDoor(next.x, next.y, next.z);
    if (next.steps > 1) target = next;
    swerve = darts ? 50 * sin(6 * game.ticks + 90 * monster.home.x) : 0;
  }
  const angle = bearing(target.x - monster.x, target.y - monster.y);
  if (swerve !== undefined) game.walk(id, angle + swerve);
  if (angle !== monster.angle) game.update(id, { angle });
}
