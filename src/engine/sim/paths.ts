import type { Point } from '../world/ray.ts';
import { footing } from './body.ts';
import type { Simulation } from './game.ts';
import { NEVER } from './intent.ts';
import { isUnlocked, moverAt } from './movers.ts';

/** A search reaches this many cells from its goal, on either axis. */
const RANGE = 20;
const SIDE = 2 * RANGE + 1;
/** Doors and blocks change, so even a player who stands still is searched for again this often, in ticks. */
const STALE_AFTER = 60;
/** Special values that a cell has in place of a number of steps. */
const UNREACHED = 9999;
const PROP = 9998;

/** East, south, west and north, as steps through the window's cells. */
const AROUND = [1, SIDE, -1, -SIDE];

const queue = new Uint16Array(SIDE * SIDE);

/** One breadth-first search out from a goal, which serves everyone who is going there. It is plain data. */
export interface FlowField {
  /** For each cell of a window round the goal: the steps from there, and the height of the floor to 32 bits. */
  readonly steps: number[];
  readonly floors: number[];
  left: number;
  top: number;
  searchedAt: number;
}

export const emptyField = (): FlowField => ({
  steps: Array(SIDE * SIDE).fill(UNREACHED),
  floors: Array(SIDE * SIDE).fill(0),
  left: 0,
  top: 0,
  searchedAt: NEVER,
});

/** Searches again if the goal has moved to another cell. */
export function updateField(game: Simulation, field: FlowField, goal: Point): void {
  const left = Math.floor(goal.x) - RANGE;
  const top = Math.floor(goal.y) - RANGE;
  if (left === field.left && top === field.top && game.ticks < field.searchedAt + STALE_AFTER) return;
  field.left = left;
  field.top = top;
  field.searchedAt = game.ticks;
  search(game, field, goal);
}

/** Steps from a body to the goal, or Infinity if there is no path. */
export function stepsFrom(field: FlowField, body: Point): number {
  const cell = cellOf(field, body);
  if (cell < 0 || field.steps[cell] === UNREACHED || Math.abs(field.floors[cell] - body.z) > 1) return Infinity;
  const steps = field.steps[cell] === PROP ? field.steps[downhill(field, cell)] + 1 : field.steps[cell];
  return steps < PROP ? steps : Infinity;
}

/** Writes the middle of the next cell on a body's path into `out`. There must be a path. */
export function nextCell(field: FlowField, body: Point, out: Point): void {
  const next = downhill(field, cellOf(field, body));
  out.x = field.left + (next % SIDE) + 0.5;
  out.y = field.top + Math.floor(next / SIDE) + 0.5;
  out.z = field.floors[next];
}

/** The neighbour nearest the goal. A diagonal one counts only when neither cell beside it is in the way. */
function downhill(field: FlowField, cell: number): number {
  const { steps } = field;
  let best = cell;
  for (let i = 0; i < 4; i++) {
    const straight = cell + AROUND[i];
    const turn = AROUND[(i + 1) & 3];
    if (!isLevel(field, cell, straight)) continue;
    if (steps[straight] < steps[best]) best = straight;
    const open = steps[straight] < PROP && steps[cell + turn] < PROP && isLevel(field, cell, cell + turn);
    if (open && steps[straight + turn] < steps[best] && isLevel(field, cell, straight + turn)) best = straight + turn;
  }
  return best;
}

function isLevel(field: FlowField, a: number, b: number): boolean {
  return Math.abs(field.floors[a] - field.floors[b]) < 0.3;
}

/** The window's outermost cells are left out, so that every cell used has all its neighbours. */
function cellOf(field: FlowField, { x, y }: Point): number {
  const column = Math.floor(x) - field.left;
  const row = Math.floor(y) - field.top;
  return column > 0 && row > 0 && column < SIDE - 1 && row < SIDE - 1 ? row * SIDE + column : -1;
}

function search(game: Simulation, field: FlowField, goal: Point): void {
  const { steps, floors } = field;
  steps.fill(UNREACHED);
  floors.fill(0);
  for (const thing of game.things.near(goal.x, goal.y, RANGE)) {
    const cell = cellOf(field, thing);
    if (cell < 0 || !thing.solid || thing.traits.speed || Math.abs(thing.z - goal.z) > 1) continue;
    steps[cell] = PROP;
    floors[cell] = Math.fround(thing.z);
  }
  queue[0] = cellOf(field, goal);
  steps[queue[0]] = 0;
  floors[queue[0]] = Math.fround(goal.z);
  for (let head = 0, tail = 1; head < tail; head++) {
    const cell = queue[head];
    for (const step of AROUND) {
      const next = cell + step;
      const column = next % SIDE;
      const row = (next - column) / SIDE;
      if (steps[next] !== UNREACHED || column === 0 || row === 0 || column === SIDE - 1 || row === SIDE - 1) continue;
      const floor = floorOf(game, field.left + column, field.top + row, floors[cell]);
      if (Number.isNaN(floor)) continue;
      steps[next] = steps[cell] + 1;
      floors[next] = Math.fround(floor);
      queue[tail++] = next;
    }
  }
}

/** Like `footing`, but an unlocked door counts as passable. */
function floorOf(game: Simulation, x: number, y: number, z: number): number {
  const floor = footing(game.world, x, y, z);
  if (!Number.isNaN(floor)) return floor;
  const door = moverAt(game.world, x, y, Math.round(z));
  return door && isUnlocked(game, door) ? door.plan.z : floor;
}
