import { Random } from 'raycast-term/core';
import { CAVE } from './cave.ts';
import { Draft, type Generator } from './draft.ts';
import { DUNGEON } from './dungeon.ts';
import { MAZE } from './maze.ts';
import { TOWN } from './town.ts';

const GENERATORS = { dungeon: DUNGEON, cave: CAVE, maze: MAZE, town: TOWN };

export type MapKind = keyof typeof GENERATORS;
export const MAP_KINDS = Object.keys(GENERATORS) as MapKind[];

/** The text of a map. Each side must be at least 9 cells. */
export function generateMap(kind: MapKind, seed: number, width: number, height: number): string {
  const { settings, legend, draw } = GENERATORS[kind];
  const draft = new Draft(width, height);
  draw(draft, new Random(seed));
  const above = [
    `# raycast-term generate ${kind} --seed ${seed} --size ${width}x${height}`,
    `name = "${kind[0].toUpperCase()}${kind.slice(1)} ${seed}"`,
    settings,
  ];
  return writeMap(above, legend, draft);
}

/** A map in our own format, with only those entries of `legend` that the draft uses. */
export function writeMap(settings: readonly string[], legend: Generator['legend'], draft: Draft): string {
  const used = new Set(draft.cells);
  const entries = Object.entries(legend)
    .filter(([symbol]) => used.has(symbol))
    .map(([symbol, entry]) => `${/\w/.test(symbol) ? symbol : JSON.stringify(symbol)} = ${entry}`);
  return ['+++', ...settings, '', '[legend]', ...entries, '+++', ...draft.rows(), ''].join('\n');
}
