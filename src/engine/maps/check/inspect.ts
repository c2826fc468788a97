// The output of the `check` command for a map that loads.

import { pad, widthOf } from '../../cells/glyphs.ts';
import { counted, printable } from '../../world/text.ts';
import { isWall } from '../default-legend.ts';
import { type LoadedMap, loadMap } from '../load.ts';
import { MapError, type Problem } from '../problems.ts';
import type { Entry, Faces } from '../schema/description.ts';
import { findFaults, givenBy } from './faults.ts';

/** The warnings of the load, and those that take longer to find. */
export const findWarnings = (map: LoadedMap, carried: readonly string[] = []): Problem[] => [
  ...map.problems,
  ...findFaults(map, carried),
];

export type Inspection =
  { readonly map: LoadedMap; readonly warnings: readonly Problem[]; readonly carried?: readonly string[] } | MapError;

/** Checks a map, or each level of a campaign with what earlier levels can carry over. `only` reports just this level. */
export function* inspect(map: LoadedMap, only = false): Generator<Inspection> {
  const { campaign, file, options, origin } = map;
  if (!campaign) return yield { map, warnings: findWarnings(map) };
  const carried = new Set<string>();
  for (let number = 1; number <= (only ? campaign.level : campaign.levels.length); number++) {
    const isWanted = !only || number === campaign.level;
    try {
      const level =
        number === campaign.level ? map : loadMap(map.content, file, { ...options, level: String(number) }, origin);
      if (isWanted) yield { map: level, warnings: findWarnings(level, [...carried]), carried: [...carried] };
      for (const name of givenBy(level, level.kit?.carry ?? [])) carried.add(name);
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      if (isWanted) yield error;
    }
  }
}

/** For each symbol in use, the commonest first: the symbol, its count of cells, and what it means. */
export function legendRows({ description: { storeys, legend } }: LoadedMap): string[][] {
  const counts = new Map<string, number>();
  for (const { level, grid } of storeys) {
    grid.symbols.forEach((symbol, index) => {
      if (grid.counts[index] > 0 && (index > 0 || level === 0))
        counts.set(symbol, (counts.get(symbol) ?? 0) + grid.counts[index]);
    });
  }
  const label = (symbol: string): string => (symbol === ' ' ? 'blank' : printable(symbol.slice(0, 40)));
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([symbol, count]) => [label(symbol), String(count), meaning(legend.get(symbol) ?? {})]);
}

/**
 * The map's format, size and start, and a table of how each symbol was read, the commonest first. `doubt` says why the map
 * is not known to be winnable.
 */
export function summarize(map: LoadedMap, warnings: number, doubt?: string, rows = legendRows(map)): string {
  const widest = Math.max(...rows.map(([symbol]) => widthOf(symbol)));
  const { x, y, angle } = map.start;
  const title = map.campaign ? `${map.file}, level ${map.campaign.level} (${map.campaign.map.file})` : map.file;
  const verdict = [warnings > 0 && counted(warnings, 'warning'), doubt && 'not proven winnable'].filter(Boolean);
  const lines = [
    `${title}: ${verdict.join(', ') || 'ok'}`,
    ...(doubt ? [`  ${doubt}`] : []),
    `  read as ${map.description.format}`,
    `  ${map.width}x${map.height} cells, ${map.levels} high, ${counted(map.walls, 'wall')}; start at ${x},${y},${angle}`,
    ...rows.map(([symbol, count, means]) => `  ${pad(symbol, widest)} ${count.padStart(7)}  ${means}`),
  ];
  return lines.map(printable).join('\n');
}

const names = (faces: Faces): string => [...new Set(faces.map((face) => face.name))].join(' / ');

function meaning(entry: Entry): string {
  const { wall, door, thing, floor, ceiling } = entry;
  const parts = [
    entry.start && 'start',
    thing && (thing.light !== undefined && !thing.sprite ? 'light' : thing.name),
    door &&
      (entry.locked ? 'door that an action opens' : entry.lock ? `door, locked with the ${entry.lock} key` : 'door'),
    isWall(entry) &&
      `${entry.secret ? 'secret ' : ''}${entry.thin ? 'thin ' : ''}wall${wall ? `: ${names(wall)}` : ''}`,
    entry.height && `${entry.height} high`,
    entry.levels && `at height ${entry.levels.join(' ')}`,
    entry.solid === false && 'walked through',
    entry.lift && `lift that rises ${entry.lift}`,
    floor === false ? 'hole' : floor && `floor: ${names(floor)}`,
  ].filter(Boolean);
  const more = [
    ...Object.entries(entry.on ?? {}).map(
      ([hook, steps]) => `on ${hook}: ${steps.flatMap(({ type }) => (type === 'jump' ? [] : type)).join(' + ')}`,
    ),
    entry.surface && entry.surface !== 'plain' && `${entry.surface}s`,
    entry.headroom && `headroom ${entry.headroom}`,
    ceiling && `ceiling: ${names(ceiling)}`,
    entry.above && `above: ${entry.above.map(names).join(' + ')}`,
  ].filter(Boolean);
  return [...(parts.length > 0 ? parts : ['floor']), ...more].join(', ');
}
