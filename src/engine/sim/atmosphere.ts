// The sky, the ambient light and the fog: as the map has them, or as actions have changed them. A change is kept as a
// fade from one value to another, so what it looks like at any tick follows from the state alone.

import { type Color, mix } from '../world/color.ts';
import { clamp, turnTo } from '../world/math.ts';
import type { Fade, Fog, Light, Sky, Sun } from '../world/weather.ts';
import type { Simulation } from './game.ts';
import { ambientLight } from './lights.ts';
import type { PlayerState } from './player.ts';

/** A sun this many degrees high, or lower, gives no glow. A sun that appears rises from here. */
export const SUN_DOWN = -12;

/** What a map with no sky shows through a gap in its roof. */
export const NO_SKY: Sky = { zenith: 0, horizon: 0, clouds: 0 };
export const NO_FOG: Fog = { color: 0, density: 0 };

const between = (from: number, to: number, share: number): number => from + (to - from) * share;

const smoothstep = (share: number): number => (share >= 1 ? 1 : share * share * (3 - 2 * share));

/** How much of what is `distance` cells away the fog hides: half at half its distance, and all at its distance. */
export const fogShare = (density: number, distance: number): number => smoothstep(distance * density);

function valueNow<T>(fade: Fade<T>, ticks: number, blend: (from: T, to: T, share: number) => T): T {
  if (ticks >= fade.end) return fade.to;
  return blend(fade.from, fade.to, clamp((ticks - fade.start) / (fade.end - fade.start), 0, 1));
}

function blendSuns(from: Sun | undefined, to: Sun | undefined, share: number): Sun | undefined {
  const either = from ?? to;
  if (!either) return undefined;
  const [a, b] = [from, to].map((sun) => sun ?? { ...either, height: SUN_DOWN - either.size / 2 });
  return {
    angle: a.angle + turnTo(a.angle, b.angle) * share,
    height: between(a.height, b.height, share),
    size: between(a.size, b.size, share),
    color: mix(a.color, b.color, share),
    glow: mix(a.glow, b.glow, share),
  };
}

const blendSkies = (from: Sky, to: Sky, share: number): Sky => ({
  zenith: mix(from.zenith, to.zenith, share),
  horizon: mix(from.horizon, to.horizon, share),
  clouds: between(from.clouds ?? 1, to.clouds ?? 1, share),
  stars: between(from.stars ?? 0, to.stars ?? 0, share),
  image: between(from.image ?? 0, to.image ?? 0, share),
  sun: blendSuns(from.sun, to.sun, share),
});

const blendLights = (from: Required<Light>, to: Required<Light>, share: number): Required<Light> => ({
  radius: 1 / between(1 / from.radius, 1 / to.radius, share),
  minimum: between(from.minimum, to.minimum, share),
  color: mix(from.color, to.color, share),
});

function blendFogs(from: Fog, to: Fog, share: number): Fog {
  // Clear air has no colour to blend with.
  const color: Color = mix((from.density ? from : to).color, (to.density ? to : from).color, share);
  return { color, density: between(from.density, to.density, share) };
}

export const skyOf = ({ fades, map, ticks }: Simulation): Sky | undefined =>
  fades?.sky ? valueNow(fades.sky, ticks, blendSkies) : map.sky;

export const fogOf = ({ fades, map, ticks }: Simulation): Fog =>
  fades?.fog ? valueNow(fades.fog, ticks, blendFogs) : (map.fog ?? NO_FOG);

/** The ambient light of the map, or as one player sees it. `defaults` is as for `ambientLight`. */
export function ambientOf(
  { fades, map, ticks }: Simulation,
  viewer?: Pick<PlayerState, 'ownLight'>,
  defaults?: Parameters<typeof ambientLight>[1],
): Required<Light> {
  const fade = viewer?.ownLight ?? fades?.light;
  return fade ? valueNow(fade, ticks, blendLights) : ambientLight(map, defaults);
}

export function isFading({ fades, players, ticks }: Simulation): boolean {
  for (const { ownLight } of players) if (ownLight && ticks <= ownLight.end) return true;
  return fades !== undefined && Object.values(fades).some(({ end }) => ticks <= end);
}
