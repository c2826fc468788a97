import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { MatcherState, RunnerTask } from 'vitest';
import { STORED_FILE } from './store.ts';
import { allTestsPassed } from './tasks.ts';

type SnapshotState = MatcherState['snapshotState'];

export const folderOf = (state: SnapshotState): string => `${state.snapshotPath.replace(/\.snap$/, '')}.frames`;

const usedByFile = new WeakMap<SnapshotState, Set<string>>();

/**
 * The base names of the snapshots that a test file has used, which the caller adds to. When the file has run, all others
 * in its folder are counted among vitest's own obsolete snapshots, and removed under `-u`.
 */
export function usedSnapshots(state: SnapshotState, file: RunnerTask): Set<string> {
  const known = usedByFile.get(state);
  if (known) return known;
  const used = new Set<string>();
  usedByFile.set(state, used);
  // Vitest has no public hook for this, so the method with which it sums up a file is wrapped.
  if (typeof state.pack !== 'function') {
    console.warn(
      'raycast-term: this version of vitest has no snapshotState.pack, so unused frame snapshots are neither reported nor removed by -u. Use vitest 4.1 to 5.',
    );
    return used;
  }
  const pack = state.pack.bind(state);
  state.pack = async () => {
    const result = await pack();
    if (!allTestsPassed(file)) return result;
    const folder = folderOf(state);
    const obsolete = findObsolete(folder, used, state.snapshotUpdateState === 'all');
    result.unchecked += obsolete.length;
    result.uncheckedKeys.push(...obsolete.map((baseName) => `${basename(folder)}/${baseName}.png`));
    return result;
  };
  return used;
}

/** Finds the unused snapshots in a folder, and deletes them if `remove` is set. Files that we did not name are left alone. */
function findObsolete(folder: string, used: ReadonlySet<string>, remove: boolean): string[] {
  if (!existsSync(folder)) return [];
  const obsolete = new Set<string>();
  for (const name of readdirSync(folder)) {
    const [, baseName, extension] = STORED_FILE.exec(name) ?? [];
    if (baseName === undefined || used.has(baseName)) continue;
    // Git leaves an ignored diff image behind when it removes the snapshot.
    if (extension !== '.diff.png') obsolete.add(baseName);
    if (remove) rmSync(join(folder, name));
  }
  if (remove && readdirSync(folder).length === 0) rmdirSync(folder);
  return [...obsolete];
}
