import { cos, length, sin } from '../../world/math.ts';
import { hash } from '../../world/random.ts';
import type { Ground } from './blocks.ts';
import { lerp, smoothstep, valueNoise } from './noise.ts';

/** The side of the open world, in cells. */
export const SIDE = 1600;
/** The lowest dry ground. Water lies a quarter below it. */
export const SHORE = 8;
export const SNOW_LINE = 62;
/** Each square of this side has at most one site. */
export const SITE_SPACING = 64;
/** A site is level this far from its middle, and has eased back into the land at `SITE_REACH`. */
export const SITE_RADIUS = 8;
const SITE_REACH = 22;

export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** Level ground for a ruin, at height `z`. */
export interface Site extends Cell {
  readonly z: number;
}

type Noise = (x: number, y: number) => number;

/**
 * The shape of the open world. Noise alone might start a player in the sea or against a cliff, so the middle of
 * the world is composed: a hillside, a lake below it, a site on the far shore and a peak behind.
 */
export class Land {
  readonly seed: number;
  readonly start: Cell;
  readonly heading: number;
  /** How thickly trees grow, 0 to 1. */
  readonly woods: Noise;
  private readonly lake: Cell;
  private readonly peak: Cell;
  private readonly sites = new Map<number, Site | undefined>();
  private readonly noise: Record<'basins' | 'hills' | 'bumps' | 'ranges' | 'ridges' | 'crags' | 'patches', Noise>;

  constructor(seed: number) {
    this.seed = seed;
    this.woods = valueNoise(seed, 1, 40);
    this.noise = {
      basins: valueNoise(seed, 2, 130),
      hills: valueNoise(seed, 3, 42),
      bumps: valueNoise(seed, 4, 13),
      ranges: valueNoise(seed, 5, 230),
      ridges: valueNoise(seed, 6, 60),
      crags: valueNoise(seed, 7, 9),
      patches: valueNoise(seed, 8, 7),
    };
    // Never far from east, so that the faces in view are the sunlit ones.
    this.heading = Math.round(295 + 60 * hash(seed, 9));
    const side = hash(seed, 10) < 0.5 ? -1 : 1;
    const fromSite = (ahead: number, aside: number): Cell => ({
      x: Math.round(SIDE / 2 + ahead * cos(this.heading) - side * aside * sin(this.heading)),
      y: Math.round(SIDE / 2 + ahead * sin(this.heading) + side * aside * cos(this.heading)),
    });
    this.start = fromSite(-26, 8);
    this.lake = fromSite(-9, 11);
    this.peak = fromSite(30, 22);
  }

  /** The height of the ground, in whole quarters of a level. Below `SHORE` it is under water. */
  height(x: number, y: number): number {
    const site = this.site(x, y);
    const wild = site ? smoothstep(SITE_RADIUS, SITE_REACH, length(x - site.x, y - site.y)) : 1;
    const height = this.relief(x, y);
    return Math.floor(4 * (site && wild < 1 ? lerp(site.z, height, wild) : height)) / 4;
  }

  /** What covers dry ground of that height, given the largest step to a neighbouring cell. */
  cover(x: number, y: number, height: number, slope: number): Ground {
    const patch = this.noise.patches(x, y);
    if (height < SHORE + 0.2 + 0.4 * patch) return 'sand';
    if (height > this.snowLine(x, y) + 4 * patch) return 'snow';
    if (slope > 0.75 || height > this.snowLine(x, y) - 7 + 4 * patch) return 'rock';
    const woods = this.woods(x, y) + 0.2 * patch;
    return woods > 0.7 ? 'turf' : woods < 0.5 && patch > 0.55 ? 'meadow' : 'grass';
  }

  /** It dips round the peak at the start, which must be low enough to be seen whole. */
  snowLine(x: number, y: number): number {
    return lerp(SHORE + 12, SNOW_LINE, smoothstep(25, 110, length(x - this.peak.x, y - this.peak.y)));
  }

  /** The site in the square that holds a cell. */
  site(x: number, y: number): Site | undefined {
    const column = Math.floor(x / SITE_SPACING);
    const row = Math.floor(y / SITE_SPACING);
    const key = row * SITE_SPACING + column;
    if (!this.sites.has(key)) this.sites.set(key, this.findSite(column, row));
    return this.sites.get(key);
  }

  private findSite(column: number, row: number): Site | undefined {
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
    const isApart = length(x - this.lake.x, y - this.lake.y) > 60;
    return z >= SHORE - 2 && isGentle && isApart ? { x, y, z: Math.max(z, SHORE + 1) } : undefined;
  }

  private relief(x: number, y: number): number {
    const { basins, hills, bumps, ranges, ridges, crags } = this.noise;
    const fromLake = length(x - this.lake.x, y - this.lake.y);
    const rolling = 14 * basins(x, y) + 11 * hills(x, y) - 9;
    const bowl = 0.26 * (Math.min(fromLake, 26) - 9);
    let height = SHORE + lerp(bowl, rolling, smoothstep(20, 60, fromLake)) + 1.6 * (bumps(x, y) - 0.5);

    const range = smoothstep(0.52, 1, ranges(x, y)) * smoothstep(45, 150, fromLake);
    // Folding noise about its middle turns smooth hills into sharp ridges.
    if (range > 0) height += 72 * range + 42 * Math.sqrt(range) * (1 - Math.abs(2 * ridges(x, y) - 1)) * range;
    const peak = Math.max(1 - length(x - this.peak.x, y - this.peak.y) / 27, 0);
    height += 17 * peak * Math.sqrt(peak);
    return range + peak > 0 ? height + 5 * Math.min(3 * range + peak, 1) * (crags(x, y) - 0.4) : height;
  }
}
