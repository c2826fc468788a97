// A map's ambient light, sky and fog, as data.

import type { Color } from './color.ts';
import type { Image } from './texture.ts';

/** Light that comes from no lamp: `color × clamp(1 − distance / radius, minimum, 1)`. What is unset has a default. */
export interface Light {
  readonly radius?: number;
  readonly minimum?: number;
  readonly color?: Color;
}

export interface Sky {
  readonly zenith: Color;
  /** Also the colour of the haze. */
  readonly horizon: Color;
  /** How strongly each of these shows, from 0 to 1. Unless set, there are clouds and no stars or image. */
  readonly clouds?: number;
  readonly stars?: number;
  readonly image?: number;
  readonly sun?: Sun;
}

/** `angle` is its direction, `height` is above the horizon, and `size` is its width, all in degrees. */
export interface Sun {
  readonly angle: number;
  readonly height: number;
  readonly size: number;
  readonly color: Color;
  readonly glow: Color;
}

/** A panorama that goes round the sky `repeat` times. `horizon` is a share of its height, from the top. */
export interface SkyImage {
  readonly image: Image;
  readonly seeThrough: boolean;
  readonly repeat: number;
  readonly horizon: number;
}

/** `density` is 1 over the distance, in cells, at which it hides everything. */
export interface Fog {
  readonly color: Color;
  readonly density: number;
}

/** A change from one value to another, between two ticks. */
export interface Fade<T> {
  readonly from: T;
  readonly to: T;
  readonly start: number;
  readonly end: number;
}
