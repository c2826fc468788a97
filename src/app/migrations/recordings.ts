// Converts recordings of versions 1 and 2, line by line, for the one reader. Each line keeps its number, for messages.

import { beside, type Files, packagedFile } from '../../engine/maps/files.ts';
import { packMap } from '../../engine/maps/pack.ts';
import { headline, type Report } from '../../engine/maps/problems.ts';
import { atFile } from '../../engine/maps/source.ts';
import { anyText, keywordOf, pose, type RecordingLine, readJsonLine, seed } from '../../engine/recording/lines.ts';
import { parseRecording, type Recording } from '../../engine/recording/reader.ts';
import { flag, mustBe, type Type, table } from '../../engine/schema/types.ts';
import { loadMap, parseMap } from '../content.ts';
import { mapAsStored } from './map-reading.ts';

/** Where a recording is. Version 1 names its maps by paths from there. */
export interface RecordingOrigin {
  readonly files: Files;
  readonly path: string;
}

const packagedName: Type<string> = (value, field) =>
  typeof value === 'string' && /^[\w-]+$/.test(value) ? value : mustBe(field, "a map's name");

const VERSION_1_LEVEL = table({
  packaged: packagedName,
  file: anyText,
  text: anyText,
  walls: anyText,
  floors: anyText,
  manifest: anyText,
  id: anyText,
  seed,
  peaceful: flag,
  at: pose,
});

type OpenedRecording = Recording & { readonly mapFiles?: readonly string[] };

/** What converting version 1 finds out on the way. */
interface MapsRead {
  /** A warning for each map that is no longer the one that was recorded, by the map's number. */
  readonly changed: Map<number, string>;
  readonly files: string[];
}

/** Version 1 has one player, and its `level` line names a map. That becomes a `map` line and a `level` line. */
function* fromVersion1(
  lines: Iterable<RecordingLine>,
  report: Report,
  read: MapsRead,
  asStored: typeof mapAsStored,
  origin?: RecordingOrigin,
): Generator<RecordingLine> {
  const maps = new Map<string, { readonly number: number; readonly id: string }>();
  for (const line of lines) {
    if (keywordOf(line) !== 'level') {
      yield line;
      continue;
    }
    const level = readJsonLine(line, 'level', report);
    const { id, seed, peaceful, at, packaged, file = '', text, walls, floors, manifest } = level.as(VERSION_1_LEVEL);
    if (id === undefined || seed === undefined || peaceful === undefined) {
      level.stop('a level needs "id", "seed" and "peaceful"');
    }
    if (!packaged === !file) level.stop('a level needs either "packaged" or "file"');

    const find = (path?: string): string | undefined => path && beside(origin?.path ?? '', path);
    const path = packaged ? packagedFile(`${packaged}.txt`) : (find(file) as string);
    const options = { walls, floors: find(floors), manifest: find(manifest), file: path };
    const key = JSON.stringify([options, text]);
    let known = maps.get(key);
    if (!known) {
      const loaded =
        text === undefined ? loadMap(path, options, origin?.files) : parseMap(text, options, origin?.files);
      const map = asStored(loaded, id);
      known = { number: maps.size + 1, id: map.id };
      maps.set(key, known);
      read.files.push(...map.files);
      yield { ...line, text: `map ${JSON.stringify(packMap(map))}` };
    }
    if (known.id !== id && !read.changed.has(known.number)) {
      const message = `the map ${packaged ?? file} has changed since it was recorded, so play may differ`;
      read.changed.set(known.number, headline({ ...level.where(), severity: 'warning', message }));
    }
    const converted = { map: known.number, rulesVersion: 1, seed, peaceful, players: [{ name: 'you', at }] };
    yield { ...line, text: `level ${JSON.stringify(converted)}` };
  }
}

/** Version 2 has no closing line, so it is taken to be whole. */
function* fromVersion2(lines: Iterable<RecordingLine>): Generator<RecordingLine> {
  let last: RecordingLine | undefined;
  for (last of lines) yield last;
  if (last) yield { ...last, text: 'end' };
}

/**
 * Reads a recording of any version. `mapFiles` are the other files that had to be read for it. Throws a `MapError` that
 * gives the place of the first thing wrong.
 */
export const openRecording = (text: string, file?: string, origin?: RecordingOrigin): OpenedRecording =>
  readAnyVersion(mapAsStored, text, file, origin);

/** The same with today's maps only, which keeps the old packaged maps out of every exported page. */
export const openRecordingInPage = (text: string): OpenedRecording => readAnyVersion((map) => map, text);

function readAnyVersion(
  asStored: typeof mapAsStored,
  text: string,
  file?: string,
  origin?: RecordingOrigin,
): OpenedRecording {
  let read: MapsRead | undefined;
  const cut: string[] = [];
  const recording = parseRecording(text, file, (lines, version, report) => {
    // These versions ended every line with a newline. That is the only sign that a file of theirs is whole.
    if (!/[\r\n]\s*$/.test(text.slice(-100))) {
      const message = 'the last line has no line ending, so this recording may be cut short';
      cut.push(headline({ ...atFile(file ?? 'recording')(), severity: 'warning', message }));
    }
    if (version === 2) return fromVersion2(lines);
    read = { changed: new Map(), files: [] };
    return fromVersion2(fromVersion1(lines, report, read, asStored, origin));
  });
  if (!read) return { ...recording, warnings: [...recording.warnings, ...cut] };
  // Version 1 has no hashes, so the reader's warning that they are missing is dropped.
  return {
    ...recording,
    warnings: [...read.changed.values(), ...cut],
    mapChanged: read.changed.size > 0,
    mapFiles: read.files,
  };
}
