import { type Chunk, columnIndex, idAt, LOWEST } from '../world/chunk.ts';
import { BOTTOM, CUBE, emptyBox, type Material, TOP } from '../world/material.ts';
import { MOVING, type World } from '../world/world.ts';
import type { Camera } from './camera.ts';
import type { Column } from './column.ts';

/**
 * Walks a column's ray through the world, and paints each block it can still see, until the column is full.
 * Cells come front to back, and within a cell levels come outward from the eye's, so nothing is painted twice.
 */
export function drawBlocks(world: World, camera: Camera, column: Column, sight: number): void {
  const { ray } = column;
  const limit = sight / column.stretch;
  const perRow = 1 / camera.focal;
  // Levels are counted from LOWEST here, as chunks count them.
  const eye = camera.z - LOWEST;
  const eyeLevel = Math.floor(eye);

  for (; column.top < column.bottom && ray.near < limit && world.contains(ray.cellX, ray.cellY); ray.step()) {
    const { chunks, top } = world.stacks.get(ray.cellX, ray.cellY);
    // Only the levels that show through the open rows matter.
    const up = (camera.horizon - column.top) * perRow;
    const down = (camera.horizon - column.bottom) * perRow;
    const lowest = Math.max(Math.floor(eye + down * (down < 0 ? ray.far : ray.near)), 0);
    const highest = Math.min(Math.floor(eye + up * (up > 0 ? ray.far : ray.near)), top - LOWEST - 1);
    const index = columnIndex(ray.cellX, ray.cellY);

    for (let level = Math.min(eyeLevel, highest); level >= lowest; level--) {
      const chunk = chunks[level >> 4];
      const atOrBelow = chunk ? chunk[index] & ((2 << (level & 15)) - 1) : 0;
      level &= ~15;
      if (!chunk || atOrBelow === 0) continue;
      level += 31 - Math.clz32(atOrBelow);
      if (level >= lowest && column.top < column.bottom) drawBlock(world, camera, column, chunk, index, level);
    }
    for (let level = Math.max(eyeLevel + 1, lowest); level <= highest; level++) {
      const chunk = chunks[level >> 4];
      const atOrAbove = chunk ? chunk[index] >> (level & 15) : 0;
      level = atOrAbove === 0 ? level | 15 : level + 31 - Math.clz32(atOrAbove & -atOrAbove);
      if (!chunk || atOrAbove === 0) continue;
      if (level <= highest && column.top < column.bottom) drawBlock(world, camera, column, chunk, index, level);
    }
  }
}

const box = emptyBox();

function drawBlock(world: World, camera: Camera, column: Column, chunk: Chunk, index: number, level: number): void {
  const { ray } = column;
  const id = idAt(chunk, index, level & 15);
  const z = level + LOWEST;
  const mover = id === MOVING ? world.moverAt(ray.cellX, ray.cellY, z) : undefined;
  const material = mover ? mover.material : world.material(id);
  column.originX = mover ? mover.bounds.x0 : 0;
  column.originY = mover ? mover.bounds.y0 : 0;

  if (!mover && material.shape === CUBE) {
    column.originZ = z + 1;
    drawBox(camera, column, material, ray.face, ray.near, ray.far, z, z + 1, ray.near);
  } else {
    for (let part = 0; world.boxAt(ray.cellX, ray.cellY, z, id, part, box); part++) {
      if (!ray.crosses(box)) continue;
      column.originZ = mover ? mover.bounds.z1 : box.z1;
      // A door is lit from the cell in front of it, or the light behind it would show through.
      const litAt = mover ? ray.near : ray.boxNear;
      drawBox(camera, column, material, ray.boxFace, ray.boxNear, ray.boxFar, box.z0, box.z1, litAt);
    }
  }
  column.narrow();
}

/** A ray sees at most two faces of a box: the side it enters by, and the top or the underside. */
function drawBox(
  camera: Camera,
  column: Column,
  { faces }: Material,
  face: number,
  near: number,
  far: number,
  z0: number,
  z1: number,
  litAt: number,
): void {
  if (near > 0) column.paintSide(faces[face], face, near, z0, z1, litAt);
  if (camera.z > z1) column.paintLevel(faces[TOP], z1, near, far);
  else if (camera.z < z0) column.paintLevel(faces[BOTTOM], z0, near, far);
}
