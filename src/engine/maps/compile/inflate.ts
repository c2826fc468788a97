import { Decompress } from 'fflate';

/** Deflate expands at most a thousandfold, so a slice of this many bytes cannot cost much. */
const SLICE = 1 << 14;

/** Inflates zlib or gzip data that should come to `size` bytes. Throws an Error as soon as it comes to more. */
export function inflate(packed: Uint8Array, size: number): Uint8Array {
  const data = new Uint8Array(size);
  let length = 0;
  const stream = new Decompress((part) => {
    data.set(part, length);
    length += part.length;
  });
  try {
    for (let at = 0; at < packed.length; at += SLICE)
      stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  } catch {
    throw new Error('its data is damaged, or is more than its size needs');
  }
  if (length < size) throw new Error('its data is cut short');
  return data;
}
