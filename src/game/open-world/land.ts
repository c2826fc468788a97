import { hash, math } from 'raycast-term/core';
import { lerp, type Noise, smoothstep, valueNoise } from '../generate/noise.ts';
import type { Ground } from './blocks.ts';

const { clamp, cos, length, sin } = math;

/** The side of the open world, in cells. */
export const SIDE = 1600;
/** The lowest dry ground. Water lies a quarter below it. */
export const SHORE = 8;
/** How far the valleys in a mountain range rise above the lowlands. */
const HIGHLANDS = 70;
/** Each square of this side has at most one site. */
export const SITE_SPACING = 64;
/** A site is level this far from its middle, and has eased back into the land at `SITE_REACH`. */
export const SITE_RADIUS = 8;
const SITE_REACH = 22;

export interface LandPoint {
  readonly x: number;
  readonly y: number;
}

/** Level ground for a ruin, at height `z`. */
export interface RuinSite extends LandPoint {
  readonly z: number;
}

export const distance = (x: number, y: number, to: LandPoint): number => length(x - to.x, y - to.y);

/**
 * The shape of the open world. Noise alone might start a player in the sea or against a cliff, so the middle of
 * the world is composed: a hillside, a lake below it, a site on the far shore and a peak behind.
 */
export class Land {
  readonly seed: number;
  readonly start: LandPoint;
  /** The way the player faces at the start, in degrees. */
  readonly heading: number;
  private readonly lake: LandPoint;
  private readonly peak: LandPoint;
  private readonly groves: readonly LandPoint[];
  private readonly sites = new Map<number, RuinSite | undefined>();
  private readonly noise: Readonly<Record<string, Noise>>;

  constructor(seed: number) {
    this.seed = seed;
    this.noise = {
      woods: valueNoise(seed, 1, 40),
      basins: valueNoise(seed, 2, 130),
      hills: valueNoise(seed, 3, 42),
      bumps: valueNoise(seed, 4, 13),
      ranges: valueNoise(seed, 5, 230),
      ridges: valueNoise(seed, 6, 84),
      crags: valueNoise(seed, 7, 9),
      patches: valueNoise(seed, 8, 7),
    };
    // Never far from east, so that the faces in view are the sunlit ones.
    this.heading = Math.round(295 + 60 * hash(seed, 9));
    const side = hash(seed, 10) < 0.5 ? -1 : 1;
    const fromSite = (ahead: number, aside: number): LandPoint => ({
      x: Math.round(SIDE / 2 + ahead * cos(this.heading) - side * aside * sin(this.heading)),
      y: Math.round(SIDE / 2 + ahead * sin(this.heading) + side * aside * cos(this.heading)),
    });
    this.start = fromSite(-29, 6);
    this.lake = fromSite(-10, 11);
    this.peak = fromSite(20, 20);
    this.groves = [fromSite(11, -10), fromSite(-3, 29)];
  }

  /** The height of the ground, in whole quarters of a level. Below `SHORE` it is under water. */
  height(x: number, y: number): number {
    const site = this.site(x, y);
    const height = this.relief(x, y);
    // Near its site the land may differ from it by no more than a slope that can be walked.
    const leeway = site ? Math.max(distance(x, y, site) - SITE_RADIUS, 0) : 0;
    const limit =
      leeway < SITE_REACH - SITE_RADIUS ? leeway / 4 / (1 - smoothstep(4, SITE_REACH - SITE_RADIUS, leeway)) : Infinity;
    return Math.floor(4 * (site ? clamp(height, site.z - limit, site.z + limit) : height)) / 4;
  }

  /** What covers dry ground of that height, on a slope of that many levels a cell. */
  cover(x: number, y: number, height: number, slope: number): Ground {
    const patch = this.noise.patches(x, y);
    if (height < SHORE + 0.2 + 0.4 * patch) return 'sand';
    const belowSnow = this.snowLine(x, y) + 3 * patch - height;
    if (belowSnow < 0 && slope < 2) return 'snow';
    if (belowSnow < 4 + 4 * slope || slope > 1.1) return 'rock';
    if (slope > 0.65) return 'bank';
    const woods = this.woods(x, y) + 0.2 * patch;
    return woods > 0.7 ? 'turf' : woods < 0.5 && patch > 0.55 ? 'meadow' : 'grass';
  }

  /** It rises with the highlands, so that there are green valleys and white peaks at every height. */
  snowLine(x: number, y: number): number {
    const home = smoothstep(20, 70, distance(x, y, this.peak));
    return SHORE + lerp(10.5, 24, home) + 0.85 * HIGHLANDS * this.range(x, y);
  }

  /** How thickly trees grow, 0 to 1. Groves frame the first view, and none hides its peak. */
  woods(x: number, y: number): number {
    const grove = Math.min(distance(x, y, this.groves[0]), distance(x, y, this.groves[1]));
    const wild = this.noise.woods(x, y) * smoothstep(14, 30, distance(x, y, this.lake));
    return Math.max(wild, 1 - smoothstep(5, 14, grove));
  }

  /** The site in the square that holds a cell. */
  site(x: number, y: number): RuinSite | undefined {
    const column = Math.floor(x / SITE_SPACING);
    const row = Math.floor(y / SITE_SPACING);
    const key = row * SIDE + column;
    if (!this.sites.has(key)) this.sites.set(key, this.findSite(column, row));
    return this.sites.get(key);
  }

  private findSite(column: number, row: number): RuinSite | undefined {
    const middle = Math.floor(SIDE / 2 / SITE_SPACING);
    if (column === middle && row === middle) return { x: SIDE / 2, y: SIDE / 2, z: SHORE + 1 };
    const [x, y] = [column, row].map(
      (index, axis) =>
        index * SITE_SPACING +
        SITE_REACH +
        Math.floor(hash(this.seed, 11 + axis, column, row) * (SITE_SPACING - 2 * SITE_REACH)),
    );
    const z = Math.round(this.relief(x, y));
    const rise = (dx: number, dy: number): number => Math.abs(this.relief(x + dx, y + dy) - z);
    const isGentle = Math.max(rise(12, 0), rise(-12, 0), rise(0, 12), rise(0, -12)) < 6;
    const isApart = distance(x, y, this.lake) > 60;
    return z >= SHORE - 2 && isGentle && isApart ? { x, y, z: Math.max(z, SHORE + 1) } : undefined;
  }

  /** 0 in the lowlands, rising to 1 in the heart of a mountain range. */
  private range(x: number, y: number): number {
    return smoothstep(0.45, 1, this.noise.ranges(x, y)) * smoothstep(40, 150, distance(x, y, this.lake));
  }

  private relief(x: number, y: number): number {
    const { basins, hills, bumps, ridges, crags } = this.noise;
    const fromLake = distance(x, y, this.lake);
    const rolling = 14 * basins(x, y) + 12 * hills(x, y) - 9.5;
    const bowl = Math.min(0.25 * (fromLake - 10), 3);
    const lowland = SHORE + lerp(bowl, rolling, smoothstep(20, 60, fromLake)) + 0.9 * (bumps(x, y) - 0.5);

    const range = this.range(x, y);
    const peak = Math.max(1 - distance(x, y, this.peak) / 25, 0);
    if (range + peak === 0) return lowland;
    // Folding noise about its middle turns smooth hills into sharp ridges.
    const ridge = 1 - Math.abs(2 * ridges(x, y) - 1);
    const summits =
      34 * Math.min(3 * range, 1) * ridge * ridge * (0.15 + 1.3 * hills(x, y)) + 15 * peak * Math.sqrt(peak);
    return lowland + HIGHLANDS * range + summits + Math.min(summits / 2, 4) * (crags(x, y) - 0.4);
  }
}
