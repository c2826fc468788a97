import { completeLegend } from '../../default-legend.ts';
import { characterIn, rowsOf, skipBlank, textGrid } from '../../grid.ts';
import { readIncludes } from '../../include.ts';
import { quote, type Report } from '../../problems.ts';
import type { Entry, MapDescription, MapSettings, ReadOptions, Storey } from '../../schema/description.ts';
import { warnOfGridKeys } from '../../schema/idle-keys.ts';
import { MAX_CELLS, MAX_CHANGES, MAX_HEIGHT } from '../../schema/limits.ts';
import { readSettings } from '../../schema/map-keys.ts';
import { at, atOffset, type Source } from '../../source.ts';
import { readHeaderToml } from './toml.ts';
import { findChanges } from './toml-editor.ts';

const FENCE = /^\s*\+\+\+\s*$/;
/** A row of five or more numbers with a space or a comma between them. */
const SEPARATED = /^\s*\d\d?(?:(?:, ?| )\d\d?){4}/;
const STOREY = /^\s*\+\+\+\s*level\b(.*)$/i;
const MAX_TITLE_LINES = 10_000;

/** The line that opens the TOML, or -1. Only a title or comments may come before it. */
function openingFence({ text }: Source): number {
  const lines = text.split('\n', MAX_TITLE_LINES);
  const first = lines.findIndex(
    (line) => line.trim() !== '' && !/^\s*(?:#|\/\/) +\w\w|^\w\w[^#]*$/.test(line.slice(0, 200)),
  );
  return FENCE.test(lines[first] ?? '') ? first : -1;
}

export const isNative = (source: Source): boolean =>
  openingFence(source) >= 0 || source.lines.some((line) => STOREY.test(line));

/** Counts a save's changes in its text: parsing a million of them takes seconds and most of a gigabyte. */
function checkChanges(source: Source, report: Report): void {
  const { start = 0, rows = 0 } = (source.text.length > MAX_CHANGES && findChanges(source.text)) || {};
  if (rows > MAX_CHANGES) {
    report.stop(atOffset(source, start), `"changes" must be a list of 0 to ${MAX_CHANGES} items`);
  }
}

/** Our own format: TOML between `+++` lines, a grid, and more grids under `+++ level N` lines. */
export function readNative(source: Source, options: ReadOptions, report: Report): MapDescription {
  checkChanges(source, report);
  const { lines } = source;
  const first = openingFence(source);
  const hasToml = first >= 0;
  const stray = lines.findIndex((line, index) => index < first && /^\w+ *= *\S/.test(line));
  if (stray >= 0) report.stop(at(source, stray), 'settings go between two lines of +++; add one above this line');
  const last = hasToml ? lines.findIndex((line, index) => index > first && FENCE.test(line)) : -1;
  if (hasToml && last < 0) report.stop(at(source, first), 'the settings never end; put a line of +++ above the grid');
  const [settings, own]: [MapSettings, Map<string, Entry>] = hasToml
    ? readHeader(source, first + 1, last, report)
    : [{}, new Map()];
  const storeys = readStoreys(source, last + 1, report);
  const empty = storeys[0].grid.height === 0;
  if (empty && settings.seed === undefined)
    report.stop(at(source, Math.max(last, 0)), 'there is no grid; draw one below');
  if (!empty && settings.seed !== undefined)
    report.stop(storeys[0].grid.where(0, 0), 'keep this grid or [terrain], not both');
  const grids = storeys.map((storey) => storey.grid);
  const walls = options.walls ?? settings.walls;
  const legend = new Map([...own, ...completeLegend(grids, own, walls, report)]);
  return { ...settings, walls, format: 'a raycast-term map', storeys, legend };
}

function readHeader(source: Source, from: number, to: number, report: Report): [MapSettings, Map<string, Entry>] {
  const [value, field] = readHeaderToml(source, from, to, report);
  const own = { file: source.file, value, field };
  const [settings, legend] = readSettings(report.content, own, readIncludes(own, report));
  if (settings.seed !== undefined) warnOfGridKeys(value as object, field);
  for (const [key, { included }] of legend) {
    // An included legend may have longer keys, for the objects of a Tiled or LDtk level.
    if (included || key.match(characterIn(key))?.length === 1) continue;
    const message = `the legend entry ${quote(key)} must be one character; settings such as "name" go above [legend]`;
    report.error(field.locate(['legend', key], 'key'), message);
  }
  return [settings, legend];
}

function readStoreys(source: Source, from: number, report: Report): Storey[] {
  const { lines } = source;
  const storeys: Storey[] = [];
  let level = 0;
  let cells = 0;
  for (let start = from, end = from; end <= lines.length; end++) {
    const separator = STOREY.exec(lines[end] ?? '');
    if (!separator && end < lines.length) continue;
    // Upstairs a blank line is a row of open air, and keeps the rows below it in their place.
    const rows = rowsOf(source, start, end);
    const grid = textGrid(source, level === 0 ? skipBlank(rows) : rows, report);
    storeys.push({ level, grid });
    if (grid.height > 2 && skipBlank(rows).every(({ text }) => SEPARATED.test(text.slice(0, 200)))) {
      report.warn(grid.where(1, 0), 'under settings each character is a cell; remove the separators between numbers');
    }
    cells += grid.cells.length;
    if (cells > MAX_CELLS) report.stop(at(source, start), `the grids have more than ${MAX_CELLS} cells in all`);
    if (!separator) break;
    const next = Number(separator[1]);
    if (!Number.isInteger(next) || next <= level || next >= MAX_HEIGHT) {
      report.stop(
        at(source, end),
        `this storey's height must be a whole number from ${level + 1} to ${MAX_HEIGHT - 1}`,
      );
    }
    [level, start] = [next, end + 1];
  }
  return storeys;
}
