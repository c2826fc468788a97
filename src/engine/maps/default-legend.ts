import type { Content } from '../sim/content.ts';
import { firstPlace, type Grid } from './grid.ts';
import type { Report, Where } from './problems.ts';
import { allOver, type Entry } from './schema/description.ts';

/** The same as `\p{Cc}`, whose table would be made at every start. */
const CONTROL = /[^ -~\xa0-\uffff]/;

const FLOORS = [' ', '.', '0'];
/** Failing an `@`, the first of these that occurs once is the start. */
const STARTS = ['P', 'p', 'S', 'A', 'x'];

/** The built-in texture for a wall that has only a symbol. */
export function wallTexture({ defaultLegend: { walls, wallsByLetter } }: Content, symbol: string): string {
  if (/^[1-9]\d{0,8}$/.test(symbol)) return walls[(Number(symbol) - 1) % walls.length];
  if (/^[A-Z]$/.test(symbol)) return wallsByLetter[symbol] ?? walls[symbol.charCodeAt(0) % walls.length];
  return walls[0];
}

/** Whether `--walls` names a symbol. Beside longer symbols, a list with commas names only its items. */
export function namedWalls(walls: string, symbols: readonly string[]): (symbol: string) => boolean {
  const listed = walls.includes(',') && !symbols.includes(',');
  const names = new Set(listed ? walls.split(',').map((name) => name.trim() || ' ') : [walls, ...walls]);
  return (symbol) => names.has(symbol);
}

/** Gives every symbol of the grids an entry: its own if it has one, or else its default meaning. */
export function completeLegend(
  grids: readonly Grid[],
  own: ReadonlyMap<string, Entry>,
  walls: string | undefined,
  report: Report,
): Map<string, Entry> {
  const found = new Map<string, { count: number; where: Where }>();
  for (const grid of grids) {
    grid.symbols.forEach((symbol, index) => {
      const { count = 0, where = firstPlace(grid, index) } = found.get(symbol) ?? {};
      if (grid.counts[index] > 0) found.set(symbol, { count: count + grid.counts[index], where });
    });
  }
  const symbols = [...found.keys()];
  const named = walls === undefined ? undefined : namedWalls(walls, symbols);
  const free = (symbol: string): boolean => found.has(symbol) && !own.has(symbol) && !named?.(symbol);
  const hasStart = free('@') || symbols.some((symbol) => own.get(symbol)?.start);
  const start = hasStart ? '@' : STARTS.find((symbol) => free(symbol) && found.get(symbol)?.count === 1);

  const legend = new Map<string, Entry>();
  for (const [symbol, { count, where }] of found) {
    if (symbol === '\t') report.error(where, 'a tab has no fixed width in a grid; use spaces');
    else if (symbol === '\ufffd') report.error(where, 'this character is not UTF-8; save the file as UTF-8 text');
    else if (CONTROL.test(symbol)) report.error(where, 'a control character cannot be a cell; remove it');
    const wall = { wall: allOver(wallTexture(report.content, symbol), where) };
    const entry =
      own.get(symbol) ?? (symbol === start ? { start: true } : openEntry(report.content, symbol, count, where)) ?? wall;
    legend.set(symbol, !named || named(symbol) === isWall(entry) ? entry : named(symbol) ? wall : {});
  }
  return legend;
}

/** Whether an entry counts as a wall. The wall over a door does not. */
export const isWall = (entry: Entry): boolean => Boolean((entry.wall || entry.secret) && !entry.door);

/** Whether a plain wall fills an entry's cell, with no way through it, under it or onto it. */
export const isSolidWall = ({ wall, door, height, levels, headroom, thin, solid }: Entry = {}): boolean =>
  Boolean(wall && !door && !height && !levels && !headroom && !thin && solid !== false);

/** What a character with no entry means where an action brings it in. */
export function defaultEntry(content: Content, symbol: string, where: Where): Entry | undefined {
  if ([...symbol].length > 1) return undefined;
  return openEntry(content, symbol, 0, where) ?? { wall: allOver(wallTexture(content, symbol), where) };
}

/** The default meaning of a symbol, unless that is a wall. */
function openEntry({ defaultLegend, kinds }: Content, symbol: string, count: number, where: Where): Entry | undefined {
  const { things, otherLetter, loneCapital } = defaultLegend;
  if (FLOORS.includes(symbol)) return {};
  if (symbol === 'D') return { door: allOver('door', where) };
  if (Object.hasOwn(things, symbol)) return { thing: kinds.get(things[symbol]) };
  if (/^[a-z]$/.test(symbol)) return { thing: kinds.get(otherLetter) };
  if (/^[A-Z]$/.test(symbol) && count === 1) return { thing: kinds.get(loneCapital) };
  return undefined;
}
