// What `check` says about a map that loads.

import { printable } from '../world/text.ts';
import { isWall } from './default-legend.ts';
import type { Entry, Faces } from './description.ts';
import { findNext, type LoadedMap } from './load.ts';
import { type Problem, quote, Report } from './problems.ts';
import { unreachable } from './reach.ts';

/** The warnings of the load, and those that take longer to find: goals out of reach, and a missing next map. */
export function findWarnings(map: LoadedMap): Problem[] {
  const { storeys, legend, next } = map.description;
  const report = new Report();
  if (next && !findNext(map)) {
    report.warn(next.where, `the next map ${quote(next.name)} is neither beside this one nor packaged`);
  }
  for (const thing of unreachable(map)) {
    const [x, y] = [Math.floor(thing.x), Math.floor(thing.y)];
    const storey = storeys.findLast(
      ({ level, grid }) =>
        level <= thing.z && legend.get(grid.symbols[grid.cells[y * grid.width + x]])?.thing === thing.kind,
    );
    const what = thing.kind.exit ? 'exit' : thing.kind.name;
    if (storey) report.warn(storey.grid.where(x, y), `this ${what} cannot be reached from the start; open a way to it`);
  }
  return [...map.warnings, ...report.problems()];
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** For each symbol in use, the commonest first: the symbol, its count of cells, and what it means. */
export function legendRows({ description: { storeys, legend } }: LoadedMap): string[][] {
  const counts = new Map<string, number>();
  for (const { level, grid } of storeys) {
    grid.symbols.forEach((symbol, index) => {
      if (grid.counts[index] > 0 && (index > 0 || level === 0))
        counts.set(symbol, (counts.get(symbol) ?? 0) + grid.counts[index]);
    });
  }
  const label = (symbol: string): string => (symbol === ' ' ? 'blank' : symbol.slice(0, 40));
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([symbol, count]) => [label(symbol), String(count), meaning(legend.get(symbol) ?? {})]);
}

/** The map's format, size and start, and a table of how each symbol was read, the commonest first. */
export function summarize(map: LoadedMap, warnings: number, rows = legendRows(map)): string {
  const widest = Math.max(...rows.map(([symbol]) => symbol.length));
  const { x, y, angle } = map.start;
  const lines = [
    `${map.file}: ${warnings > 0 ? counted(warnings, 'warning') : 'ok'}`,
    `  read as ${map.description.format}`,
    `  ${map.width}x${map.height} cells, ${counted(map.levels, 'level')}, ${counted(map.walls, 'wall')}; start at ${x},${y},${angle}`,
    ...rows.map(([symbol, count, means]) => `  ${symbol.padEnd(widest)} ${count.padStart(7)}  ${means}`),
  ];
  return lines.map(printable).join('\n');
}

const names = (faces: Faces): string => [...new Set(faces.map((face) => face.name))].join(' / ');

function meaning(entry: Entry): string {
  const { wall, door, thing, floor, ceiling } = entry;
  const parts = [
    entry.start && 'start',
    thing && (thing.light !== undefined && !thing.sprite ? 'light' : thing.name),
    door && (entry.lock ? `door, locked with the ${entry.lock} key` : 'door'),
    isWall(entry) &&
      `${entry.secret ? 'secret ' : ''}${entry.thin ? 'thin ' : ''}wall${wall ? `: ${names(wall)}` : ''}`,
    entry.height && `${entry.height} high`,
    entry.levels && `at level ${entry.levels.join(' ')}`,
    entry.solid === false && 'walked through',
    entry.lift && `lift that rises ${entry.lift}`,
    floor === false ? 'hole' : floor && `floor: ${names(floor)}`,
  ].filter(Boolean);
  const more = [
    entry.surface && entry.surface !== 'plain' && `${entry.surface}s`,
    entry.headroom && `headroom ${entry.headroom}`,
    ceiling && `ceiling: ${names(ceiling)}`,
    entry.above && `above: ${entry.above.map(names).join(' + ')}`,
  ].filter(Boolean);
  return [...(parts.length > 0 ? parts : ['floor']), ...more].join(', ');
}
