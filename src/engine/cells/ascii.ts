import { DIAGRAM, FIGURE } from '../render/framebuffer.ts';
import { blue, type Color, green, luma, red } from '../world/color.ts';
import { type CellGrid, PIXELS } from './cells.ts';
import { charactersOf } from './glyphs.ts';

/**
 * Glyphs from dark to light. Warm colours have round ones and the rest straight ones, so that a wooden floor differs
 * from a stone wall that is just as bright. None is a sign on the minimap.
 */
const PLAIN = '  ..::==**##MMMM';
const WARM = '  ..,,;;coaa88&&';
/** Figures have glyphs of their own, all heavy, so that a dark one shows too. Each takes three steps. */
const HEAVY = 'xXHBW';
/** Luma for each step of a ramp. Few things in a scene are brighter than its last. */
const STEP = 13;
/** A difference in luma that is drawn as a line, such as mortar; and the luma above which a thing stays solid. */
const EDGE = 28;
const BRIGHT = 120;
/** The least luma of a wall in a diagram. */
const SOLID = 165;

const SPACE = 0x20;
const SYMBOLS = '♥·×°…─│┌┐└┘↑↗→↘↓↙←↖▲■◆●';
const STAND_INS = '+.x*.-|++++^^>vvv<^^#%o';

/** The ASCII character that does for any other: a symbol's look-alike, or a letter without its accent. */
export function standIn(glyph: number): number {
  if (glyph < 0x7f) return glyph;
  const character = charactersOf(glyph) || '?';
  const plain = STAND_INS[SYMBOLS.indexOf(character)] ?? character.normalize('NFD')[0];
  return (plain < '\x7f' ? plain : '?').charCodeAt(0);
}

/**
 * The character for a cell's two pixels. Luma rises by `down` from the upper to the lower, and `beside` is that of the
 * darker of the cells to the left and right.
 */
function shape(lower: Color, down: number, light: number, beside: number): string {
  if (light < BRIGHT && Math.abs(down) > EDGE) return down > 0 ? '_' : '-';
  if (light < BRIGHT && beside - light > EDGE / 2) return '|';
  const ramp = red(lower) > 1.4 * blue(lower) ? WARM : PLAIN;
  return ramp[Math.min(Math.floor(light / STEP), ramp.length - 1)];
}

/** On a light background, ink darkens: the picture is drawn as its negative, from this luma down. */
const PAPER = 185;

/** The character for two pixels of a diagram, where pale is a wall, bright a door, deep a liquid and dark a floor. */
function diagram(upper: Color, lower: Color): string {
  if (Math.max(luma(upper), luma(lower)) >= SOLID) return luma(lower) < SOLID ? '"' : luma(upper) < SOLID ? '_' : '#';
  const color = luma(upper) > luma(lower) ? upper : lower;
  const [most, least] = [Math.max, Math.min].map((pick) => pick(red(color), green(color), blue(color)));
  if (most - least > 150) return luma(color) > 125 ? '/' : '~';
  return color === 0 ? ' ' : luma(color) > 140 ? ':' : '.';
}

/** Turns every cell into an ASCII character, white on black. */
export function toAscii({ columns, glyph, fg, bg, marks }: CellGrid, negative = false): void {
  const tone = negative ? (color: Color): number => Math.max(PAPER - luma(color), 0) : luma;
  const lightOf = (cell: number): number => (tone(fg[cell]) + tone(bg[cell])) >> 1;
  const isText = (cell: number): boolean => glyph[cell] !== PIXELS && glyph[cell] !== SPACE;
  const isFigure = (cell: number): boolean => marks?.at(cell) === FIGURE;
  for (let start = 0; start < glyph.length; start += columns) {
    let left = 0;
    let light = lightOf(start);
    let afterText = false;
    for (let cell = start, last = start + columns - 1; cell <= last; cell++) {
      const right = cell < last ? lightOf(cell + 1) : 0;
      // Without colour, only blank space sets text and figures apart from the picture.
      const nearText = afterText || (cell < last && isText(cell + 1));
      const figure = isFigure(cell);
      const nearFigure =
        (cell > start && isFigure(cell - 1)) ||
        (cell < last && isFigure(cell + 1)) ||
        (start > 0 && isFigure(cell - columns)) ||
        (last + 1 < glyph.length && isFigure(cell + columns));
      afterText = isText(cell);
      if (glyph[cell] !== PIXELS) glyph[cell] = standIn(glyph[cell]);
      else if (marks?.at(cell) === DIAGRAM) glyph[cell] = diagram(fg[cell], bg[cell]).charCodeAt(0);
      else if (nearText || (nearFigure && !figure)) glyph[cell] = SPACE;
      else if (figure) glyph[cell] = HEAVY.charCodeAt(Math.min(Math.floor(light / (3 * STEP)), HEAVY.length - 1));
      else glyph[cell] = shape(bg[cell], tone(bg[cell]) - tone(fg[cell]), light, Math.min(left, right)).charCodeAt(0);
      left = light;
      light = right;
    }
  }
  fg.fill(0xffffff);
  bg.fill(0);
}
