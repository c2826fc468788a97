import { clamp } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { AIR, MAX_MATERIALS } from '../../world/world.ts';
import { isBy, overlaps, RADIUS, STEP } from '../body.ts';
import { blockOf, isBuilt, packEdit, restoresMap, unpackEdit } from '../edits.ts';
import { isPlayer } from '../entities.ts';
import type { EntityState, Simulation } from '../game.ts';
import { TICKS_PER_SECOND } from '../intent.ts';
import { type Mover, SECRET_TRAVEL, type Slide, slideMover } from '../movers.ts';
import { sees } from '../vision.ts';
import { emit, markChanged, writable } from './change.ts';
import { makeSound } from './messages.ts';
import { settle } from './motion.ts';

const DOOR_STAYS_OPEN = 5 * TICKS_PER_SECOND;

/**
 * Returns false, and changes nothing, outside the world or where a door, lift or secret wall moves. A block changed `by` a
 * player is built: it is saved, and outlasts a restart.
 */
export function setBlock(game: Simulation, { x, y, z }: Point, id: number, by?: EntityState): boolean {
  const was = game.world.get(x, y, z);
  if (game.world.moverAt(x, y, z) || !game.world.set(x, y, z, id)) return false;
  const built = by !== undefined && isPlayer(by);
  if (built) writable(game).editCount++;
  noteEdit(game, packEdit({ x, y, z, id }, built));
  for (const watcher of game.watchers) watcher.blockSet?.({ x, y, z, id }, was, by);
  emit(game, { type: 'block', x, y, z, by: by?.id });
  return true;
}

/** Applies the blocks that players built in another game of the same map. */
export function keepBuilt(game: Simulation, other: Simulation): void {
  for (const edit of other.edits.filter(isBuilt)) {
    const { x, y, z, id } = unpackEdit(edit);
    if (game.world.set(x, y, z, id)) noteEdit(game, edit);
  }
}

function noteEdit(game: Simulation, edit: number): void {
  const { x, y, z, id } = unpackEdit(edit);
  const index = game.editIndex.get(blockOf(edit)) ?? game.edits.length;
  game.editIndex.set(blockOf(edit), index);
  const { edits } = writable(game);
  edits[index] = edit;
  if (isBuilt(edit) && !game.quirks.countsUndoneEdits && restoresMap(game.map, edit)) {
    // Remove this entry by moving the last one into its place.
    edits[index] = edits[edits.length - 1];
    game.editIndex.set(blockOf(edits[index]), index);
    game.editIndex.delete(blockOf(edit));
    edits.pop();
  }
  if (id === AIR) dropThings(game, { x, y, z });
  cellChanged(game, x, y);
}

/** The id of a whole block of a texture, which is added to the world if it is new there. Nothing if there is none such. */
export function materialId(game: Simulation, texture: string): number | undefined {
  const { materials } = game.world;
  const known = materials.findIndex(({ name }) => name === texture);
  if (known >= 0) return known + 1;
  const material = game.map.cube?.(texture);
  if (!material) return undefined;
  if (materials.length === MAX_MATERIALS) throw new RangeError(`a world holds at most ${MAX_MATERIALS} kinds of block`);
  writable(game).materials.push(texture);
  return materials.push(material);
}

/**
 * Drops the things that stood on a removed block. Block tops are at whole steps, which tells these things from shots in
 * flight.
 */
export function dropThings(game: Simulation, { x, y, z }: Point): void {
  for (const thing of game.things.near(x + 0.5, y + 0.5, 0.5 + RADIUS)) {
    if (thing.z > z && thing.z <= z + 1 && thing.z % STEP === 0) settle(game, thing);
  }
}

/** Changes where a mover is going, or when. */
export function setSlide(game: Simulation, mover: Mover, changes: Partial<Slide>): void {
  const slide = { ...mover.slide, ...changes };
  writable(game.slides)[mover.id] = slide;
  slideMover(game.world, mover, slide);
}

export function setMoverAwake(game: Simulation, mover: Mover, awake: boolean): void {
  const index = game.awakeMovers.indexOf(mover.id);
  if (awake && index < 0) writable(game).awakeMovers.push(mover.id);
  if (!awake && index >= 0) writable(game).awakeMovers.splice(index, 1);
}

/** It closes again once the way is clear, `ticks` from now at the soonest. */
export function openDoor(game: Simulation, door: Mover, ticks = DOOR_STAYS_OPEN): void {
  if (door.slide.target === 0) makeSound(game, 'door', door.plan);
  setSlide(game, door, { target: 1, dueAt: Math.max(game.ticks + ticks, door.slide.dueAt) });
  setMoverAwake(game, door, true);
}

/** It closes as soon as the way is clear. */
export function closeDoor(game: Simulation, door: Mover): void {
  if (door.slide.target === 1) setSlide(game, door, { dueAt: game.ticks });
}

/** The players and walking things within `reach` cells of the middle of a cell. */
export function bodiesNear(game: Simulation, cell: Point, reach: number): EntityState[] {
  const walkers = game.things
    .near(cell.x + 0.5, cell.y + 0.5, reach)
    .filter((thing) => thing.solid && thing.traits.speed);
  return [...game.players.filter((player) => isBy(cell, player, reach)), ...walkers];
}

/**
 * Moves a mover one tick's distance, unless `stops` says so of any body that it would then meet.
 * Returns the bodies that it met, and those of them that stopped it.
 */
export function stepMover(
  game: Simulation,
  mover: Mover,
  stops?: (body: EntityState) => boolean,
): { met: EntityState[]; stuck: EntityState[] } {
  const { plan } = mover;
  const { offset, target, speed, dx, dy } = mover.slide;
  setSlide(game, mover, { offset: offset + clamp(target - offset, -speed, speed) });
  const isMet = (body: EntityState): boolean => body.z + 0.01 >= plan.z && overlaps(mover.bounds, body);
  const met = stops ? bodiesNear(game, plan, SECRET_TRAVEL + 1).filter(isMet) : [];
  const stuck = stops ? met.filter(stops) : [];
  if (stuck.length > 0) {
    setSlide(game, mover, { offset });
    return { met, stuck };
  }
  // The light cache is invalidated at every step. Vision is game state, and is updated every eighth of a cell.
  const updatesVision = mover.slide.offset % (1 / 8) === 0;
  const cells = plan.type === 'secret' ? target : 0;
  for (let cell = 0; cell <= cells; cell++) cellChanged(game, plan.x + dx * cell, plan.y + dy * cell, updatesVision);
  return { met, stuck };
}

/** Tells the light cache and the players' vision that a block of this cell lets more or less light through. */
export function cellChanged(game: Simulation, x: number, y: number, updatesVision = true): void {
  for (const watcher of game.watchers) watcher.cellChanged(x, y);
  if (updatesVision) for (const { vision } of game.players) vision.stale ||= sees(vision, x, y);
  markChanged(game);
}
