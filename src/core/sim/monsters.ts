import { bearing, cos, length, sin } from '../world/math.ts';
import { type Point, trace } from '../world/ray.ts';
import { fall, footing } from './body.ts';
import { woundPlayer } from './combat.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { makeSound } from './messages.ts';
import { missingKey, moverAt, openDoor } from './movers.ts';
import type { Player } from './player.ts';
import { shootAt } from './shots.ts';
import type { Thing } from './things.ts';
import { isInReach } from './use.ts';
import { ABYSS, walk } from './walking.ts';

/** Cells. */
const NOTICES = 9;
const HEARS = 7;
const STRIKES = 1;
/** A blow lands a little further than it begins, but backing away during the wind-up still escapes it. */
const LANDS = 1.35;
const SHOOTS = 9;
const KEEPS_OFF = 4;
/** Ticks, as the figures are drawn. */
const WIND_UP = 20;
export const ATTACK_TICKS = 30;
const HURT_TICKS = 14;
const DYING_TICKS = 40;
const REACTION = 30;

export function wake(game: Game, monster: Thing): void {
  if (game.awake.has(monster)) return;
  game.awake.add(monster);
  monster.readyAt = game.ticks + game.random.between(REACTION, 2 * REACTION);
  makeSound(game, 'alert', monster);
}

/** Sight is taken to be mutual, so the player's own MRPAS field serves for every monster. */
function sees(monster: Thing, player: Player): boolean {
  return (
    player.health > 0 &&
    Math.abs(monster.z - player.z) < 1.5 &&
    length(monster.x - player.x, monster.y - player.y) <= NOTICES &&
    player.vision.sees(monster.x, monster.y)
  );
}

export function notice(game: Game, monster: Thing, player: Player): void {
  if (sees(monster, player)) wake(game, monster);
}

/** Noise goes round corners and through doors, as monsters do. */
export function makeNoise(game: Game, player: Player): void {
  for (const thing of game.things.near(player.x, player.y, HEARS)) {
    if (thing.health > 0 && stepsTo(game, thing, player) <= HEARS) wake(game, thing);
  }
}

function stepsTo(game: Game, monster: Thing, player: Player): number {
  if (player.ground) player.paths.update(game, player);
  return player.paths.stepsFrom(monster);
}

/** One tick of a monster that is awake. */
export function runMonster(game: Game, monster: Thing): void {
  const { action, angle } = monster;
  act(game, monster);
  if (action !== 'stand' || monster.action !== 'stand' || monster.angle !== angle) game.revision++;
}

function act(game: Game, monster: Thing): void {
  const elapsed = game.ticks - monster.since;
  if (monster.action === 'die') {
    if (elapsed > DYING_TICKS) game.awake.delete(monster);
    return;
  }
  if (monster.action === 'hurt' && elapsed < HURT_TICKS) return;
  const prey = nearestPlayer(game, monster);
  if (monster.action === 'attack' && elapsed < ATTACK_TICKS) {
    if (prey && elapsed === WIND_UP) strike(game, monster, prey);
    return;
  }
  if (prey && (stepsTo(game, monster, prey) < Infinity || sees(monster, prey))) hunt(game, monster, prey);
  else {
    monster.begin('stand', game.ticks);
    game.awake.delete(monster);
  }
}

function nearestPlayer(game: Game, monster: Thing): Player | undefined {
  let nearest: Player | undefined;
  let least = Infinity;
  for (const player of game.players) {
    const distance = length(player.x - monster.x, player.y - monster.y) + 4 * Math.abs(player.z - monster.z);
    if (player.health === 0 || distance >= least) continue;
    nearest = player;
    least = distance;
  }
  return nearest;
}

const isWithin = (game: Game, monster: Thing, prey: Player, reach: number): boolean =>
  length(length(prey.x - monster.x, prey.y - monster.y), prey.z - monster.z) <= reach && isInReach(game, monster, prey);

function strike(game: Game, monster: Thing, prey: Player): void {
  const { shoots, damage = 10 } = monster.kind;
  makeSound(game, shoots ? 'shoot' : 'swing', monster);
  if (shoots) shootAt(game, monster, shoots, damage, prey);
  else if (isWithin(game, monster, prey, LANDS)) woundPlayer(game, prey, damage, monster);
}

const waypoint: Point = { x: 0.5, y: 0.5, z: 0.5 };

function hunt(game: Game, monster: Thing, prey: Player): void {
  const { shoots, darts, cooldown = 1.5 } = monster.kind;
  const toPrey = bearing(prey.x - monster.x, prey.y - monster.y);
  const ready = game.ticks >= monster.readyAt;
  const steps = prey.paths.stepsFrom(monster);
  monster.angle = toPrey;

  if (ready && (!shoots || sees(monster, prey)) && isWithin(game, monster, prey, shoots ? SHOOTS : STRIKES)) {
    monster.begin('attack', game.ticks);
    monster.readyAt = game.ticks + ATTACK_TICKS + Math.round(cooldown * TICKS_PER_SECOND);
  } else if (!ready && (darts || shoots) && isWithin(game, monster, prey, shoots ? KEEPS_OFF / 2 : 2 * STRIKES)) {
    advance(game, monster, toPrey + 150);
  } else if (steps === Infinity || isWithin(game, monster, prey, shoots ? KEEPS_OFF : 0.9 * STRIKES)) {
    monster.begin('stand', game.ticks);
  } else {
    prey.paths.nextCell(monster, waypoint);
    const goal = steps <= 1 ? prey : waypoint;
    const door = moverAt(game.world, Math.floor(waypoint.x), Math.floor(waypoint.y), Math.floor(waypoint.z));
    if (door?.plan.type === 'door' && missingKey(game, door) === undefined) openDoor(game, door);
    monster.angle = bearing(goal.x - monster.x, goal.y - monster.y);
    advance(game, monster, monster.angle + (darts ? 50 * sin(6 * game.ticks + 90 * monster.home.x) : 0));
  }
}

/** Walks a thing for one tick, but not off a ledge or into harm. Returns whether it got anywhere. */
export function advance(game: Game, thing: Thing, heading: number): boolean {
  const { x, y } = thing;
  const speed = (thing.kind.speed ?? 0) / TICKS_PER_SECOND;
  const dx = cos(heading) * speed;
  const dy = sin(heading) * speed;
  const toX = Math.floor(x + dx);
  const toY = Math.floor(y + dy);
  const leaves = toX !== Math.floor(x) || toY !== Math.floor(y);
  if (speed > 0 && (!leaves || canEnter(game, thing, toX, toY))) walk(game, thing, dx, dy);
  if (thing.z > ABYSS) fall(game.world, thing);
  game.things.moved(thing, x, y);
  const moved = length(thing.x - x, thing.y - y) > speed / 4;
  thing.begin(moved ? 'walk' : 'stand', game.ticks);
  return moved;
}

/** Whether a cell beside a thing's own is a doorway, or has safe ground within a step. */
function canEnter({ world }: Game, thing: Thing, x: number, y: number): boolean {
  if (!Number.isNaN(footing(world, x, y, thing.z))) return true;
  if (moverAt(world, x, y, Math.round(thing.z))?.plan.type === 'door') return true;
  // A thing held up by the edge of a higher step measures from the floor of its own cell, as its path does.
  const below = trace(world, thing, 0, 0, -1, 1);
  return below !== undefined && !Number.isNaN(footing(world, x, y, thing.z - below.distance));
}
