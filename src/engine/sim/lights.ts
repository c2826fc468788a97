import { CHUNK } from '../world/chunk.ts';
import { blue, green, red } from '../world/color.ts';
import { length } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { Regions } from '../world/regions.ts';
import type { Light } from '../world/weather.ts';
import type { World } from '../world/world.ts';
import type { Simulation, Watcher } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { MAX_LIGHT_RADIUS } from './kinds.ts';
import { brightness, castGlow, dependsOn, type Glow, TICKS_PER_FLICKER } from './lamp.ts';
import type { MapData } from './map.ts';
import type { Lamp } from './things.ts';

/** The light of a map that does not set its own. */
const INDOORS = { radius: 20, minimum: 0.4 };
const OUTDOORS = { radius: Infinity, minimum: 1 };

/** A map's light from no lamp, with the defaults filled in. */
export function ambientLight({ light, sky }: MapData, defaults = sky ? OUTDOORS : INDOORS): Required<Light> {
  const { radius = defaults.radius, minimum = defaults.minimum, color = 0xffffff } = light;
  return { radius, minimum, color };
}

/** A light map covers only 4×4 cells, so that drawing one room does not compute the lamps of the next. */
const BITS = 2;
const CELLS = 1 << BITS;
/** Block corners along each side of a light map. */
const SIDE = CELLS + 1;
/** Red, green, blue, and how much of the light flickers. */
const CHANNELS = 4;
const ROW = SIDE * CHANNELS;
const LAYER = SIDE * ROW;
/** A light map with more lamps than this does not flicker: so many flames average out, and are slow to add up. */
const MAX_FLICKERING = 128;

/** The light of all lamps on the block corners of one region: layer by layer, row by row, `CHANNELS` each. */
interface LightMap {
  readonly left: number;
  readonly top: number;
  readonly bottom: number;
  readonly layers: number;
  readonly lamps: readonly Lamp[];
  readonly glows: readonly Glow[];
  readonly flickers: boolean;
  readonly light: Float32Array;
  /** The step of the flicker that `light` is for. */
  step: number;
}

/**
 * The cache of a game's lamplight. Light is computed when it is first drawn, and again only where it changes. It always
 * equals what a new cache would compute, so a frame does not depend on which frames were drawn before it.
 */
export class Lights implements Watcher {
  /** The result of `sample`; 1 shows a surface in its own colour. */
  red = 0.5;
  green = 0.5;
  blue = 0.5;
  /** Whether any sample since `begin` was of flickering light. */
  flickered = false;
  private step = 0;
  private trimmedAt = 0;
  private readonly glows = new Map<Lamp, Glow>();
  private readonly world: World;
  private readonly lamps: Regions<Lamp[]>;
  private readonly maps: Regions<LightMap>;

  constructor({ world, entities }: Simulation) {
    this.world = world;
    this.lamps = new Regions(world.width, world.height, () => []);
    this.maps = new Regions(world.width, world.height, (left, top) => this.makeMap(left, top), BITS);
    const lamps = entities.flatMap(({ lamp }) => lamp ?? []).sort((a, b) => a.order - b.order);
    for (const lamp of lamps) this.lamps.get(lamp.x, lamp.y).push(lamp);
  }

  lampChanged(before: Lamp | undefined, after: Lamp | undefined): void {
    if (before) {
      const lamps = this.lamps.get(before.x, before.y);
      lamps.splice(lamps.indexOf(before), 1);
      this.invalidate(before);
    }
    if (after) {
      this.lamps.get(after.x, after.y).push(after);
      this.invalidate(after);
    }
  }

  cellChanged(x: number, y: number): void {
    this.lamps.around(x, y, MAX_LIGHT_RADIUS + 1, (lamps) => {
      for (const lamp of lamps) {
        const glow = this.glows.get(lamp);
        if (glow && dependsOn(glow, x, y)) this.invalidate(lamp);
      }
    });
  }

  /** Begins a frame. Once a second, it frees the light maps that no player could see. */
  begin({ ticks, players, map }: Simulation, clock: number): void {
    this.step = Math.floor(clock / TICKS_PER_FLICKER);
    this.flickered = false;
    if (ticks < this.trimmedAt + TICKS_PER_SECOND) return;
    this.trimmedAt = ticks;
    this.maps.keepNear(players, map.sight + 2 * CHUNK);
  }

  /**
   * Finds the light at a point in, or on the edge of, the cell (cellX, cellY), from the corners round it.
   * Returns false where no lamp is near.
   */
  sample(cellX: number, cellY: number, point: Point): boolean {
    const level = Math.floor(point.z) | 0;
    const lit = this.sampleLevel(cellX, cellY, level, point);
    return point.z > level ? this.addLevelAbove(cellX, cellY, level, point) || lit : lit;
  }

  /** The strongest channel of `sample`, without flicker. It depends on the game alone, and does not disturb a frame. */
  steadyStrength(cellX: number, cellY: number, point: Point): number {
    const { step, flickered } = this;
    this.step = 0;
    this.sample(cellX, cellY, point);
    this.step = step;
    this.flickered = flickered;
    return Math.max(this.red, this.green, this.blue);
  }

  /** Interpolates between the cell's four corners at one level, weighted by how near the point is to that level. */
  private sampleLevel(cellX: number, cellY: number, level: number, point: Point): boolean {
    const x = cellX | 0;
    const y = cellY | 0;
    const map = this.maps.get(x, y);
    if (map.step !== this.step) this.sum(map);
    const layer = (level - map.bottom) | 0;
    if (layer < 0 || layer >= map.layers) {
      this.red = this.green = this.blue = 0;
      return false;
    }
    const { light } = map;
    const east = point.x - x;
    const south = point.y - y;
    // The north-west, north-east, south-west and south-east corners, and the weight of each.
    // The masks tell V8 that no sum can overflow. There are fewer than 256 layers.
    const nw = (layer & 255) * LAYER + (y & (CELLS - 1)) * ROW + (x & (CELLS - 1)) * CHANNELS;
    const ne = nw + CHANNELS;
    const sw = nw + ROW;
    const se = sw + CHANNELS;
    const weight = 1 - Math.abs(point.z - level);
    const ofSe = east * south * weight;
    const ofSw = south * weight - ofSe;
    const ofNe = east * weight - ofSe;
    const ofNw = weight - ofNe - ofSw - ofSe;
    this.red = light[nw] * ofNw + light[ne] * ofNe + light[sw] * ofSw + light[se] * ofSe;
    this.green = light[nw + 1] * ofNw + light[ne + 1] * ofNe + light[sw + 1] * ofSw + light[se + 1] * ofSe;
    this.blue = light[nw + 2] * ofNw + light[ne + 2] * ofNe + light[sw + 2] * ofSw + light[se + 2] * ofSe;
    if (this.flickered === false) {
      this.flickered = light[nw + 3] * ofNw + light[ne + 3] * ofNe + light[sw + 3] * ofSw + light[se + 3] * ofSe > 1e-6;
    }
    return true;
  }

  private addLevelAbove(cellX: number, cellY: number, level: number, point: Point): boolean {
    const { red, green, blue } = this;
    const lit = this.sampleLevel(cellX, cellY, level + 1, point);
    this.red += red;
    this.green += green;
    this.blue += blue;
    return lit;
  }

  /** Drops a lamp's cached glow, and the light maps that it is a part of. */
  private invalidate(lamp: Lamp): void {
    this.glows.delete(lamp);
    this.maps.around(lamp.x, lamp.y, lamp.radius + 1, (_, left, top) => this.maps.forget(left, top));
  }

  /** The lamps whose light may come within `margin` cells of a point, on both axes. */
  private reaching(x: number, y: number, margin: number): Lamp[] {
    const reaching: Lamp[] = [];
    this.lamps.around(x, y, margin + MAX_LIGHT_RADIUS, (lamps) => {
      for (const lamp of lamps) {
        const gap = length(Math.max(Math.abs(lamp.x - x) - margin, 0), Math.max(Math.abs(lamp.y - y) - margin, 0));
        if (gap < lamp.radius) reaching.push(lamp);
      }
    });
    return reaching;
  }

  private glowOf(lamp: Lamp): Glow {
    const glow = this.glows.get(lamp) ?? castGlow(this.world, lamp);
    this.glows.set(lamp, glow);
    return glow;
  }

  private makeMap(left: number, top: number): LightMap {
    const lamps = this.reaching(left + CELLS / 2, top + CELLS / 2, CELLS / 2);
    const glows = lamps.map((lamp) => this.glowOf(lamp));
    const bottom = glows.reduce((lowest, glow) => Math.min(lowest, glow.bottom), glows[0]?.bottom ?? 0);
    const layers = glows.reduce((most, glow) => Math.max(most, glow.bottom + glow.layers - bottom), 0);
    const flickers = lamps.length <= MAX_FLICKERING && lamps.some((lamp) => lamp.flickers);
    return { left, top, bottom, layers, lamps, glows, flickers, light: new Float32Array(layers * LAYER), step: -1 };
  }

  /** Adds up the lamps' glows, each at its brightness of the moment. */
  private sum(map: LightMap): void {
    const { light } = map;
    const steady = map.step >= 0 && !map.flickers;
    map.step = this.step;
    if (steady) return;
    light.fill(0);
    for (let i = 0; i < map.lamps.length; i++) {
      addGlow(map, map.lamps[i], map.glows[i], brightness(map.lamps[i], map.flickers ? this.step : 0));
    }
  }
}

function addGlow(map: LightMap, lamp: Lamp, { left, top, bottom, side, layers, strength }: Glow, power: number): void {
  const { light } = map;
  const r = red(lamp.color) * (power / 255);
  const g = green(lamp.color) * (power / 255);
  const b = blue(lamp.color) * (power / 255);
  const flickering = lamp.flickers && map.flickers ? 1 : 0;
  const west = Math.max(left, map.left);
  const east = Math.min(left + side, map.left + SIDE);
  const north = Math.max(top, map.top);
  const south = Math.min(top + side, map.top + SIDE);
  for (let layer = 0; layer < layers; layer++) {
    for (let y = north; y < south; y++) {
      let source = (layer * side + y - top) * side + west - left;
      let target = (layer + bottom - map.bottom) * LAYER + (y - map.top) * ROW + (west - map.left) * CHANNELS;
      for (let x = west; x < east; x++, source++, target += CHANNELS) {
        const amount = strength[source];
        light[target] += r * amount;
        light[target + 1] += g * amount;
        light[target + 2] += b * amount;
        light[target + 3] += flickering * amount;
      }
    }
  }
}

/** A game's light cache, which all its renderers share. It is not part of the game's state. */
export function lightsOf(game: Simulation): Lights {
  const known = game.watchers.find((watcher) => watcher instanceof Lights);
  if (known) return known;
  const lights = new Lights(game);
  game.watchers.push(lights);
  return lights;
}
