/** A colour packed as 0xRRGGBB. */
export type Color = number;

export const red = (color: Color): number => (color >> 16) & 255;
export const green = (color: Color): number => (color >> 8) & 255;
export const blue = (color: Color): number => color & 255;

/** Packs three channels, each rounded and capped at 255. */
export function rgb(r: number, g: number, b: number): Color {
  return (Math.min(r + 0.5, 255) << 16) | (Math.min(g + 0.5, 255) << 8) | Math.min(b + 0.5, 255);
}

export function scale(color: Color, factor: number): Color {
  return rgb(red(color) * factor, green(color) * factor, blue(color) * factor);
}

/** Blends two colours: `from` at a fraction of 0, and `to` at 1. */
export function mix(from: Color, to: Color, fraction: number): Color {
  return rgb(
    red(from) + (red(to) - red(from)) * fraction,
    green(from) + (green(to) - green(from)) * fraction,
    blue(from) + (blue(to) - blue(from)) * fraction,
  );
}

/** Perceived brightness, 0 to 255, with the Rec. 601 weights. */
export function luma(color: Color): number {
  return (red(color) * 77 + green(color) * 150 + blue(color) * 29) >> 8;
}
