import { type Image, OPAQUE } from '../world/texture.ts';
import { MAX_IMAGE_SIDE } from './limits.ts';
import { readBytes, require } from './source.ts';

/** Called with an image's size before it is decoded. It throws to refuse. */
export type Admit = (width: number, height: number) => void;

/** Reads a PNG file, or throws an Error that says what is wrong with it. */
export function readImage(path: string, admit: Admit): Image {
  const bytes = readBytes(path);
  const check: Admit = (width, height) => {
    if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_IMAGE_SIDE) {
      throw new Error(`it is ${width}x${height} pixels, and a side must be from 1 to ${MAX_IMAGE_SIDE}`);
    }
    admit(width, height);
  };
  if (bytes.length > 32 && bytes.toString('latin1', 0, 4) === '\x89PNG') return decodePng(bytes, check);
  throw new Error('it is not a PNG image');
}

function decodePng(bytes: Buffer, admit: Admit): Image {
  admit(bytes.readUInt32BE(16), bytes.readUInt32BE(20));
  const { PNG }: typeof import('pngjs') = require('pngjs');
  const { width, height, data } = PNG.sync.read(bytes);
  const texels = new Int32Array(width * height);
  for (let i = 0; i < texels.length; i++) {
    if (data[4 * i + 3] >= 128) texels[i] = OPAQUE | (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
  }
  return { width, height, texels };
}

/** A copy of a rectangle that lies inside the image. */
export function crop(image: Image, left: number, top: number, width: number, height: number): Image {
  const texels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = (top + y) * image.width + left;
    texels.set(image.texels.subarray(from, from + width), y * width);
  }
  return { width, height, texels };
}

/** The image on a clear square, centred and standing on its bottom edge. */
export function standOnSquare({ width, height, texels }: Image): Image {
  const side = Math.max(width, height);
  const square = new Int32Array(side * side);
  for (let y = 0; y < height; y++) {
    square.set(texels.subarray(y * width, (y + 1) * width), (side - height + y) * side + ((side - width) >> 1));
  }
  return { width: side, height: side, texels: square };
}
