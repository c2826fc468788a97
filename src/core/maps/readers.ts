// Every format that is read. A new one is a file in foreign/ and a row here.

import type { MapDescription, MapOptions } from './description.ts';
import { readBare } from './foreign/bare.ts';
import { isCub, readCub } from './foreign/cub.ts';
import { isNative, readNative } from './native/native.ts';
import type { Report } from './problems.ts';
import type { Source } from './source.ts';

export interface Reader {
  readonly id: string;
  accepts(source: Source): boolean;
  /** Reads any other files through the report. */
  read(source: Source, options: MapOptions, report: Report): MapDescription;
}

/** The first that accepts a file reads it. */
export const READERS: readonly Reader[] = [
  { id: 'native', accepts: isNative, read: readNative },
  { id: 'cub', accepts: isCub, read: readCub },
  { id: 'grid', accepts: () => true, read: readBare },
];
