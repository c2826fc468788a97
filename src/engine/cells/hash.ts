import { type CellGrid, PIXELS } from './cells.ts';
import { charactersOf } from './glyphs.ts';
import { decimals } from './packed-bytes.ts';

/** What the library reports that a cell holds. */
export const cellCharacters = (glyph: number): string => (glyph === PIXELS ? '▀' : charactersOf(glyph));

const COMMA = 0x2c;
const ZEROS = 0x30303030;
/** The digits of each number below 10,000, without and with leading zeros. They are made on first use. */
let digits: { readonly plain: Int32Array; readonly padded: Int32Array } | undefined;

const nextLow = (low: number, code: number): number => Math.imul(low ^ code, 0x01000193);
const nextHigh = (high: number, low: number): number => Math.imul(high ^ low ^ (high >>> 15), 0x85ebca6b);

/**
 * A grid's hash, in hexadecimal. Users' snapshot files hold these, so its value cannot change.
 *
 * It is two 32-bit lanes in the manner of FNV-1a, over the UTF-16 codes of the text `char,fg,bg,char,fg,bg…`, with the
 * colours in decimal. Making that text would take ten times as long as hashing it, so the codes are hashed as they come.
 */
export function hashCells({ planes, glyph }: CellGrid): string {
  if (!digits) {
    const plain = decimals(9999);
    digits = { plain, padded: plain.map((bytes) => (bytes << (Math.clz32(bytes) & 24)) | ZEROS) };
  }
  const { plain, padded } = digits;
  const cells = glyph.length;
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let cell = 0; cell < cells; cell++) {
    if (cell > 0) {
      low = nextLow(low, COMMA);
      high = nextHigh(high, low);
    }
    const characters = cellCharacters(planes[cell]);
    for (let i = 0; i < characters.length; i++) {
      low = nextLow(low, characters.charCodeAt(i));
      high = nextHigh(high, low);
    }
    for (let at = cell + cells; at < 3 * cells; at += cells) {
      low = nextLow(low, COMMA);
      high = nextHigh(high, low);
      // A colour has up to eight digits, which are looked up four at a time.
      const color = planes[at] & 0xffffff;
      const first = (color / 10_000) | 0;
      for (let bytes = first > 0 ? plain[first] : 0; bytes !== 0; bytes >>= 8) {
        low = nextLow(low, bytes & 255);
        high = nextHigh(high, low);
      }
      for (let bytes = first > 0 ? padded[color - 10_000 * first] : plain[color]; bytes !== 0; bytes >>= 8) {
        low = nextLow(low, bytes & 255);
        high = nextHigh(high, low);
      }
    }
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}
