import { type Image, OPAQUE } from '../../world/texture.ts';
import { MAX_IMAGE_SIDE } from '../limits.ts';
import { readBytes, require } from '../source.ts';
import { decodeXpm } from './xpm.ts';

/** Called with an image's size before it is decoded. It throws to refuse. */
type Admit = (width: number, height: number) => void;

/** Reads a PNG or XPM file, or throws an Error that says what is wrong with it. */
export function readImage(path: string, admit: Admit): Image {
  const bytes = readBytes(path);
  const check: Admit = (width, height) => {
    if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_IMAGE_SIDE) {
      throw new Error(`it is ${width}x${height} pixels, and a side must be from 1 to ${MAX_IMAGE_SIDE}`);
    }
    admit(width, height);
  };
  if (bytes.toString('latin1', 0, 4) === '\x89PNG') return decodePng(bytes, check);
  if (/XPM|static\s+(?:const\s+)?char/.test(bytes.toString('latin1', 0, 2000)))
    return decodeXpm(bytes.toString('latin1'), check);
  throw new Error('it is neither a PNG nor an XPM image');
}

function decodePng(bytes: Buffer, admit: Admit): Image {
  const { PNG }: typeof import('pngjs') = require('pngjs');
  // A chunk is its length, its name, its data and a checksum. Editors leave things after IEND, which pngjs refuses.
  let end = 8;
  const packed: Buffer[] = [];
  let most = 0;
  for (let name = ''; name !== 'IEND'; end += 12 + bytes.readUInt32BE(end)) {
    if (end + 12 > bytes.length) throw new Error('the PNG is cut short');
    name = bytes.toString('latin1', end + 4, end + 8);
    const data = bytes.subarray(end + 8, end + 8 + bytes.readUInt32BE(end));
    if (name === 'IDAT') packed.push(data);
    if (name !== 'IHDR' || data.length < 13) continue;
    const [width, height, interlaced] = [data.readUInt32BE(0), data.readUInt32BE(4), data[12]];
    admit(width, height);
    // At most eight bytes a pixel, and a filter byte for each row of each of seven passes.
    most = interlaced ? (8 * width + 7) * height : 0;
  }
  // pngjs sets no bound on what an interlaced image inflates to.
  if (most > 0) checkInflated(Buffer.concat(packed), most);
  const { width, height, data } = PNG.sync.read(bytes.subarray(0, end));
  const texels = new Int32Array(width * height);
  for (let i = 0; i < texels.length; i++) {
    if (data[4 * i + 3] >= 128) texels[i] = OPAQUE | (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
  }
  return { width, height, texels };
}

function checkInflated(packed: Buffer, maxOutputLength: number): void {
  const { inflateSync }: typeof import('node:zlib') = require('node:zlib');
  try {
    inflateSync(packed, { maxOutputLength });
  } catch {
    throw new Error('its data is damaged, or is more than its size needs');
  }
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
