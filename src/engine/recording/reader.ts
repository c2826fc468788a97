import type { LoadedMap } from '../maps/load.ts';
import { quote, Report, type Where } from '../maps/problems.ts';
import { at, atFile, type Source, toSource } from '../maps/source.ts';
import { IDLE, type Intent, TICKS_PER_SECOND } from '../sim/intent.ts';
import { readSnapshot } from '../sim/snapshot.ts';
import { COLUMNS, MAGIC, MAX_HOURS, MAX_LEVELS, MAX_TICKS, VERSION } from './format.ts';
import { checkPlaces, type JsonLine, readJsonLine } from './lines.ts';
import type { Start } from './start.ts';
import { type Origin, Version1Levels } from './version1.ts';
import { Version2Levels } from './version2.ts';

/** One intent for each player, in the game's order, held for some ticks. */
interface HeldInput {
  readonly ticks: number;
  readonly intents: readonly Intent[];
  /** What the game should have come to after it. */
  check?: { readonly hash: string; readonly where: Where };
  /** A snapshot that then takes the game's place. */
  state?: unknown;
}

/** One game: from a start, a restart or an exit to the next. */
export interface RecordedLevel {
  readonly map: LoadedMap;
  readonly start: Start;
  /** A snapshot to begin from, in place of `start`. */
  state?: unknown;
  /** The ids of the rules that it had besides the built-in ones. */
  readonly rules?: readonly string[];
  readonly where: Where;
  readonly runs: HeldInput[];
}

export interface Recording {
  readonly levels: readonly RecordedLevel[];
  readonly ticks: number;
  /** A located warning for each map that is no longer the one that was recorded. Only version 1 can have any. */
  readonly changedMaps: readonly string[];
  /** Where over a second of input with no hash first begins, which version 2 is never written with. */
  readonly unchecked?: Where;
}

function readRun(source: Source, line: number, players: number, report: Report): HeldInput {
  const words = [...source.lines[line].matchAll(/\S+/g)];
  const count = 1 + players * COLUMNS.length;
  if (words.length !== count) {
    const columns = `${players === 1 ? '' : 'and for each player '}${COLUMNS.map(([name]) => name).join(' ')}`;
    report.stop(at(source, line), `expected "level", or ${count} numbers: ticks ${columns}`);
  }
  const read = ({ 0: word, index }: RegExpExecArray, name: string, low: number, high: number): number => {
    const value = /^[-+]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (value >= low && value <= high) return value;
    const message = `${name} must be a whole number from ${low} to ${high}, not ${quote(word)}`;
    return report.stop(at(source, line, index), message);
  };
  const ticks = read(words[0], 'ticks', 1, MAX_TICKS);
  const intents = Array.from({ length: players }, (_, player) => {
    const intent = { ...IDLE };
    for (const [i, column] of COLUMNS.entries())
      intent[column[0]] = read(words[1 + player * COLUMNS.length + i], ...column);
    return intent;
  });
  return { ticks, intents };
}

function readVersion(source: Source, line: number, report: Report): number {
  const title = source.lines[line]?.trim().toLowerCase().replace(/\s+/g, ' ') ?? '';
  const version = title.startsWith(MAGIC) ? Number(title.slice(MAGIC.length)) : Number.NaN;
  if (version === 1 || version === VERSION) return version;
  return report.stop(
    at(source, Math.max(line, 0)),
    version > VERSION
      ? `this recording is of version ${version}, and this program reads up to version ${VERSION}; upgrade raycast-term`
      : `this is not a recording, which begins "${MAGIC} ${VERSION}"; make one with --record FILE`,
  );
}

/** Adds a snapshot to the end of a level, and returns how many players it has. */
function addState(level: RecordedLevel, line: JsonLine): number {
  (level.runs.at(-1) ?? level).state = line.json;
  try {
    return readSnapshot(line.json, level.map).players.length;
  } catch (error) {
    return line.stop((error as Error).message);
  }
}

const isContent = (text: string): boolean => /^\s*[^\s#]/.test(text);

/**
 * Reads a recording and loads its maps. `file` names it in messages, and `origin` is needed only for version 1.
 * Throws a `MapError` that gives the place of the first thing wrong.
 */
export function parseRecording(text: string, file = 'recording', origin?: Origin): Recording {
  const report: Report = new Report();
  const source = toSource(text, file, report);
  const title = source.lines.findIndex(isContent);
  const isOld = readVersion(source, title, report) === 1;
  const [old, current] = [new Version1Levels(origin), new Version2Levels()];
  const levels: RecordedLevel[] = [];
  let ticks = 0;
  let players = 0;
  /** The input since the last line of any other kind. */
  let tail: { readonly where: Where; ticks: number } | undefined;
  let unchecked: Where | undefined;
  for (let line = title + 1; line < source.lines.length; line++) {
    if (!isContent(source.lines[line])) continue;
    const where = at(source, line);
    const word = (isOld ? /^\s*(level)/i : /^\s*(level|map|state|hash)/i).exec(source.lines[line])?.[1].toLowerCase();
    const json = (): JsonLine => readJsonLine(source, line, word ?? '', report);
    const last = (): RecordedLevel => levels.at(-1) ?? report.stop(where, 'a "level" line must come before any input');
    if (word) tail = undefined;
    if (word === 'map') current.addMap(json());
    else if (word === 'level') {
      if (levels.length === MAX_LEVELS) report.stop(where, `this is over the limit of ${MAX_LEVELS} games`);
      const header = json();
      const level = (isOld ? old : current).read(header);
      checkPlaces(header, level.start, level.map);
      levels.push({ ...level, where: header.where, runs: [] });
      players = level.start.players.length;
    } else if (word === 'state') players = addState(last(), json());
    else if (word === 'hash') {
      const [, hash] = /^\s*hash\s+([\da-f]{16})\s*$/.exec(source.lines[line].toLowerCase()) ?? [];
      const run = last().runs.at(-1);
      if (!hash || !run) report.stop(where, '"hash" must come after some input, and be followed by 16 hex digits');
      run.check = { hash, where };
    } else {
      const { runs } = last();
      const run = readRun(source, line, players, report);
      runs.push(run);
      ticks += run.ticks;
      tail ??= { where, ticks: 0 };
      tail.ticks += run.ticks;
      if (!isOld && tail.ticks > TICKS_PER_SECOND) unchecked ??= tail.where;
      if (ticks > MAX_TICKS) report.stop(where, `this is over the limit of ${MAX_HOURS} hours`);
    }
  }
  if (levels.length === 0) report.stop(atFile(file), 'nothing was played in this recording');
  return { levels, ticks, changedMaps: [...old.changed.values()], unchecked };
}
