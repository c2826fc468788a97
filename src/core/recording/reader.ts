import { disk } from '../../hosts/node/disk.ts';
import { type Field, flag, isTable, list, mustBe, number, type Type, table } from '../maps/native/fields.ts';
import { quote, Report, type Where } from '../maps/problems.ts';
import { at, atFile, readSource, type Source } from '../maps/source.ts';
import { IDLE } from '../sim/intent.ts';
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

const string: Type<string> = (value, field) => (typeof value === 'string' ? value : mustBe(field, 'text in quotes'));

const LEVEL = table({
  packaged: ((value, field) =>
    typeof value === 'string' && /^[\w-]+$/.test(value) ? value : mustBe(field, "a map's name")) satisfies Type<string>,
  file: string,
  text: string,
  walls: string,
  floors: string,
  manifest: string,
  id: string,
  seed: number(0, 0xffffffff, 1),
  peaceful: flag,
  at: list(number(-MAX_SIDE, MAX_SIDE), 5, 5),
});

function readLevel(source: Source, line: number, report: Report): Level {
  const text = source.lines[line];
  const offset = text.search(/\S/) + 'level'.length;
  const where = at(source, line, Math.max(text.indexOf('{'), offset));
  let json: unknown;
  try {
    json = JSON.parse(text.slice(offset));
  } catch {}
  if (!isTable(json)) report.stop(where, '"level" must be followed by one JSON object, on the same line');
  const locate: Field['locate'] = ([key]) => {
    const index = text.indexOf(`"${key}"`);
    return index < 0 ? where : at(source, line, index);
  };
  const { id, seed, peaceful, ...rest } = LEVEL(json, { path: [], report, locate }) ?? {};
  report.throwIfFailed();
  if (id === undefined || seed === undefined || peaceful === undefined) {
    report.stop(where, 'a level needs "id", "seed" and "peaceful"');
  }
  if (!rest.packaged === !rest.file) report.stop(where, 'a level needs either "packaged" or "file"');
  if (rest.at && (rest.at[3] < 0 || rest.at[3] > 360 || Math.abs(rest.at[4]) > 90)) {
    report.stop(locate(['at'], 'value'), '"at" must end with an angle from 0 to 360 and a pitch from -90 to 90');
  }
  return { ...rest, id, seed, peaceful, where, runs: [] };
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
  const report: Report = new Report(disk);
  const source = readSource(file, report);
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
