import type { Difficulty } from '../../engine/sim/state.ts';
import type { Store } from './store.ts';

const FILE = 'records.json';
const VERSION = 1;

/** A player's bests, over all their runs. */
export interface Records {
  /** The fewest ticks in which a level was won, by its map's id and the difficulty. */
  times: Record<string, { readonly name: string; readonly difficulty: Difficulty; readonly ticks: number }>;
  /** The deepest floor reached, by the descent's seed. */
  floors: Record<string, number>;
  /** What rules have counted with the `tally` event, by its list and then its name. */
  tallies: Record<string, Record<string, number>>;
  /** The tips that have been given, each of which is given once. */
  tips: string[];
}

const isCounts = (table: object): boolean => Object.values(table).every(Number.isFinite);

/** Throws if the records are there but cannot be read. They are then never written over. */
export function readRecords(store: Store): Records {
  const text = store.read(FILE)?.trim();
  let why = 'they are damaged';
  try {
    const { version, ...records } = {
      times: {},
      floors: {},
      tallies: {},
      tips: [],
      ...JSON.parse(text || `{"version":${VERSION}}`),
    };
    const { times, floors, tallies, tips }: Records = records;
    const isSound = Object.values(times).every(({ name, ticks }) => typeof name === 'string' && ticks >= 0);
    if (version === VERSION && isSound && [floors, ...Object.values(tallies)].every(isCounts) && Array.isArray(tips))
      return records;
    if (version > VERSION) why = 'they were made by a later version';
  } catch {
    // Whatever the fault, it is told below.
  }
  throw new Error(`The records in ${store.where?.(FILE) ?? FILE} cannot be opened, and have been kept: ${why}`);
}

/** Reads them anew for each change, so that another game's are not lost. */
export function changeRecords(store: Store, change: (records: Records) => void): Promise<void> {
  const records = readRecords(store);
  const before = JSON.stringify(records);
  change(records);
  if (JSON.stringify(records) === before) return Promise.resolve();
  return store.write(FILE, `${JSON.stringify({ version: VERSION, ...records }, undefined, 2)}\n`);
}
