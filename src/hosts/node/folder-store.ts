import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Store } from '../../app/saves/store.ts';
import { disk } from './disk.ts';
import { describeError } from './errors.ts';
import { writeOutputLater } from './output.ts';

/** In bytes. A run with the most blocks that a world may have changed is well under it. */
const LARGEST = 256 << 20;

/** A store with a file for each name, in a folder that is made when first written to. */
export class FolderStore implements Store {
  private readonly folder: string;
  /** What is on its way to the disk. */
  private readonly pending = new Map<string, string>();

  constructor(folder: string) {
    this.folder = folder;
  }

  where(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string | undefined {
    const path = this.where(name);
    if (this.pending.has(name) || !disk.has(path)) return this.pending.get(name);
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
      this.pending.set(name, text);
      await writeOutputLater(this.where(name), text);
    } catch (error) {
      throw new Error(describeError(error));
    } finally {
      if (this.pending.get(name) === text) this.pending.delete(name);
    }
  }

  remove(name: string): void {
    rmSync(this.where(name), { force: true });
  }

  list(): string[] {
    return [...new Set([...disk.list(this.folder), ...this.pending.keys()])];
  }
}
