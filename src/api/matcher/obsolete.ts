import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { MatcherState, RunnerTask } from 'vitest';
import { STORED_FILE } from './store.ts';
import { ranWhole } from './tasks.ts';

type SnapshotState = MatcherState['snapshotState'];

export const folderOf = (state: SnapshotState): string => `${state.snapshotPath.replace(/\.snap$/, '')}.frames`;

const usedByFile = new WeakMap<SnapshotState, Set<string>>();

/**
 * The stems of the snapshots that a test file has used, to be added to. When vitest sums up the file, all others in
 * its folder are counted among vitest's own obsolete snapshots, and removed under `-u`.
 */
export function usedStems(state: SnapshotState, file: RunnerTask): Set<string> {
  const known = usedByFile.get(state);
  if (known) return known;
  const used = new Set<string>();
  usedByFile.set(state, used);
  const pack = state.pack.bind(state);
  state.pack = async () => {
    const result = await pack();
    if (!ranWhole(file)) return result;
    const folder = folderOf(state);
    const obsolete = sweep(folder, used, state.snapshotUpdateState === 'all');
    result.unchecked += obsolete.length;
    result.uncheckedKeys.push(...obsolete.map((stem) => `${basename(folder)}/${stem}.png`));
    return result;
  };
  return used;
}

/** The stems in a folder that are not among those used. Files that we did not name are left alone. */
function sweep(folder: string, used: ReadonlySet<string>, remove: boolean): string[] {
  if (!existsSync(folder)) return [];
  const obsolete = new Set<string>();
  for (const name of readdirSync(folder)) {
    const [, stem, ending] = STORED_FILE.exec(name) ?? [];
    if (stem === undefined || used.has(stem)) continue;
    // Git leaves an ignored difference sheet behind when it removes the snapshot.
    if (ending !== '.diff.png') obsolete.add(stem);
    if (remove) rmSync(join(folder, name));
  }
  if (remove && readdirSync(folder).length === 0) rmdirSync(folder);
  return [...obsolete];
}
