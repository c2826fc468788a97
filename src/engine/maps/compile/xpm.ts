import { type Image, OPAQUE } from '../../world/texture.ts';
import { quote } from '../problems.ts';
import { x11Color } from './x11-colors.ts';

/** For a colour name that X11 does not have. */
const GRAY = 0x7f7f7f;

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
    palette.set(line.slice(0, keyLength), toTexel(name.toLowerCase()));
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
  return OPAQUE | (x11Color(name) ?? GRAY);
}
