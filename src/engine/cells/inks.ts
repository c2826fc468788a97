import { blue, type Color, green, luma, red, rgb, scale } from '../world/color.ts';
import { length } from '../world/math.ts';
import { PIXELS } from './cells.ts';
import { type Ink, inksAround } from './palette.ts';

/** A glyph that reads as an even tint, and the share of its cell that it covers. */
export type Stipple = readonly [glyph: number, share: number];

/** The closest that a palette comes to one colour, as half a cell and as a whole one, and the error of each. */
interface InkMatch {
  /** Its lightness, 0 to 255. */
  readonly light: number;
  /** As half a cell: one ink. */
  readonly ink: Ink;
  readonly inkError: number;
  /** As a whole cell: a stipple of one ink over another, or `PIXELS` and that one ink twice. */
  readonly glyph: number;
  readonly fg: Ink;
  readonly bg: Ink;
  readonly error: number;
}

/** What each palette multiplies a colour by, to make the most of the few tones that it has. */
const TONE = {
  // It has few dark colours, so darks are raised a share of the way to their square root.
  '256': (color: Color): number => 0.7 + 0.3 / Math.sqrt(Math.max(red(color), green(color), blue(color), 1) / 255),
  // Nearly all of a scene is nearest to its one grey, so tones are spread away from a middle luma of 70.
  '16': (color: Color): number => Math.max(1 + (0.45 * (luma(color) - 70)) / (luma(color) + 1), 0.5),
};
/** Chroma is multiplied, or muted colours would all come out grey. */
const VIVIDNESS = { '256': 1.15, '16': 1.55 };
const EARTHY_VIVIDNESS = 0.85;
/** Weights relative to an error in lightness. A wrong hue is noticed more than a wrong saturation. */
const HUE_WEIGHT = 2;
const CHROMA_WEIGHT = 0.5;
/** The share of the contrast between a stipple's inks that counts as error, since its dots can be seen. */
const GRAIN = 0.012;

/**
 * The sixteen colours have no orange or brown, so lava, torchlit brick and red cloth would all come out red. This moves
 * fiery oranges toward yellow, leaves earthy ones muted, and brightens a dark crimson to the palette's red. Returns a
 * colour, and the vividness to match it with.
 */
function spreadReds(color: Color): [Color, number] {
  const [r, g, b] = [red(color), green(color), blue(color)];
  const isCrimson = r > 60 && g < 0.4 * r && b > g && b < 0.6 * r;
  if (isCrimson) return [scale(color, Math.max(140 / r, 1)), VIVIDNESS['16']];
  const isOrange = g > b + 0.04 * r && g > 0.33 * r && g < 0.62 * r;
  if (!isOrange) return [color, VIVIDNESS['16']];
  const isFiery = r > 160 && b < 0.22 * r;
  return isFiery ? [rgb(r, 1.6 * g, b), VIVIDNESS['16']] : [color, EARTHY_VIVIDNESS];
}

/** A colour as lightness, and a point (x, y) whose direction is the hue and whose length is the chroma. */
interface Appearance {
  readonly light: number;
  readonly x: number;
  readonly y: number;
  readonly chroma: number;
}

function appearance(color: Color, vividness = 1): Appearance {
  const x = vividness * (red(color) - (green(color) + blue(color)) / 2);
  const y = vividness * 0.87 * (green(color) - blue(color));
  return { light: 0.33 * red(color) + 0.52 * green(color) + 0.15 * blue(color), x, y, chroma: length(x, y) };
}

/** The squared distance from a colour to a mix of two, split into lightness, chroma and hue as CIE94 does it. */
function mismatch(wanted: Appearance, base: Appearance, tint = base, share = 0): number {
  const light = base.light + (tint.light - base.light) * share - wanted.light;
  const x = base.x + (tint.x - base.x) * share;
  const y = base.y + (tint.y - base.y) * share;
  const chroma = length(x, y);
  const excess = chroma - wanted.chroma;
  const hueSquared = 2 * (chroma * wanted.chroma - x * wanted.x - y * wanted.y);
  return light * light + CHROMA_WEIGHT * excess * excess + HUE_WEIGHT * hueSquared;
}

/** Finds what a palette has for each colour. A match depends on the colour alone, so nothing crawls as the view moves. */
export class InkTable {
  private readonly colors: '256' | '16';
  private readonly stipples: readonly Stipple[];
  /** By five bits of each channel, filled as colours turn up. */
  private readonly matches = new Array<InkMatch | undefined>(1 << 15);

  constructor(colors: '256' | '16', stipples: readonly Stipple[]) {
    this.colors = colors;
    this.stipples = stipples;
  }

  match(color: Color): InkMatch {
    const key = ((color >> 9) & 0x7c00) | ((color >> 6) & 0x3e0) | ((color >> 3) & 0x1f);
    // Repeating the high bits in place of the low ones keeps black and white as they are.
    this.matches[key] ??= this.search((color & 0xf8f8f8) | ((color >> 5) & 0x070707));
    return this.matches[key];
  }

  private search(color: Color): InkMatch {
    const [shifted, vividness] = this.colors === '16' ? spreadReds(color) : [color, VIVIDNESS[this.colors]];
    const toned = scale(shifted, TONE[this.colors](shifted));
    const wanted = appearance(toned, vividness);
    const inks = inksAround(toned, this.colors);
    const looks = inks.map((ink) => appearance(ink));
    const errors = looks.map((look) => mismatch(wanted, look));
    const inkError = Math.min(...errors);
    const ink = inks[errors.indexOf(inkError)];
    const { light } = wanted;
    let best: InkMatch = { light, ink, inkError, glyph: PIXELS, fg: ink, bg: ink, error: inkError };
    for (const [glyph, share] of this.stipples) {
      for (let b = 0; b < inks.length; b++) {
        // The background fills most of the cell, so it has to be one of the better inks.
        if (errors[b] > 4 * inkError) continue;
        for (let f = 0; f < inks.length; f++) {
          const miss = mismatch(wanted, looks[b], looks[f], share);
          if (f === b || miss >= best.error) continue;
          const error = miss + GRAIN * mismatch(looks[f], looks[b]);
          if (error < best.error) best = { light, ink, inkError, glyph, fg: inks[f], bg: inks[b], error };
        }
      }
    }
    return best;
  }
}
