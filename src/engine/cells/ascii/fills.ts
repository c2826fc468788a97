// Fills each surface with the character of its type. No character depends on a texture, so the picture does not crawl.

import {
  CLOUD,
  DOOR,
  type DrawnDoor,
  FOGGED,
  faceOfTag,
  GRILLE,
  GRILLE_DOOR,
  HAZARD,
  IN_BEAM,
  LIFT,
  lightOfTag,
  materialOfTag,
  NOTHING,
  STEP,
  typeOfTag,
  WATER,
} from '../../render/surfaces.ts';
import { BOTTOM, TOP } from '../../world/material.ts';
import { type AsciiView, DISTANT_ROWS, facesX, isLevel } from './view.ts';

/** Walls, near and far, by the axis that they face along: the two sides of a corner differ. All are light, so that sprites stand out. */
const WALLS_FACING_X = ';:';
const WALLS_FACING_Y = `"'`;
const WALLS_IN_BEAM = '+i';
/** A wall is near within this many cells, unless its light level is under `DIM`. */
const NEAR_DEPTH = 2.5;
const DIM = 11;
const FILLS: Readonly<Record<number, string>> = {
  [HAZARD]: '^',
  [WATER]: '~',
  [LIFT]: '=',
  [DOOR]: 'H',
  [GRILLE]: '|',
  [GRILLE_DOOR]: 'H',
};

/** The floor has a dot at every this many cells, as far off as a cell is `MIN_PATTERN_ROWS` high. */
const DOT_SPACING = 0.5;
const MIN_PATTERN_ROWS = 4;
/** The rows that a wall must take to show the seams between its blocks. */
const MIN_SEAM_ROWS = 8;

export function fillColumn(view: AsciiView, column: number): void {
  const x = view.xOf(column);
  for (let row = 0; row < view.picture.rows; row++) {
    const pixel = x * view.camera.height + view.yOf(row);
    view.put(column, row, view.isSeen(pixel) ? fillOf(view, column, row, pixel) : ' ');
  }
}

function fillOf(view: AsciiView, column: number, row: number, pixel: number): string {
  const tag = view.surfaces.tags[pixel];
  const depth = view.surfaces.depth[pixel];
  const type = typeOfTag(tag);
  if (type === NOTHING && tag !== NOTHING) return String.fromCharCode(materialOfTag(tag));
  if (type === NOTHING) return ' ';
  if (type === CLOUD) return cloudAt(view, column, pixel);
  if (type > STEP) return FILLS[type];
  if (faceOfTag(tag) === BOTTOM) return ' ';
  if (tag & FOGGED) return isLevel(tag) ? ' ' : '.';
  if (lightOfTag(tag) === IN_BEAM && type !== STEP) return isLevel(tag) ? '.' : WALLS_IN_BEAM[facesX(tag) ? 0 : 1];
  if (view.rowsPerCell(depth) < DISTANT_ROWS) return isLevel(tag) ? '.' : ':';
  if (faceOfTag(tag) === TOP) return floorAt(view, column, row, pixel);
  if (type === STEP) return '=';
  if (isSeam(view, column, tag, depth)) return '!';
  const step = lightOfTag(tag) < DIM || depth > NEAR_DEPTH ? 1 : 0;
  return (facesX(tag) ? WALLS_FACING_X : WALLS_FACING_Y)[step];
}

/** A cloud is an outline: brackets at its ends, and a line along its underside. */
function cloudAt(view: AsciiView, column: number, pixel: number): string {
  const { cellWidth, columns } = view.picture;
  const { tags } = view.surfaces;
  const across = cellWidth * view.camera.height;
  if (column > 0 && tags[pixel - across] === NOTHING) return tags[pixel + across] === NOTHING ? ' ' : '(';
  if (column < columns - 1 && tags[pixel + across] === NOTHING) return ')';
  return tagBelow(view, pixel) === NOTHING ? '-' : ' ';
}

/** The tag one row of cells below a pixel, or -1 at the bottom of the view. */
function tagBelow(view: AsciiView, pixel: number): number {
  const { cellHeight } = view.picture;
  return (pixel % view.camera.height) + cellHeight < view.camera.height ? view.surfaces.tags[pixel + cellHeight] : -1;
}

/** Whether a seam between two blocks of a near wall passes through a column. Seams show the wall moving. */
function isSeam(view: AsciiView, column: number, tag: number, depth: number): boolean {
  if (view.rowsPerCell(depth) < MIN_SEAM_ROWS) return false;
  const x = view.xOf(column);
  const next = view.xOf(column + 1);
  // How far along the wall's plane this column's ray meets it, and the next column's.
  const from = facesX(tag) ? view.camera.y + view.rayY[x] * depth : view.camera.x + view.rayX[x] * depth;
  const to = facesX(tag)
    ? view.camera.y + (view.rayY[next] * depth * view.rayX[x]) / view.rayX[next]
    : view.camera.x + (view.rayX[next] * depth * view.rayY[x]) / view.rayY[next];
  // At a slant, the seams would crowd together.
  return Math.abs(to - from) < 0.08 && Math.floor(from) !== Math.floor(to);
}

/** A floor is blank, but for dots that are fixed to the ground and a dotted line where its material changes. */
function floorAt(view: AsciiView, column: number, row: number, pixel: number): string {
  const { camera, planes } = view;
  const { cellWidth, cellHeight } = view.picture;
  const { tags } = view.surfaces;
  const depth = view.surfaces.depth[pixel];
  const left = pixel - cellWidth * camera.height;
  const isBorder = (other: number): boolean =>
    planes[other] === planes[pixel] && materialOfTag(tags[other]) !== materialOfTag(tags[pixel]);
  if (view.rowsPerCell(depth) < MIN_PATTERN_ROWS) return ' ';
  if ((column > 0 && isBorder(left)) || (row > 0 && isBorder(pixel - cellHeight))) return '.';

  const x = view.xOf(column);
  const z = view.heightAt(view.yOf(row) + 0.5, depth);
  const middle = ((camera.z - z) * camera.focalY) / ((row + 0.5) * cellHeight - camera.horizon);
  const dotX = Math.round((camera.x + view.rayX[x] * middle) / DOT_SPACING) * DOT_SPACING;
  const dotY = Math.round((camera.y + view.rayY[x] * middle) / DOT_SPACING) * DOT_SPACING;
  const dotDepth = camera.depthOf(dotX, dotY);
  const isHere =
    Math.floor(camera.screenX(dotX, dotY, dotDepth) / cellWidth + 1e-4) === column &&
    Math.floor(camera.screenY(z, dotDepth) / cellHeight + 1e-4) === row;
  return isHere ? '.' : ' ';
}

/** A star is smaller than a cell, so it is drawn in whichever blank cell of the sky it falls in. */
export function drawStars(view: AsciiView): void {
  const { cellWidth, cellHeight, columns } = view.picture;
  const { tags, stars } = view.surfaces;
  const { height } = view.camera;
  for (const { pixel, brightness } of stars) {
    const [column, row] = [Math.floor(pixel / height / cellWidth), Math.floor((pixel % height) / cellHeight)];
    const isBlank = view.glyphs[row * columns + column] === 0x20;
    if (isBlank && tags[view.xOf(column) * height + view.yOf(row)] === NOTHING) {
      view.put(column, row, brightness > 0.8 ? '*' : brightness > 0.55 ? '+' : '.');
    }
  }
}

/** Puts a handle in the middle of a door, or the name of the key that it needs: as much of it as fits. */
export function drawLock(view: AsciiView, { x0, y0, z0, x1, y1, z1, lock }: DrawnDoor): void {
  const { camera } = view;
  const { cellWidth, cellHeight, columns, rows } = view.picture;
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  const depth = camera.depthOf(x, y);
  const middle = Math.floor(camera.screenX(x, y, depth) / cellWidth);
  const row = Math.floor(camera.screenY((z0 + z1) / 2, depth) / cellHeight - 1e-4);
  if (depth <= 0 || row < 0 || row >= rows) return;
  const isDoor = (column: number): boolean => {
    const pixel = view.xOf(column) * camera.height + view.yOf(row);
    const isThisOne = Math.abs(view.surfaces.depth[pixel] - depth) < 0.6;
    return (
      column >= 0 && column < columns && isThisOne && view.glyphs[row * columns + column] === FILLS[DOOR].charCodeAt(0)
    );
  };
  const name = (lock?.normalize('NFD').replace(/[^ -~]/g, '') || 'locked').toUpperCase();
  const labels = lock === undefined ? [' (o) ', '(o)', 'o'] : [` [${name}] `, `[${name}]`, `[${name[0]}]`, name[0]];
  for (const label of labels) {
    const first = middle - (label.length >> 1);
    if (![...label].every((_, i) => isDoor(first + i))) continue;
    for (const [i, character] of [...label].entries()) view.put(first + i, row, character);
    return;
  }
}
