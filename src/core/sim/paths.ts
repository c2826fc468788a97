import type { Point } from '../world/ray.ts';
import { footing } from './body.ts';
import type { Game } from './game.ts';
import { missingKey, moverAt } from './movers.ts';

/** Monsters find their way from this many cells off, on either axis. */
const RANGE = 20;
const SIDE = 2 * RANGE + 1;
/** Doors and blocks change, so even a player who stands still is searched for again this often, in ticks. */
const STALE_AFTER = 60;
const UNREACHED = 0xffff;
const PROP = 0xfffe;

/** East, south, west and north, as steps through the window's cells. */
const AROUND = [1, SIDE, -1, -SIDE];

const queue = new Uint16Array(SIDE * SIDE);

/** A flow field: one breadth-first search out from a player serves every monster that hunts them. */
export class Paths {
  /** For each cell of a window round the player: the steps from there, and the height of the floor. */
  private readonly steps = new Uint16Array(SIDE * SIDE).fill(UNREACHED);
  private readonly floors = new Float32Array(SIDE * SIDE);
  private left = 0;
  private top = 0;
  private searchedAt = -Infinity;

  /** Searches again if the goal has moved to another cell. */
  update(game: Game, goal: Point): void {
    const left = Math.floor(goal.x) - RANGE;
    const top = Math.floor(goal.y) - RANGE;
    if (left === this.left && top === this.top && game.ticks < this.searchedAt + STALE_AFTER) return;
    this.left = left;
    this.top = top;
    this.searchedAt = game.ticks;
    this.search(game, goal);
  }

  /** Steps from a body to the goal, or Infinity if there is no way. */
  stepsFrom(body: Point): number {
    const cell = this.cellOf(body);
    if (cell < 0 || this.steps[cell] === UNREACHED || Math.abs(this.floors[cell] - body.z) > 1) return Infinity;
    const steps = this.steps[cell] === PROP ? this.steps[this.downhill(cell)] + 1 : this.steps[cell];
    return steps < PROP ? steps : Infinity;
  }

  /** Writes the middle of the next cell on a body's way into `out`. The body must have a way. */
  nextCell(body: Point, out: Point): void {
    const next = this.downhill(this.cellOf(body));
    out.x = this.left + (next % SIDE) + 0.5;
    out.y = this.top + Math.floor(next / SIDE) + 0.5;
    out.z = this.floors[next];
  }

  /** The neighbour nearest the goal. A diagonal one counts only when neither cell beside it is in the way. */
  private downhill(cell: number): number {
    const { steps } = this;
    let best = cell;
    for (let i = 0; i < 4; i++) {
      const straight = cell + AROUND[i];
      const turn = AROUND[(i + 1) & 3];
      if (!this.isLevel(cell, straight)) continue;
      if (steps[straight] < steps[best]) best = straight;
      const open = steps[straight] < PROP && steps[cell + turn] < PROP && this.isLevel(cell, cell + turn);
      if (open && steps[straight + turn] < steps[best] && this.isLevel(cell, straight + turn)) best = straight + turn;
    }
    return best;
  }

  private isLevel(a: number, b: number): boolean {
    return Math.abs(this.floors[a] - this.floors[b]) < 0.3;
  }

  /** The window's outermost cells are left out, so that every cell used has all its neighbours. */
  private cellOf({ x, y }: Point): number {
    const column = Math.floor(x) - this.left;
    const row = Math.floor(y) - this.top;
    return column > 0 && row > 0 && column < SIDE - 1 && row < SIDE - 1 ? row * SIDE + column : -1;
  }

  private search(game: Game, goal: Point): void {
    const { steps, floors } = this;
    steps.fill(UNREACHED);
    for (const thing of game.things.near(goal.x, goal.y, RANGE)) {
      const cell = this.cellOf(thing);
      if (cell < 0 || !thing.solid || thing.kind.speed || Math.abs(thing.z - goal.z) > 1) continue;
      steps[cell] = PROP;
      floors[cell] = thing.z;
    }
    queue[0] = this.cellOf(goal);
    steps[queue[0]] = 0;
    floors[queue[0]] = goal.z;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      for (const step of AROUND) {
        const next = cell + step;
        const column = next % SIDE;
        const row = (next - column) / SIDE;
        if (steps[next] !== UNREACHED || column === 0 || row === 0 || column === SIDE - 1 || row === SIDE - 1) continue;
        const floor = floorOf(game, this.left + column, this.top + row, floors[cell]);
        if (Number.isNaN(floor)) continue;
        steps[next] = steps[cell] + 1;
        floors[next] = floor;
        queue[tail++] = next;
      }
    }
  }
}

/** As `footing`, but a door that is not locked is a way through. */
function floorOf(game: Game, x: number, y: number, z: number): number {
  const floor = footing(game.world, x, y, z);
  if (!Number.isNaN(floor)) return floor;
  const door = moverAt(game.world, x, y, Math.round(z));
  return door?.plan.type === 'door' && missingKey(game, door) === undefined ? door.plan.z : floor;
}
