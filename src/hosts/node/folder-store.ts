import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '../../core/session/store.ts';
import { disk } from './disk.ts';
import { describeError } from './errors.ts';
import { writeOutputLater } from './output.ts';

/** In bytes. A run with the most blocks that a world may have changed is well under it. */
const LARGEST = 256 << 20;

/** A store with a file for each name, in a folder that is made when first written to. */
export class FolderStore implements Store {
  private readonly folder: string;
  /** What is on its way to the disk. */
  private readonly pending = new Map<string, { readonly text: string; readonly done: Promise<void> }>();

  constructor(folder: string) {
    this.folder = folder;
  }

  where(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string | undefined {
    const path = this.where(name);
    if (this.pending.has(name) || !disk.has(path)) return this.pending.get(name)?.text;
    if (statSync(path).size > LARGEST) throw new Error(`${path}: it is over the limit of ${LARGEST >> 20} MB`);
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      throw new Error(describeError(error));
    }
  }

  async write(name: string, text: string): Promise<void> {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const entry = { text, done: writeOutputLater(this.where(name), text) };
      this.pending.set(name, entry);
      await entry.done.finally(() => this.pending.get(name) === entry && this.pending.delete(name));
    } catch (error) {
      throw new Error(describeError(error));
    }
  }

  remove(name: string): void {
    rmSync(this.where(name), { force: true });
  }

  list(): string[] {
    return [...new Set([...disk.list(this.folder), ...this.pending.keys()])];
  }

  /** Resolves when every write has ended, well or not. */
  async flush(): Promise<void> {
    while (this.pending.size > 0) await Promise.allSettled([...this.pending.values()].map(({ done }) => done));
  }
}
