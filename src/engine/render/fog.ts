import { fogShare } from '../sim/atmosphere.ts';
import { mix } from '../world/color.ts';
import { length } from '../world/math.ts';
import type { Fog } from '../world/weather.ts';
import type { Camera } from './camera.ts';
import { EMPTY, type Framebuffer } from './framebuffer.ts';
import { FOGGED, withLight } from './surfaces.ts';

/** Under a sky, the fog ends this many cells above the eye. So it hides the horizon, and thins out overhead. */
const FOG_HEIGHT = 2.5;
/** In ASCII, nothing shows through more fog than this, and a surface in more than half as much has a faint character. */
const ASCII_HIDDEN = 0.92;

/** Fades each pixel into the fog's colour, by its distance along the ground. With no sky, the dark is all fog. */
export function addFog(frame: Framebuffer, camera: Camera, { color: fogColor, density }: Fog, hasSky: boolean): void {
  const { width, height, color, depth, surfaces } = frame;
  /** How much fog a row's ray passes through, given the depth of what it meets and its length for each unit of depth. */
  const shareAt = (row: number, met: number, stretch: number): number => {
    const rise = camera.horizon - row - 0.5;
    const far = met === EMPTY && hasSky && rise > 0 ? (FOG_HEIGHT * camera.focalY) / rise : met;
    return fogShare(density, far * stretch);
  };
  for (let x = 0, i = 0; x < width; x++) {
    const stretch = length(1, camera.sideways(x));
    for (let row = 0; row < height; row++, i++) {
      color[i] = mix(color[i], fogColor, shareAt(row, depth[i], stretch));
      if (surfaces === undefined) continue;
      const share = shareAt(row, surfaces.depth[i], stretch);
      if (share >= ASCII_HIDDEN) surfaces.tags[i] = withLight(surfaces.tags[i], 0) | FOGGED;
      else if (share >= ASCII_HIDDEN / 2 && surfaces.depth[i] < EMPTY) surfaces.tags[i] |= FOGGED;
    }
  }
  if (surfaces === undefined) return;
  const shown = surfaces.sprites.filter(({ left, width, depth }) => {
    return fogShare(density, depth * length(1, camera.sideways(left + width / 2))) < ASCII_HIDDEN;
  });
  surfaces.sprites.splice(0, Infinity, ...shown);
}
