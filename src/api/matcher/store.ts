import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { encodePng, type Raster } from '../../core/cells/png.ts';
import { writeOutput } from '../../hosts/node/output.ts';
import { require } from '../../hosts/node/require.ts';
import { type Snapshot, tidy } from './compare.ts';

/**
 * A file name that is safe on every system. Names that differ only in case, punctuation or far from their end
 * would share a slug, so a hash of the whole name tells them apart.
 */
function fileName(name: string, count: number): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['frame'];
  const slug = words.join('-').slice(-80).replace(/^-/, '');
  return `${slug}-${count}-${createHash('sha256').update(name).digest('hex').slice(0, 6)}`;
}

/** The files of one snapshot: NAME.png, NAME.txt if the frame has text, and NAME.diff.png while it does not match. */
export class SnapshotFiles {
  readonly picture: string;
  readonly diff: string;
  private readonly text: string;
  private readonly folder: string;

  constructor(folder: string, name: string, count: number) {
    const stem = join(folder, fileName(name, count));
    this.folder = folder;
    this.picture = `${stem}.png`;
    this.diff = `${stem}.diff.png`;
    this.text = `${stem}.txt`;
  }

  get exists(): boolean {
    return existsSync(this.picture);
  }

  /** Gives nothing if the picture cannot be read. It is decoded, as PNG bytes differ between versions of zlib. */
  read(): Snapshot | undefined {
    const { PNG }: typeof import('pngjs') = require('pngjs');
    const text = existsSync(this.text) ? tidy(new TextDecoder().decode(readFileSync(this.text))) : '';
    try {
      const { width, height, data } = PNG.sync.read(readFileSync(this.picture));
      return { picture: { width, height, rgba: data }, text };
    } catch {
      return undefined;
    }
  }

  write({ picture, text }: Snapshot): void {
    mkdirSync(this.folder, { recursive: true });
    writeOutput(this.picture, encodePng(picture));
    if (text) writeOutput(this.text, `${text}\n`);
    else rmSync(this.text, { force: true });
  }

  writeDiff(sheet: Raster): void {
    writeOutput(this.diff, encodePng(sheet));
  }

  removeDiff(): void {
    rmSync(this.diff, { force: true });
  }
}
