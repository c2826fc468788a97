import type { Pose } from '../../sim/map.ts';
import type { Material } from '../../world/material.ts';
import { wrap } from '../../world/math.ts';
import { AIR } from '../../world/world.ts';
import { drawnSpan, type Grid } from '../grid.ts';
import type { Report } from '../problems.ts';
import type { MapDescription } from '../schema/description.ts';
import type { Layout } from './layout.ts';
import { SIDES } from './plan.ts';

/** The start that the map marks, or else a cell of its largest open area; facing its longest view unless told. */
export function findStart(
  layout: Layout,
  ground: Grid,
  materials: readonly Material[],
  { angle, start, outside }: MapDescription,
  report: Report,
): Pose {
  const [marked, second] = layout.starts;
  if (second) report.warn(second.where, 'a second start, which is read as floor; keep one, or use --walls');
  const { x, y, z } =
    marked ??
    (start && statedStart(layout, start, report)) ??
    unmarkedStart(layout, ground, materials, outside, report);
  const facing = marked?.angle ?? angle ?? longestView(layout, Math.floor(x), Math.floor(y), Math.floor(z + 0.5));
  return { x, y, z, angle: wrap(facing), pitch: 0 };
}

function statedStart(
  { width, height, cells, columns }: Layout,
  start: NonNullable<MapDescription['start']>,
  report: Report,
): Omit<Pose, 'angle' | 'pitch'> | undefined {
  const [x, y] = [Math.floor(start.x), Math.floor(start.y)];
  const isInside = x >= 0 && y >= 0 && x < width && y < height;
  if (isInside && !columns[cells[y * width + x]][1]) return { x: x + 0.5, y: y + 0.5, z: 0 };
  const place = isInside ? 'in a wall' : 'outside the map';
  return report.warn(
    start.where,
    `the start ${start.x},${start.y} is ${place}, so it is not used; give x and y in cells`,
  );
}

function unmarkedStart(
  layout: Layout,
  ground: Grid,
  materials: readonly Material[],
  outside: Uint8Array | undefined,
  report: Report,
): Omit<Pose, 'angle' | 'pitch'> {
  const choose = (excluded?: Uint8Array): number => {
    const isSafe = (floor: number): boolean => ['plain', 'slow'].includes(materials[floor - 1]?.surface);
    const safe = chooseCell(layout, ground, isSafe, excluded);
    return safe >= 0 ? safe : chooseCell(layout, ground, (floor) => floor !== AIR, excluded);
  };
  const anywhere = choose();
  const inside = outside?.[anywhere] ? choose(outside) : -1;
  const cell = inside >= 0 && report.applies('start indoors') ? inside : anywhere;
  if (cell < 0) {
    const message =
      'every cell is a wall, so there is nowhere to stand; draw some floor with ".", or name the walls with --walls';
    report.stop(ground.where(0, 0), message);
  }
  return { x: (cell % layout.width) + 0.5, y: Math.floor(cell / layout.width) + 0.5, z: 0 };
}

function longestView(layout: Layout, x: number, y: number, level: number): number {
  const { width, height, cells, columns } = layout;
  const shut = new Set(layout.movers.filter(({ z }) => z === level).map((mover) => mover.y * width + mover.x));
  const view = ([dx, dy]: readonly number[]): number => {
    let steps = 0;
    for (let u = x + dx, v = y + dy; u >= 0 && v >= 0 && u < width && v < height; u += dx, v += dy) {
      if (columns[cells[v * width + u]][level + 1] || shut.has(v * width + u)) break;
      steps++;
    }
    return steps;
  };
  const [west, south, east, north] = SIDES.map(view);
  const views = [east, south, west, north];
  return 90 * views.indexOf(Math.max(...views));
}

const [SHUT, OPEN, FLOODED] = [0, 1, 2];
/** A view this long is as good as any. */
const GOOD_VIEW = 12;
/** Having no wall next to it is worth this much view. */
const ELBOW_ROOM = 3;

/** The best cell of the largest open area, as an index in the layout; -1 if there is none. */
function chooseCell(
  layout: Layout,
  ground: Grid,
  canStandOn: (floor: number) => boolean,
  excluded?: Uint8Array,
): number {
  const { width, height, cells, columns } = layout;
  const kinds = columns.map(([floor, block]) => (canStandOn(floor) && !block ? OPEN : SHUT));
  const open = new Uint8Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) open[cell] = excluded?.[cell] ? SHUT : kinds[cells[cell]];
  for (const { x, y, z } of layout.movers) if (z === 0) open[y * width + x] = SHUT;
  const taken = new Set(layout.things.map(({ x, y }) => Math.floor(y) * width + Math.floor(x)));
  // Margins and the padding of short rows are open too, but they are not where the author meant anyone to be.
  const spans = Array.from({ length: height }, (_, y) => drawnSpan(ground, y));
  const isDrawn = (x: number, y: number): boolean => y < height && x >= spans[y][0] && x <= spans[y][1];

  const merit = (x: number, y: number): number => {
    const cell = y * width + x;
    if (taken.has(cell) || !isDrawn(x, y)) return 0;
    let [east, south] = [1, 1];
    while (east < GOOD_VIEW && isDrawn(x + east, y) && open[cell + east]) east++;
    while (south < GOOD_VIEW && isDrawn(x, y + south) && open[cell + south * width]) south++;
    const roomy = x > 0 && east > 1 && south > 1 && open[cell - 1] && open[cell - width];
    return Math.max(east, south) + (roomy ? ELBOW_ROOM : 0);
  };

  const queue = new Int32Array(cells.length);
  let end = 0;
  const flood = (cell: number): void => {
    if (open[cell] !== OPEN) return;
    open[cell] = FLOODED;
    queue[end++] = cell;
  };
  let best = { size: -1, cell: -1 };
  for (let first = open.indexOf(OPEN); first >= 0; first = open.indexOf(OPEN, first)) {
    const area = { size: 0, cell: first, merit: -1 };
    end = 0;
    flood(first);
    for (let next = 0; next < end; next++) {
      const cell = queue[next];
      const x = cell % width;
      const y = (cell - x) / width;
      if (isDrawn(x, y)) area.size++;
      const value = area.merit < GOOD_VIEW + ELBOW_ROOM ? merit(x, y) : 0;
      if (value > area.merit) [area.cell, area.merit] = [cell, value];
      if (x > 0) flood(cell - 1);
      if (x < width - 1) flood(cell + 1);
      if (y > 0) flood(cell - width);
      if (y < height - 1) flood(cell + width);
    }
    if (area.size > best.size) best = area;
  }
  return best.cell;
}
