import { moverAt } from '../sim/movers.ts';
import { columnIndex, idAt, LOWEST } from '../world/chunk.ts';
import { emptyBox } from '../world/material.ts';
import { MOVING, type World } from '../world/world.ts';
import type { Camera } from './camera.ts';
import type { ColumnPainter } from './column.ts';

/**
 * Walks a column's ray through the world, and paints each block it can still see, until the column is full.
 * Cells come front to back, and within a cell levels come outward from the eye's, so nothing is painted twice.
 */
export function drawBlocks(world: World, camera: Camera, column: ColumnPainter, sight: number): void {
  const { ray } = column;
  const limit = sight / column.stretch;
  const perRow = 1 / camera.focalY;
  // Levels are counted from LOWEST here, as chunks count them.
  const eye = camera.z - LOWEST;
  const eyeLevel = Math.floor(eye) | 0;

  for (; column.top < column.bottom && ray.near < limit && world.contains(ray.cellX, ray.cellY); ray.step()) {
    const { chunks, top } = world.stacks.get(ray.cellX, ray.cellY);
    // Only the levels that show through the open rows matter.
    const up = (camera.horizon - column.top) * perRow;
    const down = (camera.horizon - column.bottom) * perRow;
    const lowest = Math.max((eye + down * (down < 0 ? ray.far : ray.near)) | 0, 0);
    const highest = Math.min(Math.floor(eye + up * (up > 0 ? ray.far : ray.near)) | 0, top - LOWEST - 1);
    const index = columnIndex(ray.cellX, ray.cellY);

    for (let level = Math.min(eyeLevel, highest); level >= lowest; level--) {
      const chunk = chunks[level >> 4];
      const atOrBelow = chunk === undefined ? 0 : chunk[index] & ((2 << (level & 15)) - 1);
      level &= ~15;
      if (chunk === undefined || atOrBelow === 0) continue;
      level += 31 - Math.clz32(atOrBelow);
      if (level >= lowest) drawBlock(world, column, idAt(chunk, index, level & 15), level + LOWEST);
    }
    for (let level = Math.max(eyeLevel + 1, lowest); level <= highest; level++) {
      const chunk = chunks[level >> 4];
      const atOrAbove = chunk === undefined ? 0 : chunk[index] >> (level & 15);
      level = atOrAbove === 0 ? level | 15 : level + 31 - Math.clz32(atOrAbove & -atOrAbove);
      if (chunk === undefined || atOrAbove === 0) continue;
      if (level <= highest) drawBlock(world, column, idAt(chunk, index, level & 15), level + LOWEST);
    }
  }
}

const box = emptyBox();

function drawBlock(world: World, column: ColumnPainter, id: number, z: number): void {
  const { ray, crossing } = column;
  const mover = id === MOVING ? moverAt(world, ray.cellX, ray.cellY, z) : undefined;
  const material = mover === undefined ? world.material(id) : mover.material;
  const { faces, shape, opaque } = material;
  column.surfaces?.beginBlock(id, material, mover);

  // A cube or a slab fills its cell, so the ray crosses it just where it crosses the cell.
  if (mover === undefined && (opaque === true || (shape[0].x0 < shape[0].x1 && shape[0].y0 < shape[0].y1))) {
    crossing.originX = crossing.originY = 0;
    crossing.face = ray.face;
    crossing.near = crossing.litAt = ray.near;
    crossing.far = ray.far;
    crossing.z0 = z;
    crossing.z1 = crossing.originZ = z + (opaque === true ? 1 : shape[0].z1);
    column.paintBox(faces, opaque);
    column.narrow();
    return;
  }
  crossing.originX = mover ? mover.bounds.x0 : 0;
  crossing.originY = mover ? mover.bounds.y0 : 0;
  for (let part = 0; world.boxAt(ray.cellX, ray.cellY, z, id, part, box); part++) {
    if (!ray.crosses(box)) continue;
    crossing.face = ray.boxFace;
    crossing.near = ray.boxNear;
    crossing.far = ray.boxFar;
    // A door is lit from the cell in front of it, or the light behind it would show through.
    crossing.litAt = mover ? ray.near : ray.boxNear;
    crossing.z0 = box.z0;
    crossing.z1 = box.z1;
    crossing.originZ = mover ? mover.bounds.z1 : box.z1;
    column.paintBox(faces, false);
  }
  // The panes of a corner come in no particular order, so the rows are narrowed only after all of them.
  column.narrow();
}
