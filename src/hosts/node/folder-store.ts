import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { tagOfPath } from '../../app/saves/parts.ts';
import type { Store } from '../../app/saves/store.ts';
import { disk } from './disk.ts';
import { describeError } from './errors.ts';
import { stateFolder, temporaryFolder } from './folders.ts';
import { writeOutputLater } from './output.ts';
import { removeLeftovers, temporaryBeside } from './temporary.ts';

/** The largest file that is read or written. The largest that play makes is a map's copy, far below this. */
const MAX_BYTES = 256 << 20;

/** A store with a file for each entry, in a folder that is made when it is first written to. */
export class FolderStore implements Store {
  private readonly folder: string;
  /** A folder above this one that another user could have made first. It is used only while it is ours. */
  private readonly guarded?: string;
  /** What is on its way to the disk. */
  private readonly pending = new Map<string, string>();

  constructor(folder: string, guarded?: string) {
    this.folder = folder;
    this.guarded = guarded;
  }

  where(name: string): string {
    return join(this.folder, name);
  }

  /** Makes the folder, and returns whether that worked. */
  create(): boolean {
    try {
      this.makeFolder(this.folder);
      return true;
    } catch {
      return false;
    }
  }

  read(name: string): string | undefined {
    const path = this.where(name);
    if (this.pending.has(name) || !disk.has(path) || !this.isOurs) return this.pending.get(name);
    removeLeftovers(dirname(path));
    checkSize(path, statSync(path).size);
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      throw new Error(describeError(error));
    }
  }

  async write(name: string, text: string): Promise<void> {
    const path = this.where(name);
    try {
      checkSize(path, Buffer.byteLength(text));
      this.makeFolder(dirname(path));
      this.pending.set(name, text);
      // A server's files hold secrets, so a new file is for its owner alone.
      await writeOutputLater(path, text, existsSync(path) ? undefined : 0o600);
    } catch (error) {
      throw new Error(describeError(error));
    } finally {
      if (this.pending.get(name) === text) this.pending.delete(name);
    }
  }

  remove(name: string): void {
    let path = this.where(name);
    if (!existsSync(path) || !this.isOurs) return;
    // A folder is renamed first, so that it is never seen half removed.
    if (statSync(path).isDirectory()) {
      const temporary = temporaryBeside(path);
      renameSync(path, temporary);
      path = temporary;
    }
    rmSync(path, { force: true, recursive: true });
  }

  move(from: string, to: string): void {
    renameSync(this.where(from), this.where(to));
  }

  list(folder = ''): string[] {
    if (!this.isOurs) return [];
    removeLeftovers(this.where(folder));
    return disk.list(this.where(folder)).filter((name) => !name.startsWith('.'));
  }

  modifiedAt(name: string): number | undefined {
    return existsSync(this.where(name)) && this.isOurs ? statSync(this.where(name)).mtimeMs : undefined;
  }

  temporaryName(name: string): string {
    return join(dirname(name), basename(temporaryBeside(this.where(name))));
  }

  private get isOurs(): boolean {
    if (this.guarded === undefined || !existsSync(this.guarded) || !process.getuid) return true;
    return lstatSync(this.guarded).uid === process.getuid();
  }

  private makeFolder(path: string): void {
    if (this.guarded) mkdirSync(this.guarded, { recursive: true, mode: 0o700 });
    if (!this.isOurs) throw new Error(`${this.guarded} belongs to another user`);
    mkdirSync(path, { recursive: true, mode: 0o700 });
  }
}

function checkSize(path: string, bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`${path}: it is over the limit of ${MAX_BYTES >> 20} MB`);
}

/** The usual store of a name, in the state folder, and then those to try if it cannot be written. */
export function stateStores(name: string): FolderStore[] {
  const fallbacks = ['.raycast-term', temporaryFolder()].filter((root) => resolve(root) !== resolve(stateFolder()));
  return [
    new FolderStore(join(stateFolder(), name)),
    ...fallbacks.map((root) => new FolderStore(join(root, name), root)),
  ];
}

/** The store in a folder that the user has named, and then those to try if it cannot be written. */
export const namedStores = (folder: string, fullPath = resolve(folder)): FolderStore[] => [
  new FolderStore(folder),
  ...stateStores(`state-${tagOfPath(fullPath)}`),
];
