/** LZW as in appendix F of the GIF89a specification. */
function unpack(data: Buffer, bits: number) {
  const clear = 1 << bits;
  const out: number[] = [];
  // Each code past the two special ones stands for a stretch of what has already been put out.
  let table: [start: number, length: number][] = [];
  for (let at = 0; ; ) {
    const width = Math.min(Math.max(32 - Math.clz32(clear + 1 + table.length), bits + 1), 12);
    const code =
      ((data[at >> 3] | (data[(at >> 3) + 1] << 8) | (data[(at >> 3) + 2] << 16)) >> (at & 7)) % (1 << width);
    at += width;
    if (code === clear + 1) return out;
    if (code === clear) {
      table = [];
      continue;
    }
    const from = out.length;
    if (code < clear) out.push(code);
    else for (let [i, length] = table[code - clear - 2]; length > 0; length--) out.push(out[i++]);
    table.push([from, out.length - from + 1]);
  }
}

/** What a viewer shows of a GIF with a global palette and whole-screen frames. Delays are in hundredths of a second. */
export function decodeGif(gif: Buffer) {
  const [width, height] = [gif.readUInt16LE(6), gif.readUInt16LE(8)];
  const frames: { delay: number; rgb: Buffer }[] = [];
  let at = 13 + 3 * (2 << (gif[10] & 7));
  let rgb = Buffer.alloc(3 * width * height);
  let control = Buffer.alloc(4);
  const blocks = () => {
    const parts = [];
    for (; gif[at] > 0; at += gif[at] + 1) parts.push(gif.subarray(at + 1, at + 1 + gif[at]));
    at++;
    return Buffer.concat(parts);
  };
  while (gif.readUInt8(at) !== 0x3b) {
    const [isExtension, label] = [gif[at] === 0x21, gif[at + 1]];
    at += isExtension ? 2 : 11;
    const bits = gif[at - 1];
    const data = blocks();
    if (isExtension && label === 0xf9) control = data;
    if (isExtension) continue;
    for (const [i, index] of unpack(data, bits).entries()) {
      if (!(control[0] & 1) || index !== control[3]) gif.copy(rgb, 3 * i, 13 + 3 * index, 16 + 3 * index);
    }
    frames.push({ delay: control.readUInt16LE(1), rgb });
    rgb = ((control[0] >> 2) & 7) > 1 ? Buffer.alloc(rgb.length) : Buffer.from(rgb);
  }
  return { width, height, frames };
}
