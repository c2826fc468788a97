import { rgb } from '../../world/color.ts';
import { type Image, OPAQUE } from '../../world/texture.ts';
import { quote } from '../problems.ts';

/** The X11 colour names that image editors write. Others are rare, and are drawn grey. */
// biome-ignore format: several to a line
const NAMES = new Map(
  Object.entries({
    black: 0x000000, white: 0xffffff, red: 0xff0000, green: 0x00ff00, blue: 0x0000ff, yellow: 0xffff00,
    cyan: 0x00ffff, magenta: 0xff00ff, orange: 0xffa500, brown: 0xa52a2a, gray: 0xbebebe, dimgray: 0x696969,
    darkgray: 0xa9a9a9, lightgray: 0xd3d3d3, gainsboro: 0xdcdcdc, silver: 0xc0c0c0, darkslategray: 0x2f4f4f,
    slategray: 0x708090, lightslategray: 0x778899, whitesmoke: 0xf5f5f5, snow: 0xfffafa, linen: 0xfaf0e6,
    beige: 0xf5f5dc, ivory: 0xfffff0, wheat: 0xf5deb3, tan: 0xd2b48c, burlywood: 0xdeb887, peru: 0xcd853f,
    sienna: 0xa0522d, saddlebrown: 0x8b4513, chocolate: 0xd2691e, firebrick: 0xb22222, darkred: 0x8b0000,
    gold: 0xffd700, goldenrod: 0xdaa520, khaki: 0xf0e68c, darkgreen: 0x006400, forestgreen: 0x228b22,
    olivedrab: 0x6b8e23, darkolivegreen: 0x556b2f, navy: 0x000080, steelblue: 0x4682b4, skyblue: 0x87ceeb,
    pink: 0xffc0cb,
  }),
);

/** The C strings of an XPM file, or the bare lines of MLX42's variant. */
function* stringsOf(text: string): Generator<string, undefined> {
  const pattern = text.startsWith('!XPM42') ? /\n(.+)/g : /\/\*.*?(?:\*\/|$)|"([^"\n]*)"/gs;
  for (const [, string] of text.matchAll(pattern)) if (string !== undefined) yield string;
}

/** Decodes an X pixmap: strings that hold its size, then its colours, then its rows. */
export function decodeXpm(text: string, admit: (width: number, height: number) => void): Image {
  const strings = stringsOf(text);
  const next = (): string => {
    const { value } = strings.next();
    if (value === undefined) throw new Error('the XPM data ends too soon');
    return value;
  };
  const [width, height, colors, keyLength] = next().trim().split(/\s+/).map(Number);
  if (![width, height, colors, keyLength].every((value) => Number.isInteger(value) && value > 0)) {
    throw new Error('its first string is not the width, height, colours and characters a pixel');
  }
  admit(width, height);
  const palette = new Map<string, number>();
  for (let n = 0; n < colors; n++) {
    // A key may be or contain a space, so it is cut by its length.
    const line = next();
    const values = line.slice(keyLength, keyLength + 200);
    const [, name = ''] = /(?:^|\s)c\s+(.+?)(?:\s+(?:[msg]|g4)\s|\s*$)/.exec(values) ?? /(\S+)\s*$/.exec(values) ?? [];
    palette.set(line.slice(0, keyLength), toTexel(name.toLowerCase().replaceAll(' ', '').replace('grey', 'gray')));
  }
  const texels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = next();
    for (let x = 0; x < width; x++) {
      const key = row.slice(x * keyLength, (x + 1) * keyLength);
      const texel = palette.get(key);
      if (texel === undefined) throw new Error(`pixel ${x},${y} is ${quote(key)}, which is not one of its colours`);
      texels[y * width + x] = texel;
    }
  }
  return { width, height, texels };
}

function toTexel(name: string): number {
  if (name === 'none') return 0;
  if (/^#[0-9a-f]{8}$/.test(name)) return name[7] < '8' ? 0 : toTexel(name.slice(0, 7));
  if (/^#(?:[0-9a-f]{3}){1,4}$/.test(name)) {
    const digits = (name.length - 1) / 3;
    const [r, g, b] = [0, 1, 2].map((n) =>
      name
        .slice(1 + n * digits, 1 + (n + 1) * digits)
        .repeat(2)
        .slice(0, 2),
    );
    return OPAQUE | Number.parseInt(r + g + b, 16);
  }
  const gray = Number(/^gray(\d+)$/.exec(name)?.[1] ?? 50) * 2.55;
  return OPAQUE | (NAMES.get(name) ?? rgb(gray, gray, gray));
}
