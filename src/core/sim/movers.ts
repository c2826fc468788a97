import { type Box, box, type Material } from '../world/material.ts';
import { clamp, length } from '../world/math.ts';
import { AIR, type MovingBox, type World } from '../world/world.ts';
import { type Body, fits, overlaps, RADIUS, slide } from './body.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import type { MoverPlan } from './map.ts';
import { announce, makeSound, tell } from './messages.ts';
import type { Player } from './player.ts';
import { Thing } from './things.ts';
import { settle } from './walking.ts';

const DOOR_THICKNESS = 1 / 8;
/** Cells a tick. Powers of two, so that a mover comes to rest exactly on the grid. */
const SPEEDS = { door: 1 / 32, secret: 1 / 64, lift: 1 / 32, emptyLift: 1 / 8 };
const DOOR_STAYS_OPEN = 5 * TICKS_PER_SECOND;
/** Long enough to walk to the middle of a lift before it leaves. */
const LIFT_WAITS = TICKS_PER_SECOND / 2;
/** An empty lift is called from this far, so that it is there before whoever walks toward its shaft. */
const LIFT_CALLED_FROM = 4;
const SECRET_TRAVEL = 2;

/** A box that slides along one axis, from where it rests toward a target. */
export class Mover implements MovingBox {
  readonly plan: MoverPlan;
  readonly material: Material;
  readonly bounds: Box;
  private readonly rest: Box;
  /** The direction of travel. */
  dx = 0;
  dy = 0;
  dz = 0;
  /** Cells from rest: now, and where it is going. */
  offset = 0;
  target = 0;
  speed: number;
  /** The tick at which a door closes or a lift leaves. */
  dueAt = LIFT_WAITS;
  /** Whoever is on a lift has had their ride, and it waits for them to step off. */
  delivered = false;

  constructor(plan: MoverPlan, rest: Box) {
    this.plan = plan;
    this.material = plan.material;
    this.speed = SPEEDS[plan.type];
    this.rest = rest;
    this.bounds = { ...rest };
  }

  slideTo(offset: number): void {
    const { bounds, rest } = this;
    this.offset = offset;
    bounds.x0 = rest.x0 + this.dx * offset;
    bounds.x1 = rest.x1 + this.dx * offset;
    bounds.y0 = rest.y0 + this.dy * offset;
    bounds.y1 = rest.y1 + this.dy * offset;
    bounds.z0 = rest.z0 + this.dz * offset;
    bounds.z1 = rest.z1 + this.dz * offset;
  }
}

export function createMover(world: World, plan: MoverPlan): Mover {
  const { x, y, z } = plan;
  const inset = (1 - DOOR_THICKNESS) / 2;
  const insetX = plan.type === 'door' && plan.axis === 'y' ? inset : 0;
  const insetY = plan.type === 'door' && plan.axis === 'x' ? inset : 0;
  // A lift is a piston that rises out of the ground, so there is never a gap under it to be caught in.
  const rise = plan.type === 'lift' ? plan.rise : 0;
  const mover = new Mover(plan, box(x + insetX, y + insetY, z - rise, x + 1 - insetX, y + 1 - insetY, z + 1));
  mover.dx = insetY > 0 ? 1 : 0;
  mover.dy = insetX > 0 ? 1 : 0;
  mover.dz = rise > 0 ? 1 : 0;
  for (let level = z; level <= z + rise; level++) world.attach(x, y, level, mover);
  return mover;
}

export function moverAt(world: World, x: number, y: number, z: number): Mover | undefined {
  const mover = world.moverAt(x, y, z);
  return mover instanceof Mover ? mover : undefined;
}

/** The key that a door needs and nobody has found. */
export function missingKey(game: Game, { plan }: Mover): string | undefined {
  return plan.type === 'door' && plan.key !== undefined && !game.keys.includes(plan.key) ? plan.key : undefined;
}

export function openDoor(game: Game, door: Mover): void {
  if (door.target === 0) makeSound(game, 'door', door.plan);
  door.target = 1;
  door.dueAt = game.ticks + DOOR_STAYS_OPEN;
  game.movers.add(door);
}

/** What Space does to a door, a secret wall or a lift. */
export function operate(game: Game, player: Player, mover: Mover): void {
  const key = missingKey(game, mover);
  if (key !== undefined) {
    tell(game, player, `Locked. It needs the ${key} key.`);
    makeSound(game, 'locked', mover.plan);
  } else if (mover.plan.type === 'door') openDoor(game, mover);
  else if (mover.plan.type === 'lift') mover.delivered = false;
  else if (mover.target === 0) pushSecret(game, player, mover);
}

/** Pushes a secret wall straight away from the player, as far as there is room. */
function pushSecret(game: Game, player: Player, wall: Mover): void {
  const { world } = game;
  const { x, y, z } = wall.plan;
  const awayX = x + 0.5 - player.x;
  const awayY = y + 0.5 - player.y;
  wall.dx = Math.abs(awayX) >= Math.abs(awayY) ? Math.sign(awayX) : 0;
  wall.dy = wall.dx === 0 ? Math.sign(awayY) : 0;
  for (let cells = 1; cells <= SECRET_TRAVEL; cells++) {
    const toX = x + wall.dx * cells;
    const toY = y + wall.dy * cells;
    if (!world.contains(toX, toY) || world.get(toX, toY, z) !== AIR) break;
    world.attach(toX, toY, z, wall);
    wall.target = cells;
  }
  if (wall.target === 0) return;
  game.movers.add(wall);
  game.secrets++;
  announce(game, 'A secret!');
  makeSound(game, 'secret', wall.plan);
}

/** One tick of a door, secret wall or lift. */
export function runMover(game: Game, mover: Mover): void {
  const { plan } = mover;
  if (plan.type === 'door') mindDoor(game, mover);
  if (plan.type === 'lift' && mover.offset === mover.target) mindLift(game, mover, plan.rise);
  if (mover.offset !== mover.target) advance(game, mover);
  else if (plan.type === 'secret' || (plan.type === 'door' && mover.target === 0)) game.movers.delete(mover);
}

/** The players and walking things within `reach` cells of the middle of a mover's cell. */
function bodiesNear(game: Game, { x, y }: MoverPlan, reach: number): Body[] {
  const isNear = (body: Body): boolean => Math.max(Math.abs(body.x - x - 0.5), Math.abs(body.y - y - 0.5)) < reach;
  const walkers = game.things.near(x + 0.5, y + 0.5, reach).filter((thing) => thing.solid && thing.kind.speed);
  return [...game.players.filter(isNear), ...walkers];
}

function mindDoor(game: Game, door: Mover): void {
  if (game.ticks < door.dueAt || door.offset === 0) return;
  if (bodiesNear(game, door.plan, 1).some((body) => Math.abs(body.z - door.plan.z) < 1)) openDoor(game, door);
  else if (door.target !== 0) {
    door.target = 0;
    makeSound(game, 'door', door.plan);
  }
}

/** A lift takes whoever steps on to its other end. When empty, it hurries to the end where someone is near. */
function mindLift(game: Game, lift: Mover, rise: number): void {
  const { x, y, z } = lift.plan;
  const otherEnd = rise - lift.offset;
  const isAt = (offset: number, reach: number): boolean =>
    game.players.some(
      (player) =>
        Math.max(Math.abs(player.x - x - 0.5), Math.abs(player.y - y - 0.5)) < reach &&
        Math.abs(player.z - (z + 1 + offset)) < Math.min(1.2, rise / 2),
    );
  const ridden = isAt(lift.offset, 0.5);
  // With players at both ends, whoever is right beside the shaft goes first.
  const reach = isAt(lift.offset, LIFT_CALLED_FROM) ? 1.5 : LIFT_CALLED_FROM;
  const called = !ridden && isAt(otherEnd, reach) && !isAt(lift.offset, 1.5);
  lift.delivered &&= ridden;
  if (!ridden || lift.delivered) lift.dueAt = game.ticks + LIFT_WAITS;
  if (!called && game.ticks < lift.dueAt) return;
  lift.target = otherEnd;
  lift.speed = called ? SPEEDS.emptyLift : SPEEDS.lift;
  lift.delivered = true;
  makeSound(game, 'lift', lift.plan);
}

/** Moves one tick's distance, unless someone is in the way and cannot be carried. */
function advance(game: Game, mover: Mover): void {
  const { plan, offset, speed } = mover;
  const oldTop = mover.bounds.z1;
  mover.slideTo(offset + clamp(mover.target - offset, -speed, speed));
  // An opening door slides into its own wall, and a closing one has already made sure that the way is clear.
  const met =
    plan.type === 'door' ? [] : bodiesNear(game, plan, SECRET_TRAVEL + 1).filter((body) => isMet(mover, body));
  const top = mover.bounds.z1;
  const stuck = met.filter(({ x, y }) => plan.type !== 'lift' || !fits(game.world, { x, y, z: top }));
  game.revision++;
  if (stuck.length > 0) {
    mover.slideTo(offset);
    for (const body of stuck) {
      if (plan.type === 'lift') makeRoom(game, mover, body);
      // A player can step aside, but a monster asleep behind a secret wall would seal it for good.
      else if (body instanceof Thing) shove(game, body, mover.dx * speed, mover.dy * speed);
    }
    return;
  }
  if (plan.type === 'lift') carryThings(game, mover, oldTop);
  for (const body of met) body.z = top;
  if (mover.offset % (1 / 8) !== 0) return;
  const cells = plan.type === 'secret' ? mover.target : 0;
  for (let cell = 0; cell <= cells; cell++) cellChanged(game, plan.x + mover.dx * cell, plan.y + mover.dy * cell);
}

const isMet = (mover: Mover, body: Body): boolean => body.z + 0.01 >= mover.plan.z && overlaps(mover.bounds, body);

/** Things feel gravity only while they walk, so whatever lies or stands on a lift is kept on it from here. */
function carryThings(game: Game, { plan, bounds }: Mover, oldTop: number): void {
  for (const thing of game.things.near(plan.x + 0.5, plan.y + 0.5, 0.5 + RADIUS)) {
    if (thing.z !== oldTop) continue;
    if (overlaps(bounds, thing)) thing.z = bounds.z1;
    settle(game, thing);
  }
}

function shove(game: Game, body: Body, dx: number, dy: number): void {
  const { x, y } = body;
  slide(game.world, body, dx, dy);
  if (body instanceof Thing) game.things.moved(body, x, y);
}

/** A rider who leans out under a ledge is drawn toward the middle. If that is no help, the lift goes back down. */
function makeRoom(game: Game, lift: Mover, body: Body): void {
  const { x, y } = body;
  const toX = lift.plan.x + 0.5 - x;
  const toY = lift.plan.y + 0.5 - y;
  if (length(toX, toY) > 0.1) shove(game, body, toX / 8, toY / 8);
  if (body.x === x && body.y === y) lift.target = 0;
}

/** Tells lamps and eyes that a block of this cell lets more or less through. */
export function cellChanged(game: Game, x: number, y: number): void {
  game.lights.cellChanged(x, y);
  for (const player of game.players) player.vision.cellChanged(x, y);
  game.revision++;
}
