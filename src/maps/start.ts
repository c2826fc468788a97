import type { Pose } from '../game/map.ts';
import type { Material } from '../world/material.ts';
import { wrap } from '../world/math.ts';
import type { Grid } from './grid.ts';
import { type Layout, STEPS } from './layout.ts';
import type { Report } from './problems.ts';

/** The start that the map marks, or else a cell of its largest open area; facing its longest view unless told. */
export function findStart(
  layout: Layout,
  ground: Grid,
  materials: readonly Material[],
  angle: number | undefined,
  report: Report,
): Pose {
  const [marked, second] = layout.starts;
  if (second) report.warn(second.where, 'a second start, which is read as floor; keep one');
  const { x, y, z } = marked ?? chooseCell(layout, ground, materials, report);
  const facing = marked?.angle ?? angle ?? longestView(layout, Math.floor(x), Math.floor(y), Math.floor(z + 0.5));
  return { x, y, z, angle: wrap(facing), pitch: 0 };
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
  const [west, south, east, north] = STEPS.map(view);
  const views = [east, south, west, north];
  return 90 * views.indexOf(Math.max(...views));
}

function chooseCell(
  layout: Layout,
  ground: Grid,
  materials: readonly Material[],
  report: Report,
): Omit<Pose, 'angle' | 'pitch'> {
  const { width, height, cells, columns } = layout;
  const standable = columns.map(([floor, block]) => {
    const surface = materials[floor - 1]?.surface;
    return !block && (surface === 'plain' || surface === 'slow');
  });
  const open = new Uint8Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) open[cell] = standable[cells[cell]] ? 1 : 0;
  for (const { x, y, z } of layout.movers) if (z === 0) open[y * width + x] = 0;
  const taken = new Set(layout.things.map(({ x, y }) => Math.floor(y) * width + Math.floor(x)));

  // Margins and the padding of short rows are open too, but they are not where the author meant anyone to be.
  const spans = Array.from({ length: height }, (_, y) => {
    const row = ground.cells.subarray(y * ground.width, (y + 1) * ground.width);
    return [row.findIndex((symbol) => symbol > 0), row.findLastIndex((symbol) => symbol > 0)];
  });
  const roomy = (cell: number, x: number): boolean =>
    x > 0 &&
    x < width - 1 &&
    [-width, 0, width].every((row) => open[cell + row - 1] && open[cell + row] && open[cell + row + 1]);

  const queue = new Int32Array(cells.length);
  let best = { size: -1, cell: -1 };
  for (let first = open.indexOf(1); first >= 0; first = open.indexOf(1, first)) {
    const area = { size: 0, cell: first, merit: -1 };
    let end = 0;
    const reach = (cell: number): void => {
      if (open[cell] !== 1) return;
      open[cell] = 2;
      queue[end++] = cell;
    };
    reach(first);
    for (let next = 0; next < end; next++) {
      const cell = queue[next];
      const x = cell % width;
      const span = spans[(cell - x) / width];
      const drawn = x >= span[0] && x <= span[1];
      if (drawn) area.size++;
      const merit = area.merit === 7 ? 0 : (taken.has(cell) ? 0 : 4) + (drawn ? 2 : 0) + (roomy(cell, x) ? 1 : 0);
      if (merit > area.merit) [area.cell, area.merit] = [cell, merit];
      if (x > 0) reach(cell - 1);
      if (x < width - 1) reach(cell + 1);
      reach(cell - width);
      reach(cell + width);
    }
    if (area.size > best.size) best = area;
  }
  if (best.cell < 0) {
    report.stop(
      ground.where(0, 0),
      'every cell is a wall, so there is nowhere to stand; draw some floor with "." or name the walls with --walls',
    );
  }
  return { x: (best.cell % width) + 0.5, y: Math.floor(best.cell / width) + 0.5, z: 0 };
}
