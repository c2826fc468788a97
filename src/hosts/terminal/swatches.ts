import { type Color, rgb } from '../../core/world/color.ts';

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
  return (Math.imul(dr, dr) + Math.imul(dg, dg) + Math.imul(db, db)) | 0;
}

/** Red and blue are summed in one number, which has room for this many colours. */
export const MOST_SUMMED = 128;
export const RED_BLUE = 0xff00ff;
export const GREEN = 0x00ff00;

/** A search gives up after this many swatches, which bounds the time that a frame of noise takes. */
const LONGEST_SEARCH = 8;

export const MOST_SWATCHES = 1 << 16;

// A frame is encoded from start to finish with no pause, so these tables serve every player, and on a busy server stay in
// the processor's cache. V8 also reads an array that is a constant with fewer checks than one that is a field.

/** A spatial hash: colour space is cut into cubes, and each slot starts a list of the swatches led from its cubes. */
const slots = new Int32Array(SLOTS);
const next = new Int32Array(MOST_SWATCHES);
export const leaders = new Int32Array(MOST_SWATCHES);
/** Four numbers a swatch: the sums of red, green and blue, and how many colours were summed. */
const sums = new Int32Array(4 * MOST_SWATCHES);
/** Whether a swatch must be painted as its leader. */
const pinned = new Uint8Array(MOST_SWATCHES);

/**
 * The palette of a batch of runs, by leader clustering: a colour joins a swatch whose first colour, its leader, is within
 * a radius of it, or else leads a new one. A swatch is painted as the mean of all that joined: at most two radii from any.
 */
class Swatches {
  count = 0;
  /** The square of the radius. */
  reach = 0;
  /** Clears the low bits of each channel, which leaves the corner of a colour's cube. */
  private cube = 0;
  /** The last two picked. Trying them first keeps a run of cells on the same swatches. */
  private last = NONE;
  private beforeLast = NONE;

  reset(radius: number): void {
    sums.fill(0, 0, 4 * this.count);
    pinned.fill(0, 0, this.count);
    slots.fill(NONE);
    this.count = 0;
    this.last = this.beforeLast = NONE;
    this.reach = Math.floor(radius * radius);
    // A cube's side is the power of two above the diameter.
    this.cube = ((255 << (32 - Math.clz32(2 * radius))) & 255) * 0x010101;
  }

  /** A swatch near a colour. */
  pick(color: Color): number {
    const { last, beforeLast, reach } = this;
    if (last !== NONE && difference(leaders[last], color) <= reach) return last;
    const again = beforeLast !== NONE && difference(leaders[beforeLast], color) <= reach;
    this.beforeLast = last;
    this.last = again ? beforeLast : this.find(color, reach);
    return this.last;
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

  /** What to paint a swatch with, once every colour has been picked. */
  color(swatch: number): Color {
    if (pinned[swatch]) return leaders[swatch];
    const members = sums[4 * swatch + 3];
    return rgb(sums[4 * swatch] / members, sums[4 * swatch + 1] / members, sums[4 * swatch + 2] / members);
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
