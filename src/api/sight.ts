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

/** What a pixel shows: one of `game.things` or `game.players`, or the block that `game.block(x, y, z)` names. */
export type Shown =
  | { readonly type: 'thing' | 'player'; readonly id: number }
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
export function sightOf(
  columns: number,
  rows: number,
  view?: { frame: Framebuffer; camera: Camera; players: readonly number[] },
): Sight {
  const height = 2 * rows;
  // The view's pixel that is nearest to the middle of one of the frame's: a finer detail has more.
  const columnAt = (frame: Framebuffer, x: number): number => Math.floor(((x + 0.5) * frame.width) / columns);
  const rowAt = (frame: Framebuffer, y: number): number => Math.floor(((y + 0.5) * frame.height) / height);
  return {
    depth() {
      const depths = new Float32Array(columns * height).fill(Infinity);
      if (!view) return depths;
      const { frame } = view;
      const viewRows = Int32Array.from({ length: height }, (_, y) => rowAt(frame, y));
      for (let x = 0; x < columns; x++) {
        const top = columnAt(frame, x) * frame.height;
        for (let y = 0; y < height; y++) {
          const depth = frame.depth[top + viewRows[y]];
          if (depth < EMPTY) depths[y * columns + x] = depth;
        }
      }
      return depths;
    },
    shownAt(x, y) {
      check(number(0, columns - 1, 1), x, 'x');
      check(number(0, height - 1, 1), y, 'y');
      if (!view) return undefined;
      const [column, row] = [columnAt(view.frame, x), rowAt(view.frame, y)];
      const pixel = column * view.frame.height + row;
      const depth = view.frame.depth[pixel];
      if (depth >= EMPTY) return undefined;
      const id = view.frame.ids?.[pixel];
      if (id) return { type: view.players.includes(id) ? 'player' : 'thing', id };
      const point = view.camera.pointAt(column, row, depth * INWARD);
      return { type: 'block', x: Math.floor(point.x), y: Math.floor(point.y), z: Math.floor(point.z) };
    },
    things() {
      const ids = view?.frame.ids ?? [];
      const shown = new Set<number>();
      for (let pixel = 0; pixel < ids.length; pixel++) if (ids[pixel] !== 0) shown.add(ids[pixel]);
      for (const id of view?.players ?? []) shown.delete(id);
      return [...shown].sort((a, b) => a - b);
    },
  };
}
