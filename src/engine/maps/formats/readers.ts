// Every format that is read. A new one is a file in foreign/ or editors/, and a row here.

import { isPng } from '../compile/images.ts';
import type { Report } from '../problems.ts';
import type { MapDescription, ReadOptions } from '../schema/description.ts';
import { atFile, type Source, toSource } from '../source.ts';
import { isLdtk, readLdtk } from './editors/ldtk.ts';
import { isTiled, readTiled } from './editors/tiled.ts';
import { isCub, readCub } from './foreign/cub.ts';
import { warnIfCramped } from './foreign/guess-warnings.ts';
import { readImageMap } from './foreign/image.ts';
import { isJson, readJson } from './foreign/json.ts';
import { isKnown, readKnown } from './foreign/known.ts';
import { isXml, readPlainGrid, readXml } from './foreign/plain-grid.ts';
import { refusalOf } from './foreign/refused.ts';
import { isNative, readNative } from './native/native.ts';

type Reader = readonly [
  accepts: (source: Source) => boolean,
  /** It reads any other files through the report. */
  read: (source: Source, options: ReadOptions, report: Report) => MapDescription,
];

/** The first that accepts a text reads it. */
const READERS: readonly Reader[] = [
  [isNative, readNative],
  [isTiled, readTiled],
  [isLdtk, readLdtk],
  [isXml, readXml],
  [isJson, readJson],
  [isCub, readCub],
  [isKnown, readKnown],
  [() => true, readPlainGrid],
];

/** Reads a file with the reader for its format. Also returns its text, if it is in our own format. */
export function readAnyFormat(
  file: string,
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): [MapDescription, string?] {
  const foreign = (description: MapDescription): [MapDescription] => {
    if (options.walls === undefined) warnIfCramped(description, report);
    return [description];
  };
  if (isPng(bytes)) return foreign(readImageMap(file, bytes, options, report));
  const refusal = refusalOf(bytes, report);
  if (refusal) report.stop(atFile(file), refusal);
  const text = new TextDecoder().decode(bytes);
  const source = toSource(text, file, report);
  if (!/\S/.test(text))
    report.stop(atFile(file), 'the file is empty; `raycast-term new FILE` writes a map to start from');
  const [, read] = READERS.find(([accepts]) => accepts(source)) as Reader;
  const description = read(source, options, report);
  return read === readNative ? [description, text] : foreign(description);
}
