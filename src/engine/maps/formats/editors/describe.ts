// An editor's level as a grid and a legend. Each different stack of tiles and objects in a cell becomes one symbol, and
// its properties go through the same checks as an entry of our own format.

import { dashed, type Field, isTable, plainKey } from '../../../schema/types.ts';
import { makeGrid } from '../../grid.ts';
import { quote, type Report } from '../../problems.ts';
import type { MapDescription, ReadOptions } from '../../schema/description.ts';
import { readSettings } from '../../schema/map-keys.ts';
import { type CellPart, CellPartFactory, isFullWall, isStanding } from './cell-parts.ts';
import { addLayer, CellStacks, placeObjects } from './cell-stacks.ts';
import { withIncludes } from './included.ts';
import { type EditorLevel, type EditorProperties, mergeKeys, valuesOf } from './level.ts';
import { assignRoles, isStartObject, type LayerRole, withStartFromLayer } from './roles.ts';

/** Layers are added in this order of their roles, those with none last. */
const ORDER: readonly (LayerRole | undefined)[] = ['floor', 'ceiling', 'wall', undefined];

const CLASHING_KEYS = ['secret', 'lift', 'levels', 'headroom'];

export function describeLevel(read: EditorLevel, options: ReadOptions, report: Report): MapDescription {
  const shared = withIncludes(read, report);
  const level = withStartFromLayer(shared.level, report);
  const allKeys = mergeKeys(shared.settings, level.keys);
  const walls = options.walls ?? allKeys.get('walls')?.value?.toString();
  const { roles, roleOfTile } = assignRoles(level, walls, report);
  const [board, factory] = [new CellStacks(level, report), new CellPartFactory(report)];
  const summary = ORDER.flatMap((role) => {
    const names: string[] = [];
    for (const layer of level.layers.filter((layer) => roles.get(layer) === role)) {
      const added = addLayer(board, layer, (number) => {
        const tile = layer.tile(number);
        return factory.tile(tile, layer, roleOfTile(tile, layer));
      });
      if (role || !added) names.push(quote(layer.name));
    }
    return names.length === 0 ? [] : `${role ? `${role}s from` : 'leaving out'} ${names.join(' and ')}`;
  });
  const objects = level.objects.map((object) => ({ object, part: factory.object(object) }));
  const parts = [...board.stacks.flatMap((stack) => stack.parts.slice(-1)), ...objects.map(({ part }) => part)];
  const timers = new Map([...allKeys].filter(([key]) => key === 'timers'));
  const mentioned = wordsOfActions([level.keys, timers, ...parts.map(({ keys }) => keys)]);
  // An included entry that an action spawns has actions of its own. A set's loop also visits what is added to it.
  for (const word of mentioned) {
    for (const more of wordsOfActions([shared.entries.get(String(word)) ?? new Map()])) mentioned.add(more);
  }
  placeObjects(board, objects, mentioned, report);

  const entries = new Map<string, Pick<CellPart, 'keys' | 'where'>>();
  const used = new Set(board.cells);
  const symbols = board.stacks.map(({ parts }, i) =>
    used.has(i) ? addEntry(entries, parts, mentioned, { ...level, keys: allKeys }, report) : '',
  );
  for (const part of board.offMap) if (!entries.has(part.name)) entries.set(part.name, part);
  const { width, height } = level.bounds;
  const grid = makeGrid(
    height,
    (y) => Array.from(board.cells.subarray(y * width, (y + 1) * width), (stack) => symbols[stack]),
    (x, y) => board.stacks[board.cells[y * width + x]]?.parts.at(-1)?.where ?? level.where,
    report,
  );

  const locate: Field['locate'] = ([first, symbol, key]) => {
    const entry = first === 'legend' ? entries.get(String(symbol)) : undefined;
    const holder = entry ? entry.keys.get(plainKey(String(key))) : level.keys.get(plainKey(String(first)));
    // An error in an entry as a whole is a clash between two keys, and is blamed on one that can be left out.
    const clashing = key === undefined ? CLASHING_KEYS.map((each) => entry?.keys.get(each)).find(Boolean) : undefined;
    return (holder ?? clashing ?? entry ?? level).where;
  };
  const fromMap: Field['fromMap'] = (name, path, isMap) => {
    const holder = path[0] === 'legend' ? entries.get(String(path[1]))?.keys.get(plainKey(String(path[2]))) : undefined;
    return holder?.fromMap?.(name, path, isMap) ?? name;
  };
  const { legend: extra, ...given } = valuesOf(level.keys);
  const table = Object.fromEntries([...entries].map(([symbol, { keys }]) => [symbol, valuesOf(keys)]));
  const values = { ...given, legend: { ...(isTable(extra) && extra), ...table } };
  const field = { path: [], report, locate, lenient: true, spell: dashed, fromMap };
  const [settings, legend] = readSettings(report.content, { file: level.file, value: values, field }, shared.included);
  const hasFloor = [...roles.values()].includes('floor') || [...entries.values()].some(({ keys }) => keys.has('floor'));
  return {
    ...settings,
    outside: hasFloor && !level.objects.some(isStartObject) ? board.findOutside() : undefined,
    format: [level.format, ...summary].join(', '),
    storeys: [{ level: 0, grid }],
    legend,
    textures: new Map([...factory.textures, ...(settings.textures ?? [])]),
    sprites: new Map([...factory.sprites, ...(settings.sprites ?? [])]),
  };
}

/** Every word in the lists of actions: among them are the names of the cells that they act on. */
function wordsOfActions(all: readonly EditorProperties[]): Set<unknown> {
  const words = (value: unknown): unknown[] =>
    typeof value === 'object' && value !== null ? Object.values(value).flatMap(words) : [value];
  const lists = all.flatMap((keys) => [...keys].filter(([key]) => /^(?:on|timers$|legend$)/.test(key)));
  return new Set(lists.flatMap(([, { value }]) => words(value)));
}

/** Adds the legend entry for a stack, and returns its symbol. All cells with a name that an action uses share one entry. */
function addEntry(
  entries: Map<string, Pick<CellPart, 'keys' | 'where'>>,
  all: readonly CellPart[],
  mentioned: ReadonlySet<unknown>,
  level: EditorLevel,
  report: Report,
): string {
  // The parts under a wall are never seen, unless the wall can slide away or be broken.
  const top = mergeKeys(...all.map(({ keys }) => keys));
  const isBuried =
    isFullWall(top) && !top.has('secret') && !level.keys.has('build') && !all.some(({ name }) => mentioned.has(name));
  const shown = isBuried ? all.slice(all.findLastIndex(({ keys }) => keys.has('wall'))) : all;
  const named = shown.findLast(({ name }) => mentioned.has(name));
  // A named thing is one entry wherever it stands, so it takes its floor from the cells around it.
  const isLoose = named && isStanding(named.keys) && !top.has('wall');
  const parts = isLoose ? shown.slice(shown.indexOf(named)) : shown;
  const entry = { keys: mergeKeys(...parts.map(({ keys }) => keys)), where: parts.at(-1)?.where ?? level.where };
  const symbols = parts.map(({ symbol }) => symbol).reverse();
  const stem = named?.name ?? (symbols.join(' on ') || '0');
  const text = (keys: EditorProperties): string =>
    JSON.stringify({ ...valuesOf(keys), ...(named && { floor: 0, ceiling: 0 }) }, inKeyOrder);
  for (let n = 1; ; n++) {
    const symbol = n === 1 ? stem : `${stem} (${n})`;
    const earlier = entries.get(symbol) ?? entry;
    entries.set(symbol, earlier);
    if (text(earlier.keys) === text(entry.keys)) return symbol;
    if (!named) continue;
    report.warn(
      named.where,
      `an action names ${quote(stem)}, so all its cells are made like the first; rename this one`,
    );
    return symbol;
  }
}

/** Makes `JSON.stringify` give equal tables the same text. */
const inKeyOrder = (_: string, value: unknown): unknown =>
  isTable(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
