// Draws a line of `|`, `/`, `\` and `_` wherever two planes meet, or one ends in front of another.

import { GRILLE, HAZARD, STEP, typeOfTag, WATER } from '../../render/surfaces.ts';
import { clamp } from '../../world/math.ts';
import { type AsciiView, DISTANT_ROWS, facesX, isLevel, isSide } from './view.ts';

/** Where a block is fewer rows high than this, only silhouettes and the tops and feet of walls are drawn. */
const ALL_EDGES_ROWS = 2.5;
/** A surface has a silhouette where what lies behind it is this many times as far. */
const GAP = 1.3;

/** Whether a line belongs between two pixels. */
function isEdge(view: AsciiView, a: number, b: number): boolean {
  if (view.planes[a] === view.planes[b]) return false;
  const { tags, depth } = view.surfaces;
  if (typeOfTag(tags[a]) >= GRILLE || typeOfTag(tags[b]) >= GRILLE) return false;
  // A pool is often only a row or two high, and shows its own shape.
  if (isLevel(tags[a]) && isLevel(tags[b]) && view.planes[a] >> 8 === view.planes[b] >> 8) return false;
  if (!view.isSeen(a) && !view.isSeen(b)) return false;
  const near = Math.min(depth[a], depth[b]);
  if (view.rowsPerCell(near) >= ALL_EDGES_ROWS) return true;
  const far = Math.max(depth[a], depth[b]);
  if (view.rowsPerCell(near) < DISTANT_ROWS) return far > GAP * near;
  const nearer = depth[a] < depth[b] ? a : b;
  return far > GAP * near || (isSide(tags[nearer]) && (isLevel(tags[a]) || isLevel(tags[b])));
}

/** Draws `|` where a side ends between a column and the one to its left. */
export function drawUprightEdges(view: AsciiView, column: number): void {
  const { camera, planes } = view;
  const { tags, depth } = view.surfaces;
  for (let row = 0; row < view.picture.rows; row++) {
    const y = view.yOf(row);
    const left = view.xOf(column - 1) * camera.height + y;
    const right = view.xOf(column) * camera.height + y;
    if (!isEdge(view, left, right)) continue;
    // The line belongs to the nearer surface. At a corner the two are as near, and it goes to the left.
    const isLeft = isSide(tags[left]) && depth[left] < 1.2 * depth[right];
    const own = isLeft ? left : right;
    if (!isSide(tags[own]) || (!isLeft && depth[right] >= 1.2 * depth[left])) continue;
    // If the side goes on at this height in the other column, this is its sloping top or bottom.
    const x = view.xOf(isLeft ? column - 1 : column);
    const otherX = view.xOf(isLeft ? column : column - 1);
    const nearer = facesX(tags[own]) ? view.rayX[otherX] / view.rayX[x] : view.rayY[otherX] / view.rayY[x];
    const otherY = Math.floor(camera.horizon + (y + 0.5 - camera.horizon) * nearer);
    let goesOn = false;
    for (let near = otherY - 1; near <= otherY + 1; near++) {
      goesOn ||= planes[otherX * camera.height + clamp(near, 0, camera.height - 1)] === planes[own];
    }
    if (!goesOn) view.put(isLeft ? column - 1 : column, row, '|');
  }
}

/** Draws the edges that cross a column. Each is level in the world, so its place and slope can be found exactly. */
export function drawLevelEdges(view: AsciiView, column: number): void {
  const { camera, planes } = view;
  for (let y = 1, lower = view.xOf(column) * camera.height + 1; y < camera.height; y++, lower++) {
    if (planes[lower - 1] !== planes[lower] && isEdge(view, lower - 1, lower)) drawLevelEdge(view, column, y);
  }
}

/** Draws the edge that lies just above the pixel row `y`. */
function drawLevelEdge(view: AsciiView, column: number, y: number): void {
  const { camera } = view;
  const { tags, depth } = view.surfaces;
  const x = view.xOf(column);
  const lower = x * camera.height + y;
  const upper = lower - 1;
  const isBetween = (edge: number): boolean => Math.abs(edge - y) <= 0.501;
  const heightOf = (pixel: number): number => view.heightAt(y + (pixel - lower) + 0.5, depth[pixel]);
  const side = isSide(tags[upper]) ? upper : lower;
  const level = side === upper ? lower : upper;
  const crease = isSide(tags[side]) && isLevel(tags[level]) ? camera.screenY(heightOf(level), depth[side]) : -1;
  const near = depth[upper] < depth[lower] ? upper : lower;
  // A step is often one row high, and a line at its foot would take the place of it.
  if (isBetween(crease) && side === upper && typeOfTag(tags[side]) === STEP) return;
  if (isBetween(crease)) drawLine(view, column, upper, crease, facesX(tags[side]));
  else if (isSide(tags[near])) {
    // The top or bottom of a side, in front of something else. Most are at whole levels, and the rest at quarters.
    const z = view.heightAt(y, depth[near]);
    const edge = [1, 4].map((parts) => camera.screenY(Math.round(z * parts) / parts, depth[near])).find(isBetween);
    drawLine(view, column, upper, edge ?? y, facesX(tags[near]));
  } else {
    // The far edge of a floor or a ceiling, where the ray leaves a cell.
    const toX = depthToLeave(camera.x, view.rayX[x], depth[near]);
    const toY = depthToLeave(camera.y, view.rayY[x], depth[near]);
    const edge = camera.screenY(heightOf(near), Math.min(toX, toY));
    drawLine(view, column, upper, isBetween(edge) ? edge : y, toX < toY);
  }
}

/** Draws one column's part of a line that runs along an axis of the world, and crosses the column's ray at `y`, just under the pixel `upper`. */
function drawLine(view: AsciiView, column: number, upper: number, y: number, alongY: boolean): void {
  const { camera } = view;
  const { cellWidth, cellHeight, columns } = view.picture;
  const x = view.xOf(column);
  // The line heads for its vanishing point on the horizon.
  const forward = alongY ? camera.dy : camera.dx;
  const rightward = alongY ? camera.dx : -camera.dy;
  const slope = ((camera.horizon - y) * forward) / (camera.focalX * (rightward - camera.sideways(x) * forward) || 1);
  const left = Math.round((y + slope * (column * cellWidth - x - 0.5)) / cellHeight + 1e-4);
  const right = Math.round((y + slope * ((column + 1) * cellWidth - x - 0.5)) / cellHeight + 1e-4);
  if (left === right) {
    // A corner and a pool matter more than the line that runs past them.
    const under = String.fromCharCode(view.glyphs[(left - 1) * columns + column]);
    const type = typeOfTag(view.surfaces.tags[upper]);
    if (!'|/\\'.includes(under) && type !== HAZARD && type !== WATER) view.put(column, left - 1, '_');
    return;
  }
  // A line that is nearly end-on may stop well within the column, so only the rows round the crossing are drawn.
  const row = Math.floor(y / cellHeight);
  const last = Math.min(Math.max(left, right) - 1, row + 1);
  const character = Math.abs(right - left) > 2 ? '|' : right < left ? '/' : '\\';
  for (let at = Math.max(Math.min(left, right), row - 1); at <= last; at++) view.put(column, at, character);
}

/** Along one axis: the depth at which a ray leaves the cell that it is in at `depth`. */
function depthToLeave(origin: number, direction: number, depth: number): number {
  const cell = Math.floor(origin + direction * depth);
  return direction === 0 ? Infinity : (cell + (direction > 0 ? 1 : 0) - origin) / direction;
}
