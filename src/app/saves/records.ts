import { array, oneOf, record } from '../../engine/schema/types.ts';
import { DIFFICULTIES, type Difficulty } from '../../engine/sim/state.ts';
import { OLD_RECORD_KEYS, type OldRecords } from '../migrations/records.ts';
import type { Store } from './store.ts';
import { checkStored, count, describeFault, label, parseJson, tableOf } from './stored-json.ts';

const RECORDS_FILE = 'records.json';
const VERSION = 1;

/** A player's best results, over all their runs. */
export interface Records extends OldRecords {
  /** The fewest ticks in which a level was won, by its map's id and the difficulty. */
  times: Record<string, { readonly name: string; readonly difficulty: Difficulty; readonly ticks: number }>;
  /** The deepest floor reached with one life, by the descent's seed. */
  depths: Record<string, number>;
  /** What rules have counted with the `tally` event, by its list and then its name. */
  tallies: Record<string, Record<string, number>>;
  /** The tips that have been given, each of which is given once. */
  tips: string[];
}

const recordsType = record(
  { version: count },
  {
    times: tableOf(record({ name: label, difficulty: oneOf(DIFFICULTIES), ticks: count })),
    depths: tableOf(count),
    ...OLD_RECORD_KEYS,
    tallies: tableOf(tableOf(count)),
    tips: array(label, 1000),
  },
);

/** Throws if the records exist but cannot be read. They are then never overwritten. */
export function readRecords(store: Store, file = RECORDS_FILE): Records {
  try {
    const text = store.read(file)?.trim() || `{"version":${VERSION}}`;
    const { version, ...stored } = checkStored(recordsType, parseJson(text), 'records', VERSION);
    return { times: {}, depths: {}, tallies: {}, tips: [], ...stored };
  } catch (error) {
    const where = store.where?.(file) ?? file;
    throw new Error(`The records in ${where} cannot be opened, and have been kept: ${describeFault(error)}`);
  }
}

/** Reads the records again for each change, so that those of another running game are not lost. */
export function changeRecords(store: Store, change: (records: Records) => void, file = RECORDS_FILE): Promise<void> {
  const records = readRecords(store, file);
  const before = JSON.stringify(records);
  change(records);
  if (JSON.stringify(records) === before) return Promise.resolve();
  return store.write(file, `${JSON.stringify({ version: VERSION, ...records }, undefined, 2)}\n`);
}
