import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_PNG_PIXELS } from '../../app/options/table.ts';
import { encodePng } from '../../engine/cells/png.ts';
import type { Raster } from '../../engine/cells/raster.ts';
import { decodePng } from '../../engine/maps/compile/png.ts';
import { check } from '../../engine/schema/check.ts';
import { number } from '../../engine/schema/types.ts';
import { writeOutput } from '../../hosts/node/output.ts';
import { type FrameSnapshot, normalizeText, SCALE } from './compare.ts';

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

/** Matches the base name and the extension of a file that `fileName` named. */
export const STORED_FILE = /^([a-z0-9-]+-\d+-[0-9a-f]{6})(\.png|\.txt|\.diff\.png)$/;

/** Undefined if the file cannot be read. Pixels are compared, since PNG bytes differ between versions of zlib. */
export function readPicture(file: string): Raster | undefined {
  try {
    const { width, height, texels } = decodePng(readFileSync(file), (across, down) => {
      check(number(1, MAX_PNG_PIXELS), across * down, 'its size');
    });
    const rgba = new Uint8Array(4 * texels.length);
    const view = new DataView(rgba.buffer);
    for (let i = 0; i < texels.length; i++) view.setInt32(4 * i, (texels[i] << 8) | 0xff);
    return { width, height, rgba };
  } catch {
    return undefined;
  }
}

export function writePicture(file: string, picture: Raster): void {
  mkdirSync(dirname(file), { recursive: true });
  writeOutput(file, encodePng(picture));
}

/** The files of one snapshot: NAME.png, NAME.txt if the frame has text, and NAME.diff.png while it does not match. */
export class SnapshotFiles {
  readonly baseName: string;
  readonly picture: string;
  readonly diff: string;
  private readonly text: string;

  constructor(folder: string, name: string, count: number) {
    this.baseName = fileName(name, count);
    const path = join(folder, this.baseName);
    this.picture = `${path}.png`;
    this.diff = `${path}.diff.png`;
    this.text = `${path}.txt`;
  }

  get exists(): boolean {
    return existsSync(this.picture);
  }

  read(): FrameSnapshot | undefined {
    const picture = readPicture(this.picture);
    const text = existsSync(this.text) ? normalizeText(new TextDecoder().decode(readFileSync(this.text))) : '';
    return picture && { picture, scale: SCALE, text };
  }

  write({ picture, text }: FrameSnapshot): void {
    writePicture(this.picture, picture);
    if (text) writeOutput(this.text, `${text}\n`);
    else rmSync(this.text, { force: true });
  }

  writeDiff(image: Raster): void {
    writePicture(this.diff, image);
  }

  removeDiff(): void {
    rmSync(this.diff, { force: true });
  }
}
