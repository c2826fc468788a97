// An editor's level as a grid and a legend. Each different pile of tiles and objects in a cell becomes one symbol, and
// its properties go through the same checks as an entry of our own format.

import { type Field, isTable, plainKey } from '../../../schema/types.ts';
import { makeGrid } from '../../grid.ts';
import { quote, type Report } from '../../problems.ts';
import type { MapDescription, MapOptions } from '../../schema/description.ts';
import { readSettings } from '../../schema/map-keys.ts';
import { Canvas, paintLayer, placeMarkers } from './canvas.ts';
import { type Keys, type Level, mergeKeys, valuesOf } from './level.ts';
import { isFullWall, type Paint, Palette, stands } from './paints.ts';
import { castLayers, type Role } from './roles.ts';

/** Layers are painted in this order of their roles, those with none last. */
const ORDER: readonly (Role | undefined)[] = ['floor', 'ceiling', 'wall', undefined];

export function describeLevel(level: Level, options: MapOptions, report: Report): MapDescription {
  const walls = options.walls ?? level.keys.get('walls')?.value?.toString();
  const { roles, isWall } = castLayers(level, walls, report);
  const [canvas, palette] = [new Canvas(level, report), new Palette()];
  const parts = ORDER.flatMap((role) => {
    const names: string[] = [];
    for (const layer of level.layers.filter((layer) => roles.get(layer) === role)) {
      const added = paintLayer(canvas, layer, (number) => {
        const tile = layer.tile(number);
        return palette.tile(tile, layer, role === 'wall' && !isWall(tile, layer) ? 'floor' : role);
      });
      if (role || !added) names.push(quote(layer.name));
    }
    return names.length === 0 ? [] : `${role ? `${role}s from` : 'leaving out'} ${names.join(' and ')}`;
  });
  const markers = level.markers.map((marker) => ({ marker, paint: palette.marker(marker) }));
  const paints = [...canvas.piles.flatMap((pile) => pile.paints.slice(-1)), ...markers.map(({ paint }) => paint)];
  const mentioned = wordsOfActions([level.keys, ...paints.map(({ keys }) => keys)]);
  placeMarkers(canvas, markers, mentioned, report);

  const entries = new Map<string, Pick<Paint, 'keys' | 'where'>>();
  const used = new Set(canvas.cells);
  const symbols = canvas.piles.map(({ paints }, i) =>
    used.has(i) ? enter(entries, paints, mentioned, level, report) : '',
  );
  for (const spare of canvas.spares) if (!entries.has(spare.name)) entries.set(spare.name, spare);
  const { width, height } = level.bounds;
  const grid = makeGrid(
    height,
    (y) => Array.from(canvas.cells.subarray(y * width, (y + 1) * width), (pile) => symbols[pile]),
    (x, y) => canvas.piles[canvas.cells[y * width + x]]?.paints.at(-1)?.where ?? level.where,
    report,
  );

  const locate: Field['locate'] = ([first, symbol, key]) => {
    const entry = first === 'legend' ? entries.get(String(symbol)) : undefined;
    const holder = entry ? entry.keys.get(plainKey(String(key))) : level.keys.get(plainKey(String(first)));
    return (holder ?? entry ?? level).where;
  };
  const { legend: extra, ...given } = valuesOf(level.keys);
  const table = Object.fromEntries([...entries].map(([symbol, { keys }]) => [symbol, valuesOf(keys)]));
  const values = { ...given, legend: { ...(isTable(extra) && extra), ...table } };
  const [settings, legend] = readSettings(values, { path: [], report, locate, lenient: true }, level.file);
  return {
    ...settings,
    format: [level.format, ...parts].join(', '),
    storeys: [{ level: 0, grid }],
    legend,
    textures: new Map([...palette.textures, ...(settings.textures ?? [])]),
    sprites: new Map([...palette.sprites, ...(settings.sprites ?? [])]),
  };
}

/** Every word in the lists of actions: among them are the names of the cells that they act on. */
function wordsOfActions(all: readonly Keys[]): Set<unknown> {
  const words = (value: unknown): unknown[] =>
    typeof value === 'object' && value !== null ? Object.values(value).flatMap(words) : [value];
  const lists = all.flatMap((keys) => [...keys].filter(([key]) => /^(?:on|timers$|legend$)/.test(key)));
  return new Set(lists.flatMap(([, { value }]) => words(value)));
}

/** Gives a pile its entry, and returns its symbol. Cells that an action names share the entry of the first of them. */
function enter(
  entries: Map<string, Pick<Paint, 'keys' | 'where'>>,
  all: readonly Paint[],
  mentioned: ReadonlySet<unknown>,
  level: Level,
  report: Report,
): string {
  // Nothing shows of what is under a wall, unless it can slide away or be broken.
  const top = mergeKeys(...all.map(({ keys }) => keys));
  const isBuried =
    isFullWall(top) && !top.has('secret') && !level.keys.has('build') && !all.some(({ name }) => mentioned.has(name));
  const shown = isBuried ? all.slice(all.findLastIndex(({ keys }) => keys.has('wall'))) : all;
  const named = shown.findLast(({ name }) => mentioned.has(name));
  // A named thing is one entry wherever it stands, so it takes its floor from the cells around it.
  const isLoose = named && stands(named.keys) && !top.has('wall');
  const paints = isLoose ? shown.slice(shown.indexOf(named)) : shown;
  const entry = { keys: mergeKeys(...paints.map(({ keys }) => keys)), where: paints.at(-1)?.where ?? level.where };
  const parts = paints.map(({ symbol }) => symbol).reverse();
  const stem = named?.name ?? (parts.join(' on ') || '0');
  const text = (keys: Keys): string =>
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
