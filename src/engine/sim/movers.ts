import { type Box, emptyBox, type Material } from '../world/material.ts';
import type { MovingBox, World } from '../world/world.ts';
import type { MoverPlan } from './map.ts';

const DOOR_THICKNESS = 1 / 8;
/** Cells that a secret wall slides, at most. */
export const SECRET_TRAVEL = 2;

/** The part of a mover that is game state. */
export interface Slide {
  /** Cells from rest: now, and where it is going. */
  readonly offset: number;
  readonly target: number;
  /** Cells a tick. A power of two, so that it comes to rest exactly on the grid. */
  readonly speed: number;
  /** The way that a secret wall was pushed. */
  readonly dx: number;
  readonly dy: number;
  /** The tick at which a door closes or a lift leaves. */
  readonly dueAt: number;
  /** The lift has carried its riders, and is waiting for them to step off. */
  readonly delivered: boolean;
}

const AT_REST: Slide = { offset: 0, target: 0, speed: 1 / 32, dx: 0, dy: 0, dueAt: 0, delivered: false };

/** A door, secret wall or lift: a box that slides along one axis. */
export interface Mover extends MovingBox {
  readonly id: number;
  readonly plan: MoverPlan;
  readonly slide: Slide;
}

export function createMover(world: World, plan: MoverPlan, id: number): Mover {
  const mover = { id, plan, material: plan.material, bounds: emptyBox(), slide: AT_REST };
  setBounds(mover.bounds, plan, AT_REST);
  world.attach(plan.x, plan.y, plan.z, mover, plan.z + (plan.type === 'lift' ? plan.rise : 0));
  return mover;
}

/** Updates the world's blocks to match a mover's state. */
export function slideMover(world: World, mover: Mover, slide: Slide): void {
  const { plan } = mover;
  for (let cells = mover.slide.target + 1; plan.type === 'secret' && cells <= slide.target; cells++) {
    world.attach(plan.x + slide.dx * cells, plan.y + slide.dy * cells, plan.z, mover);
  }
  (mover as { slide: Slide }).slide = slide;
  setBounds(mover.bounds, plan, slide);
}

function setBounds(bounds: Box, plan: MoverPlan, { offset, dx, dy }: Slide): void {
  const axis = plan.type === 'door' ? plan.axis : undefined;
  const insetX = axis === 'y' ? (1 - DOOR_THICKNESS) / 2 : 0;
  const insetY = axis === 'x' ? (1 - DOOR_THICKNESS) / 2 : 0;
  const x = plan.x + (axis === 'x' ? 1 : dx) * offset;
  const y = plan.y + (axis === 'y' ? 1 : dy) * offset;
  bounds.x0 = x + insetX;
  bounds.x1 = x + 1 - insetX;
  bounds.y0 = y + insetY;
  bounds.y1 = y + 1 - insetY;
  // A lift is a piston that rises out of the ground, so there is never a gap under it to be caught in.
  bounds.z0 = plan.type === 'lift' ? plan.z - plan.rise + offset : plan.z;
  bounds.z1 = plan.type === 'lift' ? plan.z + 1 + offset : plan.z + 1;
}

export const moverAt = (world: World, x: number, y: number, z: number): Mover | undefined =>
  world.moverAt(x, y, z) as Mover | undefined;

/** What a block holds at present: nothing where a secret wall or a lift only passes. An open door is still a door. */
export function materialNow(world: World, x: number, y: number, z: number): Material | undefined {
  const material = world.materialAt(x, y, z);
  if (!material || moverAt(world, x, y, z)?.plan.type === 'door') return material;
  return world.boxAt(x, y, z, world.get(x, y, z), 0, emptyBox()) ? material : undefined;
}

/** The key that a door needs and nobody has found. */
export function missingKey({ keys }: { readonly keys: readonly string[] }, { plan }: Mover): string | undefined {
  return plan.type === 'door' && plan.key !== undefined && !keys.includes(plan.key) ? plan.key : undefined;
}

/** Whether a door opens for anyone who comes to it. */
export const isUnlocked = (game: { readonly keys: readonly string[] }, mover: Mover): boolean =>
  mover.plan.type === 'door' && !mover.plan.locked && missingKey(game, mover) === undefined;
