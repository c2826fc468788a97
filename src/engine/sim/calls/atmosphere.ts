// Changes to the sky, the ambient light and the fog. Each fades, over some ticks, from whatever shows at the moment.

import type { Fade, Fog, Light, Sky } from '../../world/weather.ts';
import { ambientOf, fogOf, NO_SKY, skyOf } from '../atmosphere.ts';
import type { Simulation } from '../game.ts';
import type { PlayerState } from '../player.ts';
import type { Fades } from '../state.ts';
import { markChanged, set, writable } from './change.ts';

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
function lightFade(game: Simulation, light: Light, ticks: number, player?: PlayerState): Fade<Required<Light>> {
  const now = ambientOf(game, player);
  const from = { ...now, radius: Math.min(now.radius, MAX_RADIUS) };
  const to = { ...((player?.ownLight ?? game.fades?.light)?.to ?? from), ...light };
  return { from, to, start: game.ticks, end: game.ticks + ticks };
}

/** Changes the light that one player sees. */
export function changeOwnLight(game: Simulation, player: PlayerState, light: Light, ticks: number): void {
  set(game, player, 'ownLight', lightFade(game, light, ticks, player));
}

/** Changes the light for everyone. */
export function changeLight(game: Simulation, light: Light, ticks: number): void {
  for (const player of game.players) if (player.ownLight) changeOwnLight(game, player, light, ticks);
  const { from, to } = lightFade(game, light, ticks);
  addFade(game, 'light', from, to, ticks);
}

export const changeFog = (game: Simulation, fog: Fog, ticks: number): void =>
  addFade(game, 'fog', fogOf(game), fog, ticks);
