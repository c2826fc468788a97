import { frameStart, type Image, makeTexture, mipStart, type Texture } from './texture.ts';

/** `stand` and `walk` loop. The others play once from the moment they begin, and hold their last frame. */
export const ACTIONS = ['stand', 'walk', 'attack', 'hurt', 'die'] as const;
export type Action = (typeof ACTIONS)[number];

/** How a thing looks: a square billboard whose bottom edge is at the thing's feet. */
export interface Sprite {
  /** The side of the billboard, in cells. */
  readonly size: number;
  /**
   * `view` is the thing's facing in eighths of a turn, clockwise from above: at 0 it faces the viewer, at 2 the
   * viewer's left, at 4 away, at 6 the viewer's right. A sprite may return one texture for everything.
   */
  texture(action: Action, view: number): Texture;
}

const VIEWS = 8;

interface PackedTexture {
  readonly side: number;
  readonly ticksPerFrame: number;
  /** For each frame, column after column, pairs of a texel and how many times it repeats. */
  readonly frames: readonly number[][];
}

/** A sprite as plain data, for a network or a snapshot. */
export interface PackedSprite {
  readonly size: number;
  readonly textures: readonly PackedTexture[];
  /** For each action and then each view, its place in `textures`. */
  readonly places: readonly number[];
}

export function packSprite(sprite: Sprite): PackedSprite {
  const all = ACTIONS.flatMap((action) => Array.from({ length: VIEWS }, (_, view) => sprite.texture(action, view)));
  const textures = [...new Set(all)];
  return { size: sprite.size, textures: textures.map(packTexture), places: all.map((each) => textures.indexOf(each)) };
}

export function unpackSprite({ size, textures, places }: PackedSprite): Sprite {
  const made: Texture[] = [];
  return {
    size,
    texture(action, view) {
      const place = places[ACTIONS.indexOf(action) * VIEWS + view];
      const { side, frames, ticksPerFrame } = textures[place];
      made[place] ??= makeTexture(
        frames.map((runs) => unpackImage(side, runs)),
        ticksPerFrame,
      );
      return made[place];
    },
  };
}

function packTexture(texture: Texture): PackedTexture {
  const { bits, texels, ticksPerFrame } = texture;
  const frames = Array.from({ length: texture.frames }, (_, frame) => {
    const start = frameStart(texture, frame) + mipStart(bits);
    const runs: number[] = [];
    for (const texel of texels.subarray(start, start + (1 << (2 * bits)))) {
      if (runs.at(-2) === texel) runs[runs.length - 1]++;
      else runs.push(texel, 1);
    }
    return runs;
  });
  return { side: 1 << bits, ticksPerFrame, frames };
}

function unpackImage(side: number, runs: readonly number[]): Image {
  const columns = new Int32Array(side * side);
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2) columns.fill(runs[i], at, at + runs[i + 1]);
  return {
    width: side,
    height: side,
    texels: columns.map((_, i) => columns[(i % side) * side + Math.floor(i / side)]),
  };
}
