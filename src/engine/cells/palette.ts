import { blue, type Color, green, luma, red } from '../world/color.ts';
import { clamp } from '../world/math.ts';

/** A colour of the terminal's palette, packed as 0xNNRRGGBB: its number, then how it looks. */
export type Ink = number;

export const inkNumber = (ink: Ink): number => ink >>> 24;

/** Themes change the first sixteen; these are xterm's. */
const THEMED: readonly Color[] = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
  0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/** After the themed colours come a 6×6×6 cube (16 to 231) and 24 greys, the same in every terminal. */
export function ink(number: number): Ink {
  const level = (step: number): number => (step < 1 ? 0 : 55 + 40 * Math.floor(step));
  const n = number - 16;
  const cube = (level(n / 36) << 16) | (level((n / 6) % 6) << 8) | level(n % 6);
  return (number << 24) | (number < 16 ? THEMED[number] : number < 232 ? cube : (8 + 10 * (number - 232)) * 0x010101);
}

/** ░: a quarter of the foreground, stippled over the background. ▓ adds nothing, and xterm gets ▒'s colours wrong. */
export const SHADE = 0x2591;
export const SHADE_SHARE = 0.25;

/** The inks worth trying for a colour: all sixteen, or the corners of its cell of the cube and the greys near it. */
export function inksAround(color: Color, colors: '256' | '16'): Ink[] {
  if (colors === '16') return THEMED.map((_, number) => ink(number));
  const below = (channel: number): number => clamp(Math.floor((channel - 55) / 40), 0, 4);
  const corner = 16 + 36 * below(red(color)) + 6 * below(green(color)) + below(blue(color));
  const grey = 232 + clamp(Math.round((luma(color) - 8) / 10), 2, 21);
  return [...[0, 1, 6, 7, 36, 37, 42, 43].map((n) => corner + n), ...[-2, -1, 0, 1, 2].map((n) => grey + n)].map(ink);
}
