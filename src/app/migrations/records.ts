// In release 0.2 a floor of the descent could be tried again, so its depths are kept apart from those of one life. A saved
// descent that began then goes on counting among them.

import type { MenuItem } from '../../engine/ui/menu.ts';
import { count, tableOf } from '../saves/stored-json.ts';

export interface OldRecords {
  /** The deepest floor, by the descent's seed. */
  floors?: Record<string, number>;
}

export const OLD_RECORD_KEYS = { floors: tableOf(count) };

export function oldDepths(records: OldRecords): Record<string, number> {
  records.floors ??= {};
  return records.floors;
}

export function oldRecordItems(records?: OldRecords): MenuItem[] {
  const floor = Math.max(0, ...Object.values(records?.floors ?? {}));
  const about = 'From when a floor could be tried again.';
  return floor ? [{ label: 'The descent', value: `floor ${floor}, with retries`, about }] : [];
}
