// Reads a recording of the current version. Older ones are converted on the way in, by app/migrations/recordings.ts.

import type { MapPack } from '../maps/pack.ts';
import { headline, quote, READER_VERSION, Report, type Where } from '../maps/problems.ts';
import { MAX_CELL_WIDTH } from '../maps/schema/limits.ts';
import { at, atFile, type Source, toSource } from '../maps/source.ts';
import { flag, isTable, list, mustBe, number, oneOf, type Type, table } from '../schema/types.ts';
import { type Intent, TICKS_PER_SECOND } from '../sim/intent.ts';
import { DIFFICULTIES, RULES_VERSION } from '../sim/state.ts';
import { MAGIC, MAX_HOURS, MAX_LEVELS, MAX_TICKS, secondsText, VERSION } from './format.ts';
import {
  anyText,
  type JsonLine,
  keywordOf,
  pose,
  type RecordingLine,
  readInputLine,
  readJsonLine,
  seed,
  whereIn,
} from './lines.ts';
import type { GameStart } from './start.ts';

/** One intent for each player, in the game's order, held for some ticks. */
interface HeldInput {
  readonly ticks: number;
  readonly intents: readonly Intent[];
  /** The hash that the game must have afterwards. */
  check?: { readonly hash: string; readonly where: Where };
  /** A snapshot that replaces the game afterwards. */
  state?: JsonLine;
}

/** One game: from a start, a restart or an exit to the next. */
export interface RecordedLevel {
  /** Still packed, since a loaded map can take a thousand times the memory. Playback loads one at a time. */
  readonly map: MapPack;
  readonly start: GameStart;
  /** A snapshot to begin from, in place of `start`. */
  state?: JsonLine;
  /** The ids of the rules that it had besides the built-in ones. */
  readonly rules?: readonly string[];
  readonly line: JsonLine;
  readonly runs: HeldInput[];
}

export interface Recording {
  readonly levels: readonly RecordedLevel[];
  readonly ticks: number;
  /** Reasons why play may differ from what was recorded, each with its place. */
  readonly warnings: readonly string[];
  /** If the closing line is missing, a message that says so. What there is can still be played. */
  readonly cutShort?: string;
  /** Whether a map that the file names, and does not hold, has changed since. Only a migration sets this. */
  readonly mapChanged?: boolean;
}

/** The most players or rules in one game. */
const MAX_LISTED = 1000;

const isFileContent = (value: unknown): boolean =>
  typeof value === 'string' ||
  typeof value === 'number' ||
  (isTable(value) &&
    typeof value.base64 === 'string' &&
    value.base64.length % 4 === 0 &&
    /^[A-Za-z\d+/]*={0,2}$/.test(value.base64));

/** A number stands for the file with the same path in that earlier map. */
type RecordedFiles = Record<string, MapPack['files'][string] | number>;

const fileContents: Type<RecordedFiles> = (value, field) =>
  isTable(value) && Object.values(value).every(isFileContent)
    ? (value as RecordedFiles)
    : mustBe(field, 'the text or base64 of each file, by its path');

const MAP = table({
  file: anyText,
  walls: anyText,
  floors: anyText,
  manifest: anyText,
  level: anyText,
  cellWidth: number(1, MAX_CELL_WIDTH, 1),
  readerVersion: number(1, READER_VERSION, 1),
  files: fileContents,
} satisfies Record<keyof MapPack, unknown>);

const LEVEL = table({
  map: number(1, Number.MAX_SAFE_INTEGER, 1),
  rulesVersion: number(1, RULES_VERSION, 1),
  seed,
  peaceful: flag,
  respawn: flag,
  difficulty: oneOf(DIFFICULTIES),
  players: list(table({ name: anyText, at: pose }), MAX_LISTED, 0),
  rules: list(anyText, MAX_LISTED),
});

function readMap(line: JsonLine, earlier: readonly MapPack[]): MapPack {
  const { file, files, ...options } = line.as(MAP);
  if (file === undefined || files?.[file] === undefined) line.stop('a map needs "files", with its "file" among them');
  const contents = Object.entries(files).map(([path, content]) => {
    if (typeof content !== 'number') return [path, content];
    const shared = earlier[content - 1]?.files ?? {};
    if (!Object.hasOwn(shared, path))
      line.stop(`no map ${content} with the file ${quote(path)} comes before this line`, 'files');
    return [path, shared[path]];
  });
  return { file, files: Object.fromEntries(contents), ...options };
}

function readLevel(line: JsonLine, maps: readonly MapPack[]): RecordedLevel {
  if (Number(line.json.rulesVersion) > RULES_VERSION) {
    line.stop('this game was played by the rules of a later version; upgrade raycast-term', 'rulesVersion');
  }
  const { map: number, rules, players, ...settings } = line.as(LEVEL);
  if (number === undefined || players === undefined || settings.rulesVersion === undefined) {
    line.stop('a level needs "map", "rulesVersion" and "players"');
  }
  if (players.some(({ at }) => at && (at[3] < 0 || at[3] > 360 || Math.abs(at[4]) > 90))) {
    line.stop('"at" must end with an angle from 0 to 360 and a pitch from -90 to 90', 'at');
  }
  const map = maps[number - 1] ?? line.stop(`there is no map ${number} before this line`, 'map');
  const start = { ...settings, players: players.map(({ name = 'you', at }) => ({ name, at })) };
  return { map, start, rules, line, runs: [] };
}

/** The number of players in a snapshot. The rest of it is checked against its map, when playback reaches it. */
function countPlayers(line: JsonLine): number {
  const { state } = line.json;
  return isTable(state) && Array.isArray(state.players)
    ? state.players.length
    : line.stop('this is not a snapshot of a game');
}

const isContent = (text: string): boolean => /^\s*[^\s#]/.test(text);

function readVersion(source: Source, line: number, report: Report): number {
  const title = source.lines[line]?.trim().toLowerCase().replace(/\s+/g, ' ') ?? '';
  const version = title.startsWith(MAGIC) ? Number(title.slice(MAGIC.length)) : Number.NaN;
  if (Number.isInteger(version) && version >= 1 && version <= VERSION) return version;
  return report.stop(
    at(source, Math.max(line, 0)),
    version > VERSION
      ? `this recording is of version ${version}, and this program reads up to version ${VERSION}; upgrade raycast-term`
      : `this is not a recording, which begins "${MAGIC} ${VERSION}"; make one with --record FILE`,
  );
}

function* contentLines({ file, lines }: Source, from: number): Generator<RecordingLine> {
  for (let i = from; i < lines.length; i++) if (isContent(lines[i])) yield { file, line: i + 1, text: lines[i] };
}

/** Turns the lines of an older version into those of the current one. */
export type Converter = (lines: Iterable<RecordingLine>, version: number, report: Report) => Iterable<RecordingLine>;

/** `file` names the recording in messages. Throws a `MapError` that gives the place of the first thing wrong. */
export function parseRecording(text: string, file = 'recording', convert: Converter = (lines) => lines): Recording {
  const report: Report = new Report();
  const source = toSource(text, file, report);
  const title = source.lines.findIndex(isContent);
  const version = readVersion(source, title, report);
  const lines = contentLines(source, title + 1);
  if (version === VERSION) return readLines(lines, file, report, source.lines.length);
  return readLines(convert(lines, version, report), file, report);
}

/** `unfinished` is the number of the line after the last newline. Unless that is `end`, it was cut, and is left out. */
function readLines(lines: Iterable<RecordingLine>, file: string, report: Report, unfinished?: number): Recording {
  const maps: MapPack[] = [];
  const levels: RecordedLevel[] = [];
  const warnings: string[] = [];
  let ticks = 0;
  let players = 0;
  let where = atFile(file);
  let isClosed = false;
  /** The input since the last line of any other kind. The writer adds a hash every second. */
  let unchecked: { readonly where: Where; ticks: number } | undefined;
  const currentLevel = (): RecordedLevel =>
    levels.at(-1) ?? report.stop(where, 'a "level" line must come before any input');
  for (const line of lines) {
    where = whereIn(line);
    const keyword = keywordOf(line);
    if (isClosed) report.stop(where, 'nothing may follow "end", the closing line of a recording');
    if (keyword) unchecked = undefined;
    if (keyword === 'end') {
      if (!/^\s*end\s*$/i.test(line.text)) report.stop(where, '"end" must be alone on its line');
      isClosed = true;
    } else if (line.line === unfinished) break;
    else if (keyword === 'map') maps.push(readMap(readJsonLine(line, keyword, report), maps));
    else if (keyword === 'level') {
      if (levels.length === MAX_LEVELS) report.stop(where, `this is over the limit of ${MAX_LEVELS} games`);
      levels.push(readLevel(readJsonLine(line, keyword, report), maps));
      players = currentLevel().start.players.length;
    } else if (keyword === 'state') {
      const state = readJsonLine(line, keyword, report);
      (currentLevel().runs.at(-1) ?? currentLevel()).state = state;
      players = countPlayers(state);
    } else if (keyword === 'hash') {
      const [, hash] = /^\s*hash\s+([\da-f]{16})\s*$/.exec(line.text.toLowerCase()) ?? [];
      const run = currentLevel().runs.at(-1);
      if (!hash || !run) report.stop(where, '"hash" must come after some input, and be followed by 16 hex digits');
      run.check = { hash, where };
    } else {
      const { runs } = currentLevel();
      const run = readInputLine(line, players, report);
      runs.push(run);
      ticks += run.ticks;
      if (ticks > MAX_TICKS) report.stop(where, `this is over the limit of ${MAX_HOURS} hours`);
      unchecked ??= { where, ticks: 0 };
      unchecked.ticks += run.ticks;
      if (unchecked.ticks > TICKS_PER_SECOND && warnings.length === 0) {
        const message = 'over a second passes here with no hash, so this file has been edited';
        warnings.push(headline({ ...unchecked.where(), severity: 'warning', message }));
      }
    }
  }
  if (levels.length === 0) report.stop(atFile(file), 'nothing was played in this recording');
  if (isClosed) return { levels, ticks, warnings };
  const message = `this recording is cut short after ${secondsText(ticks)}: its closing "end" line is missing, as when a game is killed or a file is copied in part`;
  return { levels, ticks, warnings, cutShort: headline({ ...where(), severity: 'error', message }) };
}
