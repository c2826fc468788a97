import { type Color, rgb } from '../../../engine/world/color.ts';

/** Ends a linked list. */
export const NONE = -1;

const SLOT_BITS = 12;
export const SLOTS = 1 << SLOT_BITS;

/** Fibonacci hashing: where in a table of `SLOTS` entries a key belongs. */
export const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** The square of the distance between two colours. The channels are unpacked in place: this is the hottest code. */
export function difference(a: Color, b: Color): number {
  const redBlue = (a & 0xff00ff) - (b & 0xff00ff);
  const dr = (redBlue + 0x8000) >> 16;
  const dg = ((a & 0xff00) - (b & 0xff00)) >> 8;
  const db = (redBlue << 16) >> 16;
  return (dr * dr + dg * dg + db * db) | 0;
}

/** Clears the low bits of a colour, which leaves the corner of its cube. A side is the power of two above `size`. */
const cubeMask = (size: number): number => ((255 << (32 - Math.clz32(size))) & 255) * 0x010101;

/** Red and blue are summed in one number, which has room for this many colours. */
export const MAX_SUMMED = 128;
export const RED_BLUE = 0xff00ff;
export const GREEN = 0x00ff00;

/** A search gives up after this many swatches, which bounds the time that a frame of noise takes. */
const LONGEST_SEARCH = 16;

export const MAX_SWATCHES = 1 << 16;

// A frame is encoded from start to finish with no pause, so these tables serve every player, and on a busy server stay
// in the processor's cache. V8 also reads an array that is a constant with fewer checks than one that is a field.

/**
 * A spatial hash: colour space is cut into cubes, and each slot starts a list of the swatches whose leaders are in its
 * cubes.
 */
const slots = new Int32Array(SLOTS);
const next = new Int32Array(MAX_SWATCHES);
/**
 * The swatch last picked in each of some much smaller cubes. It usually suits the next colour there, with no search.
 */
const recent = new Int32Array(SLOTS);
/** Each swatch's leader, and after `settle` its paint. */
export const leaders = new Int32Array(MAX_SWATCHES);
/** Four numbers a swatch: the sums of red, green and blue, and how many colours were summed. */
const sums = new Int32Array(4 * MAX_SWATCHES);
/** Whether a swatch must be painted as its leader. */
const pinned = new Uint8Array(MAX_SWATCHES);

/**
 * The palette of a batch of runs, by leader clustering: a colour joins a swatch whose first colour, its leader, is
 * within a radius of it, or else leads a new one. A swatch is painted as the mean of all that joined: at most two radii
 * from any.
 */
class Swatches {
  count = 0;
  /** The square of the radius. */
  reach = 0;
  /** The masks for `slots` and for `recent`. */
  private cube = 0;
  private smallCube = 0;

  reset(radius: number): void {
    sums.fill(0, 0, 4 * this.count);
    pinned.fill(0, 0, this.count);
    slots.fill(NONE);
    recent.fill(NONE);
    this.count = 0;
    this.reach = Math.floor(radius * radius);
    this.cube = cubeMask(2 * radius);
    this.smallCube = cubeMask(radius / 2);
  }

  /**
   * The swatch last picked for a colour like this, if it is near, or `NONE`. Callers try it before `pick`: as one
   * method, the two would be too large for V8 to inline.
   */
  recall(color: Color): number {
    const swatch = recent[slotOf(color & this.smallCube)];
    return swatch !== NONE && difference(leaders[swatch], color) <= this.reach ? swatch : NONE;
  }

  /** A swatch near a colour. */
  pick(color: Color): number {
    const swatch = this.find(color, this.reach);
    recent[slotOf(color & this.smallCube)] = swatch;
    return swatch;
  }

  /** Counts colours toward a swatch's mean, given the sums of their `RED_BLUE` bits and of their `GREEN` bits. */
  join(swatch: number, redBlue: number, green: number, members: number): void {
    const at = swatch << 2;
    sums[at] += redBlue >> 16;
    sums[at + 1] += green >> 8;
    sums[at + 2] += redBlue & 0xffff;
    sums[at + 3] += members;
  }

  /** A swatch that will be painted in exactly this colour. */
  pin(color: Color): number {
    const swatch = this.find(color, 0);
    pinned[swatch] = 1;
    return swatch;
  }

  /** Once every colour has been picked, this puts each swatch's mean in its leader's place. */
  settle(): void {
    for (let swatch = 0, at = 0; swatch < this.count; swatch++, at += 4) {
      const members = sums[at + 3];
      if (pinned[swatch] === 0)
        leaders[swatch] = rgb(sums[at] / members, sums[at + 1] / members, sums[at + 2] / members);
    }
  }

  private find(color: Color, reach: number): number {
    const slot = slotOf(color & this.cube);
    let swatch = slots[slot];
    for (let tries = LONGEST_SEARCH; tries > 0 && swatch !== NONE; tries--, swatch = next[swatch]) {
      if (difference(leaders[swatch], color) <= reach) return swatch;
    }
    swatch = this.count++;
    leaders[swatch] = color;
    next[swatch] = slots[slot];
    slots[slot] = swatch;
    return swatch;
  }
}

export const swatches = new Swatches();
