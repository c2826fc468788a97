import type { Texture } from './texture.ts';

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
