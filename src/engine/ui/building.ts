import type { Picture } from '../cells/picture.ts';
import type { Camera } from '../render/camera.ts';
import { mipBits } from '../render/shader.ts';
import { aimedBlock } from '../sim/aim.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { type Color, luma } from '../world/color.ts';
import { EAST, NORTH, SOUTH, TOP, WEST } from '../world/material.ts';
import { clamp } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { mipStart, type Texture } from '../world/texture.ts';
import { clearCells, PAPER, plot, write } from './draw.ts';

/** Lines are cut off this far in front of the eye, in cells. */
const NEAREST = 0.05;
/** A slot of the bar is a square this many columns wide, and has a margin of one. */
const SLOT = 4;
const BAR_ROWS = 3;
const MOST_SLOTS = 9;
/** A lower screen has no room for the bar. The status line names the block in any case. */
const LEAST_ROWS = 18;

/** Outlines the face that is aimed at: its block would be broken, and a new one would go against it. */
export function drawTarget(picture: Picture, camera: Camera, game: Simulation, player: PlayerState): void {
  const hit = aimedBlock(game, player);
  const material = hit && game.world.materialAt(hit.x, hit.y, hit.z);
  if (!material) return;
  const { face } = hit;
  const height = material.shape[0].z1;
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([u, v]): Point => {
    if (face === WEST || face === EAST)
      return { x: hit.x + Number(face === EAST), y: hit.y + u, z: hit.z + v * height };
    if (face === NORTH || face === SOUTH)
      return { x: hit.x + u, y: hit.y + Number(face === SOUTH), z: hit.z + v * height };
    return { x: hit.x + u, y: hit.y + v, z: hit.z + (face === TOP ? height : 0) };
  });
  const color = luma(material.faces[face].mean) > 175 ? PAPER : 0xffffff;
  for (const [i, corner] of corners.entries()) drawEdge(picture, camera, corner, corners[(i + 1) & 3], color);
}

/** A line in the world, wherever nothing stands well in front of it. */
function drawEdge(picture: Picture, camera: Camera, from: Point, to: Point, color: Color): void {
  const [fromDepth, toDepth] = [camera.depthOf(from.x, from.y), camera.depthOf(to.x, to.y)];
  if (Math.max(fromDepth, toDepth) < NEAREST) return;
  const [a, b] = [fromDepth, toDepth].map((end, share) => {
    const along = end < NEAREST ? (NEAREST - fromDepth) / (toDepth - fromDepth) : share;
    const [x, y, z] = [
      from.x + (to.x - from.x) * along,
      from.y + (to.y - from.y) * along,
      from.z + (to.z - from.z) * along,
    ];
    const depth = Math.max(end, NEAREST);
    return { x: camera.screenX(x, y, depth), y: camera.screenY(z, depth), nearness: 1 / depth };
  });
  const steps = Math.ceil(Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y), 1));
  for (let i = 0; i <= steps; i++) {
    const x = Math.floor(a.x + ((b.x - a.x) * i) / steps);
    const y = Math.floor(a.y + ((b.y - a.y) * i) / steps);
    // On the screen it is 1 / depth that changes by equal steps.
    const depth = 1 / (a.nearness + ((b.nearness - a.nearness) * i) / steps);
    plot(picture, x, y, color, depth);
  }
}

/** The blocks that can be placed, over the status line, with a frame round the one in hand. Returns its height in rows. */
export function drawBlockBar(picture: Picture, game: Simulation, player: PlayerState): number {
  const { palette } = game.map;
  if (palette.length === 0 || picture.rows < LEAST_ROWS) return 0;
  const { pixels, cellWidth, cellHeight, grainY } = picture;
  const slots = Math.min(palette.length, MOST_SLOTS, Math.floor((picture.columns - 3) / (SLOT + 1)));
  const first = clamp(player.block - (slots >> 1), 0, palette.length - slots);
  const columns = slots * (SLOT + 1) + 1;
  const [column, row] = [(picture.columns - columns) >> 1, picture.rows - 1 - BAR_ROWS];
  const [top, bottom, margin] = [
    row * cellHeight,
    (row + BAR_ROWS) * cellHeight,
    grainY * Math.floor(cellHeight / grainY / 2),
  ];
  const leftOf = (slot: number): number => (column + slot * (SLOT + 1)) * cellWidth;

  for (let y = row; y < row + BAR_ROWS; y++) clearCells(picture, column, y, columns);
  pixels.fill(leftOf(0), top, leftOf(slots) + cellWidth, bottom, PAPER);
  pixels.fill(leftOf(player.block - first), top, leftOf(player.block - first + 1) + cellWidth, bottom, 0xffffff);
  for (let slot = 0; slot < slots; slot++) {
    const texture = game.world.material(palette[first + slot]).faces[WEST];
    drawSwatch(picture, texture, leftOf(slot) + cellWidth, top + margin, SLOT * cellWidth, bottom - top - 2 * margin);
  }
  if (first > 0) write(picture, column - 1, row + 1, '<');
  if (first + slots < palette.length) write(picture, column + columns, row + 1, '>');
  return BAR_ROWS;
}

function drawSwatch(
  picture: Picture,
  texture: Texture,
  left: number,
  top: number,
  width: number,
  height: number,
): void {
  const { pixels, cellWidth, cellHeight, detail } = picture;
  const bits = mipBits(texture.bits, width);
  // A mosaic has two colours, so one that holds the margin has room for only one texel.
  const rim = detail ? cellHeight - (top % cellHeight) : 0;
  for (let y = 0; y < height; y++) {
    const row = y < rim ? 0 : Math.min(y, height - Math.max(rim, 1));
    for (let x = 0; x < width; x++) {
      const column = y < rim || y >= height - rim ? x - (x % cellWidth) : x;
      const u = Math.floor((column << bits) / width);
      const texel = texture.texels[mipStart(bits) + (u << bits) + Math.floor((row << bits) / height)];
      pixels.set(left + x, top + y, (texel || PAPER) & 0xffffff);
    }
  }
}
