// Writes PNG files around fflate's compressor. The portable encoder, fast-png, cannot filter rows and copies each byte
// with a call, so it takes twice as long on a scaled frame and makes a larger file.

import { gzipSync, zlibSync } from 'fflate';
import type { Raster } from './raster.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const [RGB, RGBA] = [2, 6];
/** The filter that stores a row as its difference from the row above. */
const FILTER_UP = 2;
/** A chunk's length, name and checksum. */
const CHUNK_BYTES = 12;

function isOpaque(rgba: Uint8Array): boolean {
  for (let alpha = 3; alpha < rgba.length; alpha += 4) if (rgba[alpha] !== 255) return false;
  return true;
}

function repeatsRowAbove(pixels: DataView, start: number, rowBytes: number): boolean {
  for (let at = start; at < start + rowBytes; at += 4) {
    if (pixels.getInt32(at, true) !== pixels.getInt32(at - rowBytes, true)) return false;
  }
  return true;
}

/** Each row after its filter byte. A row that repeats, as most do in a scaled frame, is left as zeros. */
function scanlines({ width, height, rgba }: Raster, channels: number): Uint8Array {
  const pixels = new DataView(rgba.buffer, rgba.byteOffset);
  const [rowBytes, lineBytes] = [4 * width, 1 + channels * width];
  // Each pixel is stored as four bytes. Without alpha, the next store replaces the fourth, and the last needs room.
  const lines = new DataView(new ArrayBuffer(height * lineBytes + 1));
  for (let y = 0; y < height; y++) {
    const start = y * rowBytes;
    const repeats = y > 0 && repeatsRowAbove(pixels, start, rowBytes);
    lines.setUint8(y * lineBytes, repeats ? FILTER_UP : 0);
    if (repeats) continue;
    for (let from = start, to = y * lineBytes + 1; from < start + rowBytes; from += 4, to += channels) {
      lines.setInt32(to, pixels.getInt32(from, true), true);
    }
  }
  return new Uint8Array(lines.buffer, 0, height * lineBytes);
}

/** fflate does not export its CRC-32, but a gzip file ends with that and a length. */
function crc32(bytes: Uint8Array): number {
  const gzip = gzipSync(bytes, { level: 0 });
  return new DataView(gzip.buffer, gzip.byteOffset).getUint32(gzip.length - 8, true);
}

/** The file has an alpha channel only if some pixel is not opaque. */
export function encodePng(raster: Raster): Uint8Array {
  const opaque = isOpaque(raster.rgba);
  // The width, the height, 8 bits a channel, the colour type, and three methods that are all the default.
  const header = new Uint8Array([0, 0, 0, 0, 0, 0, 0, 0, 8, opaque ? RGB : RGBA, 0, 0, 0]);
  new DataView(header.buffer).setUint32(0, raster.width);
  new DataView(header.buffer).setUint32(4, raster.height);
  const chunks = Object.entries({
    IHDR: header,
    IDAT: zlibSync(scanlines(raster, opaque ? 3 : 4), { level: 3 }),
    IEND: new Uint8Array(),
  });

  const file = new Uint8Array(chunks.reduce((size, [, data]) => size + CHUNK_BYTES + data.length, SIGNATURE.length));
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [name, data] of chunks) {
    const end = at + 8 + data.length;
    view.setUint32(at, data.length);
    file.set(new TextEncoder().encode(name), at + 4);
    file.set(data, at + 8);
    view.setUint32(end, crc32(file.subarray(at + 4, end)));
    at = end + 4;
  }
  return file;
}
