import { type DecodedPng, decode } from 'fast-png';
import { zlibSync } from 'fflate';
import { rgb } from '../../world/color.ts';
import { type Image, OPAQUE } from '../../world/texture.ts';
import { inflate } from './inflate.ts';

export const isPng = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === '\x89PNG';

/** Each pass of an interlaced image: its first pixel, and the steps between its pixels. */
// biome-ignore format: one line
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
/** Samples in a pixel, by colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/**
 * Checks a PNG's size with `admit`, and decodes it. The file cannot go to fast-png as it is: that inflates without a
 * limit, scrambles interlaced images of under 8 bits, and throws at optional chunks that viewers ignore. So the data is
 * inflated here, and fast-png decodes each interlace pass as a plain image.
 */
export function decodePng(bytes: Uint8Array, admit: (width: number, height: number) => void): Image {
  const chunks = readChunks(bytes);
  const named = (name: string): Uint8Array => concat(chunks.get(name) ?? []);
  const header = named('IHDR');
  if (header.length !== 13) throw new Error('the PNG has no header');
  const view = new DataView(header.buffer);
  const [width, height, bits] = [view.getUint32(0), view.getUint32(4), header[8] * (CHANNELS[header[9]] ?? 0)];
  admit(width, height);
  const passes = (header[12] ? ADAM7 : [[0, 0, 1, 1]]).map(([left, top, dx, dy]) => {
    const [across, down] = [Math.ceil((width - left) / dx), Math.ceil((height - top) / dy)];
    return { left, top, dx, dy, across, down, size: across > 0 ? (1 + Math.ceil((across * bits) / 8)) * down : 0 };
  });
  let data = inflate(
    named('IDAT'),
    passes.reduce((sum, { size }) => sum + size, 0),
  );
  const texels = new Int32Array(width * height);
  header[12] = 0;
  for (const { left, top, dx, dy, across, down, size } of passes.filter(({ size }) => size > 0)) {
    view.setUint32(0, across);
    view.setUint32(4, down);
    const parts = { IHDR: header, PLTE: named('PLTE'), IDAT: zlibSync(data.subarray(0, size), { level: 0 }) };
    const pass = decode(concat([bytes.subarray(0, 8), ...Object.entries({ ...parts, IEND: [] }).flatMap(writeChunk)]));
    const texelAt = sampler(pass, header[9] === 3, named('tRNS'));
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) texels[(top + y * dy) * width + left + x * dx] = texelAt(x, y);
    }
    data = data.subarray(size);
  }
  return { width, height, texels };
}

/** A chunk is its length, its name, its data and a checksum. Editors leave things after IEND. */
function readChunks(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = new Map<string, Uint8Array[]>();
  for (let at = 8; !chunks.has('IEND'); at += 12 + view.getUint32(at)) {
    if (at + 12 > bytes.length) throw new Error('the PNG is cut short');
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (!chunks.has(name)) chunks.set(name, []);
    chunks.get(name)?.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  return chunks;
}

/** The checksum is left blank: fast-png does not look at it. */
function writeChunk([name, data]: [string, ArrayLike<number>]): ArrayLike<number>[] {
  return [[24, 16, 8, 0].map((shift) => data.length >>> shift), new TextEncoder().encode(name), data, [0, 0, 0, 0]];
}

function concat(parts: readonly ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** `clear` is the tRNS chunk: an alpha for each colour of a palette, or else the one colour that is clear. */
function sampler(png: DecodedPng, indexed: boolean, clear: Uint8Array): (x: number, y: number) => number {
  const { width, data, depth, channels, palette = [] } = png;
  const most = (1 << depth) - 1;
  const stride = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  const sample = (x: number, y: number, channel: number): number =>
    depth < 8
      ? (data[y * stride + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most
      : data[y * stride + x * channels + channel];
  if (indexed) {
    const texels = palette.map(([r, g, b], i) => (clear[i] < 128 ? 0 : OPAQUE | rgb(r, g, b)));
    return (x, y) => texels[sample(x, y, 0)] ?? 0;
  }
  return (x, y) => {
    if (channels % 2 === 0 && 2 * sample(x, y, channels - 1) <= most) return 0;
    let color = 0;
    let isClear = clear.length > 0;
    for (let i = 0; i < 3; i++) {
      const channel = channels < 3 ? 0 : i;
      const value = sample(x, y, channel);
      isClear &&= value === clear[2 * channel] * 256 + clear[2 * channel + 1];
      color = (color << 8) | Math.round((value * 255) / most);
    }
    return isClear ? 0 : OPAQUE | color;
  };
}
