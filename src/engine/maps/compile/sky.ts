import type { MapData } from '../../sim/map.ts';
import { blue, type Color, green, red, rgb } from '../../world/color.ts';
import type { Image } from '../../world/texture.ts';
import type { MapSettings } from '../schema/description.ts';
import type { Pictures } from './pictures.ts';

function meanOfRow({ width, texels }: Image, row: number): Color {
  const strip = texels.subarray(row * width, (row + 1) * width);
  const [r, g, b] = [red, green, blue].map((channel) => strip.reduce((sum, texel) => sum + channel(texel), 0) / width);
  return rgb(r, g, b);
}

/** Reads a sky's image. An opaque one gives the colours that the author left out, so that the haze matches it. */
export function compileSky(
  { sky, skyImage: plan }: MapSettings,
  pictures: Pictures,
): Pick<MapData, 'sky' | 'skyImage'> {
  const image = plan && pictures.wholeImage(plan.file);
  if (!sky || !plan || !image) return { sky };
  const seeThrough = image.texels.includes(0);
  const rows = { zenith: 0, horizon: Math.max(Math.ceil(plan.horizon * image.height) - 1, 0) };
  const taken = (seeThrough ? [] : plan.takes).map((key) => [key, meanOfRow(image, rows[key])]);
  return {
    sky: { ...sky, ...Object.fromEntries(taken) },
    skyImage: { image, seeThrough, repeat: plan.repeat, horizon: plan.horizon },
  };
}
