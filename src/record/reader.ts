import * as v from 'valibot';
import { IDLE } from '../game/intent.ts';
import { quote, Report, type Where } from '../maps/problems.ts';
import { at, atFile, readText, type Source, toSource } from '../maps/source.ts';
import { MAX_SIDE } from '../world/world.ts';
import { COLUMNS, type LevelHeader, MAGIC, MAX_HOURS, MAX_LEVELS, MAX_TICKS, type Run, VERSION } from './format.ts';

/** One game: from a start, a restart or an exit to the next. */
export interface Level extends LevelHeader {
  readonly where: Where;
  readonly runs: Run[];
}

export interface Recording {
  readonly file: string;
  readonly levels: readonly Level[];
  readonly ticks: number;
}

function checkHeader(json: unknown): v.SafeParseResult<v.GenericSchema<unknown, LevelHeader>> {
  const within = (low: number, high: number): v.GenericSchema<number> =>
    v.pipe(v.number(), v.minValue(low), v.maxValue(high));
  const text = v.optional(v.string());
  const schema = v.strictObject({
    packaged: v.optional(v.pipe(v.string(), v.regex(/^[\w-]+$/))),
    file: text,
    text,
    walls: text,
    floors: text,
    manifest: text,
    id: v.string(),
    seed: v.pipe(within(0, 0xffffffff), v.integer()),
    peaceful: v.boolean(),
    at: v.optional(
      v.strictTuple([v.number(), v.number(), within(-MAX_SIDE, MAX_SIDE), within(0, 360), within(-90, 90)]),
    ),
  });
  return v.safeParse(schema, json, { abortEarly: true });
}

function readLevel(source: Source, line: number, report: Report): Level {
  const text = source.lines[line];
  const offset = text.search(/\S/) + 'level'.length;
  const where = at(source, line, Math.max(text.indexOf('{'), offset));
  let json: unknown;
  try {
    json = JSON.parse(text.slice(offset));
  } catch {
    report.stop(where, '"level" must be followed by one JSON object, on the same line');
  }
  const result = checkHeader(json);
  if (!result.success) {
    const [{ path, expected, received }] = result.issues;
    const key = quote(String(path?.[0].key ?? 'level'));
    const place = text.includes(key) ? at(source, line, text.indexOf(key)) : where;
    if (received === 'undefined') report.stop(place, `${key} is missing or incomplete`);
    if (expected === 'never') report.stop(place, `a level has no place for ${received}; remove it`);
    report.stop(place, `${key} must be ${expected ?? 'a whole number'}, not ${received.slice(0, 60)}`);
  }
  if (!result.output.packaged === !result.output.file) report.stop(where, 'a level needs either "packaged" or "file"');
  return { ...result.output, where, runs: [] };
}

function readRun(source: Source, line: number, report: Report): Run {
  const words = [...source.lines[line].matchAll(/\S+/g)];
  if (words.length !== 1 + COLUMNS.length) {
    report.stop(at(source, line), `expected "level", or six numbers: ticks ${COLUMNS.map(([name]) => name).join(' ')}`);
  }
  const read = ({ 0: word, index }: RegExpExecArray, name: string, low: number, high: number): number => {
    const value = /^[-+]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (value >= low && value <= high) return value;
    const message = `${name} must be a whole number from ${low} to ${high}, not ${quote(word)}`;
    return report.stop(at(source, line, index), message);
  };
  const ticks = read(words[0], 'ticks', 1, MAX_TICKS);
  const intent = { ...IDLE };
  for (const [i, column] of COLUMNS.entries()) intent[column[0]] = read(words[i + 1], ...column);
  return { ticks, intent };
}

function checkTitle(source: Source, line: number, report: Report): void {
  const title = source.lines[line]?.trim().toLowerCase().replace(/\s+/g, ' ') ?? '';
  const version = title.startsWith(MAGIC) ? Number(title.slice(MAGIC.length)) : Number.NaN;
  if (version === VERSION) return;
  report.stop(
    at(source, Math.max(line, 0)),
    version > VERSION
      ? `this recording is of version ${version}, and this program reads version ${VERSION}; upgrade raycast-term`
      : `this is not a recording, which begins "${MAGIC} ${VERSION}"; make one with --record FILE`,
  );
}

const isContent = (text: string): boolean => /^\s*[^\s#]/.test(text);

/** Throws a `MapError` that gives the place of the first thing wrong. */
export function readRecording(file: string): Recording {
  const report: Report = new Report();
  const source = toSource(readText(file, report), file, report);
  const title = source.lines.findIndex(isContent);
  checkTitle(source, title, report);
  const levels: Level[] = [];
  let ticks = 0;
  for (let line = title + 1; line < source.lines.length; line++) {
    if (!isContent(source.lines[line])) continue;
    if (/^\s*level/i.test(source.lines[line])) {
      if (levels.length === MAX_LEVELS) report.stop(at(source, line), `this is over the limit of ${MAX_LEVELS} games`);
      levels.push(readLevel(source, line, report));
      continue;
    }
    const run = readRun(source, line, report);
    const level = levels.at(-1) ?? report.stop(at(source, line), 'a "level" line must come before any input');
    level.runs.push(run);
    ticks += run.ticks;
    if (ticks > MAX_TICKS) report.stop(at(source, line), `this is over the limit of ${MAX_HOURS} hours`);
  }
  if (levels.length === 0) report.stop(atFile(file), 'nothing was played in this recording');
  return { file, levels, ticks };
}
