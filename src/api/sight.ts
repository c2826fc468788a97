import type { Camera } from '../engine/render/camera.ts';
import { EMPTY, type Framebuffer } from '../engine/render/framebuffer.ts';
import { check, checkKeys } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import * as fov from '../engine/world/fov.ts';

/** The cells visible from one cell. Its cost depends on the radius, not on the size of the map. */
export function computeFov(map: fov.FovMap, options: fov.FovOptions): fov.Fov {
  checkKeys('computeFov', options, ['x', 'y', 'radius', 'lightWalls']);
  return fov.computeFov(map, options);
}

/** What a pixel shows: one of `game.things`, or the block that `game.block(x, y, z)` names. */
export type Shown =
  | { readonly type: 'thing'; readonly id: number }
  | { readonly type: 'block'; readonly x: number; readonly y: number; readonly z: number };

/** What is in a frame's view, as if no pane or text covered it. Pixels are those of `pixels()` at scale 1. */
export interface Sight {
  /** For each pixel, row by row, how many cells ahead of the eye it is. `Infinity` where nothing is met. */
  depth(): Float32Array;
  /** Nothing, for the sky or the dark beyond sight. */
  shownAt(x: number, y: number): Shown | undefined;
  /** The ids of the things of which any pixel shows, in rising order. */
  things(): number[];
}

/** Takes a point from a surface to just inside its block. It is well over the rounding of a 32-bit depth. */
const INWARD = 1 + 1e-6;

/** @internal A frame with no `view` shows nothing. */
export function sightOf(columns: number, rows: number, view?: { frame: Framebuffer; camera: Camera }): Sight {
  const height = 2 * rows;
  /** The view's pixel that is nearest to the middle of one of the frame's: a finer detail has more. */
  const sample = ({ frame }: { frame: Framebuffer }, x: number, y: number): [number, number] => [
    Math.floor(((x + 0.5) * frame.width) / columns),
    Math.floor(((y + 0.5) * frame.height) / height),
  ];
  const depthAt = (x: number, y: number): number => {
    if (!view) return Infinity;
    const [column, row] = sample(view, x, y);
    const depth = view.frame.depth[column * view.frame.height + row];
    return depth < EMPTY ? depth : Infinity;
  };
  return {
    depth: () => new Float32Array(columns * height).map((_, i) => depthAt(i % columns, Math.floor(i / columns))),
    shownAt(x, y) {
      const depth = depthAt(check(number(0, columns - 1, 1), x, 'x'), check(number(0, height - 1, 1), y, 'y'));
      if (!view || depth === Infinity) return undefined;
      const [column, row] = sample(view, x, y);
      const id = view.frame.ids?.[column * view.frame.height + row];
      if (id) return { type: 'thing', id };
      const point = view.camera.pointAt(column, row, depth * INWARD);
      return { type: 'block', x: Math.floor(point.x), y: Math.floor(point.y), z: Math.floor(point.z) };
    },
    things: () => [...new Set(view?.frame.ids)].filter((id) => id !== 0).sort((a, b) => a - b),
  };
}
