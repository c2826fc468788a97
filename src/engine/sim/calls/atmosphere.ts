// Changes to the sky, the ambient light and the fog. Each fades, over some ticks, from whatever shows at the moment.

import type { Fog, Light, Sky } from '../../world/weather.ts';
import { ambientOf, fogOf, NO_SKY, skyOf } from '../atmosphere.ts';
import type { Simulation } from '../game.ts';
import type { Fades } from '../state.ts';
import { markChanged, writable } from './change.ts';

/** Stands in for an endless radius, which JSON cannot hold. */
const MAX_RADIUS = 1e6;

function addFade<T>(game: Simulation, name: keyof Fades, from: T, to: T, ticks: number): void {
  writable(game).fades = { ...game.fades, [name]: { from, to, start: game.ticks, end: game.ticks + ticks } };
  markChanged(game);
}

/** An opaque sky image would hide the new sky, so it fades out. One with clear parts, such as a skyline, stays. */
export function changeSky(game: Simulation, sky: Sky, ticks: number): void {
  const image = game.map.skyImage?.seeThrough ? 1 : 0;
  addFade(game, 'sky', skyOf(game) ?? NO_SKY, { ...sky, image }, ticks);
}

/** What `light` leaves out stays as it is, or goes on to where an earlier change was taking it. */
export function changeLight(game: Simulation, light: Light, ticks: number): void {
  const now = ambientOf(game);
  const from = { ...now, radius: Math.min(now.radius, MAX_RADIUS) };
  addFade(game, 'light', from, { ...(game.fades?.light?.to ?? from), ...light }, ticks);
}

export const changeFog = (game: Simulation, fog: Fog, ticks: number): void =>
  addFade(game, 'fog', fogOf(game), fog, ticks);
