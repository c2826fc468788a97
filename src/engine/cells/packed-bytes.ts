/** One to four bytes in a number, the first lowest, so that one store writes them all. The last is not zero. */
export type PackedBytes = number;

export const sizeOf = (bytes: PackedBytes): number => 4 - (Math.clz32(bytes) >> 3);

/** Writes them, and returns the place after. It needs room for four bytes, however many there are. */
export function put(view: DataView, at: number, bytes: PackedBytes): number {
  view.setInt32(at, bytes, true);
  return at + sizeOf(bytes);
}

export function ascii(text: string): PackedBytes {
  let bytes = 0;
  for (let i = 0; i < text.length; i++) bytes |= text.charCodeAt(i) << (8 * i);
  return bytes;
}

export function utf8(codePoint: number): PackedBytes {
  if (codePoint < 0x80) return codePoint;
  const last = 0x80 | (codePoint & 0x3f);
  if (codePoint < 0x800) return 0xc0 | (codePoint >> 6) | (last << 8);
  const lastTwo = 0x80 | ((codePoint >> 6) & 0x3f) | (last << 8);
  if (codePoint < 0x10000) return 0xe0 | (codePoint >> 12) | (lastTwo << 8);
  return 0xf0 | (codePoint >> 18) | ((0x80 | ((codePoint >> 12) & 0x3f)) << 8) | (lastTwo << 16);
}

/** The decimal digits of each number up to `most`, which has at most four. */
export function decimals(most: number): Int32Array {
  const table = new Int32Array(most + 1);
  for (let n = 0; n <= most; n++) {
    const tens = n < 10 ? 0 : table[(n / 10) | 0];
    table[n] = tens | ((0x30 + (n % 10)) << (8 * sizeOf(tens)));
  }
  return table;
}

/** A table of ASCII codes of up to seven bytes. Each takes eight, of which the last is its length. */
export function codeTable(codes: readonly string[]): DataView {
  const entries = codes.map((code) => code.padEnd(7) + String.fromCharCode(code.length));
  return new DataView(new TextEncoder().encode(entries.join('')).buffer);
}

/** As `put`, for a code in such a table. It needs room for eight bytes, which go as one floating-point number. */
export function putCode(view: DataView, at: number, table: DataView, code: number): number {
  view.setFloat64(at, table.getFloat64(code << 3, true), true);
  return (at + table.getUint8((code << 3) | 7)) | 0;
}
