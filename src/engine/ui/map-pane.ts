// What every style of map is drawn with. A dot is one column wide and half a row high, and so is square.

import { clip } from '../cells/glyphs.ts';
import { IMAGE, type Picture } from '../cells/picture.ts';
import type { Camera } from '../render/camera.ts';
import type { Simulation } from '../sim/game.ts';
import { isWanderer } from '../sim/kinds.ts';
import type { PlayerState } from '../sim/player.ts';
import { PLAYER_COLORS } from '../sim/player.ts';
import type { ThingState } from '../sim/things.ts';
import { sees, VISION_RADIUS } from '../sim/vision.ts';
import { LOWEST } from '../world/chunk.ts';
import { blue, type Color, green, luma, red, rgb } from '../world/color.ts';
import { length } from '../world/math.ts';
import { type Point, Ray } from '../world/ray.ts';
import { AIR, type World } from '../world/world.ts';
import { clearCells, GOLD, INK, PAPER, write } from './draw.ts';

/** A part of the screen that shows a part of the map. */
export interface Pane {
  /** In cells of the screen, inside the border. */
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  /** Dots for each cell of the map, and the cell in the top left corner. */
  readonly zoom: number;
  readonly left: number;
  readonly top: number;
}

/** A character that stands for something on the map, and what the legend calls it. */
export interface Sign {
  readonly character: string;
  readonly color: Color;
  readonly label: string;
  /** Whether the colour is that of the cell under the character, and not the character's own. */
  readonly fills?: boolean;
}

const ARROWS = '→↘↓↙←↖↑↗';
const RAY_COLOR = 0xffe890;
const RAYS = 16;
/** How far down the ground is looked for, in levels. */
const DEEPEST = 24;

/** Fills a pane with a colour for each cell of the map. Where cells are smaller than pixels, some are left out. */
export function fillPane(picture: Picture, pane: Pane, colorOf: (x: number, y: number) => Color, layer = IMAGE): void {
  const { pixels, cellWidth, cellHeight, grainX, grainY } = picture;
  const [left, top] = [pane.column * cellWidth, pane.row * cellHeight];
  const [width, height] = [pane.columns * cellWidth, pane.rows * cellHeight];
  const [wide, high] = [pane.zoom * cellWidth, (pane.zoom * cellHeight) / 2];
  for (let row = pane.row; row < pane.row + pane.rows; row++)
    clearCells(picture, pane.column, row, pane.columns, layer);
  // Edges fall between grains, so that they stay sharp.
  for (let y = 0, below = 0; y < height; y = below) {
    const cellY = Math.floor(y / high);
    below = Math.min(Math.ceil(((cellY + 1) * high) / grainY) * grainY, height);
    for (let x = 0, after = 0; x < width; x = after) {
      const cellX = Math.floor(x / wide);
      after = Math.min(Math.ceil(((cellX + 1) * wide) / grainX) * grainX, width);
      pixels.fill(left + x, top + y, left + after, top + below, colorOf(pane.left + cellX, pane.top + cellY));
    }
  }
}

/** The dot of the screen that shows a point of the map, if the pane holds it. */
export function dotAt(pane: Pane, x: number, y: number): { x: number; y: number } | undefined {
  const atX = Math.floor((x - pane.left) * pane.zoom);
  const atY = Math.floor((y - pane.top) * pane.zoom);
  if (atX < 0 || atY < 0 || atX >= pane.columns || atY >= 2 * pane.rows) return undefined;
  return { x: pane.column + atX, y: 2 * pane.row + atY };
}

/** The level of the first block at or under `from`. If there is none near, a level of air. */
export function groundLevel(world: World, x: number, y: number, from: number): number {
  let z = from;
  while (world.get(x, y, z) === AIR && z > Math.max(from - DEEPEST, LOWEST)) z--;
  return z;
}

/** From 0 in the player's own cell to 1 at the edge of vision. */
export const farness = (player: PlayerState, x: number, y: number): number =>
  Math.min(length(x - Math.floor(player.x), y - Math.floor(player.y)) / VISION_RADIUS, 1);

/** A colour at a given brightness, and a little greyer, so that black can be brightened too. */
export function withLuma(color: Color, wanted: number): Color {
  const gain = wanted / (luma(color) + 32);
  return rgb((red(color) + 32) * gain, (green(color) + 32) * gain, (blue(color) + 32) * gain);
}

const ray = new Ray();
/** The pixels of the pane that rays have crossed, so that each is tinted once. */
let crossed = new Uint8Array(0);

/** Tints the fan of the view's rays, each as far as the first wall at eye level. */
export function drawRays(picture: Picture, pane: Pane, camera: Camera, world: World, { vision }: PlayerState): void {
  const { pixels, cellWidth, cellHeight } = picture;
  const [width, height] = [pane.columns * cellWidth, pane.rows * cellHeight];
  // Rays are walked through the pane's pixels, of which a cell of the map has this many.
  const [wide, high] = [pane.zoom * cellWidth, (pane.zoom * cellHeight) / 2];
  // In a mosaic they are drawn close enough to join: a third colour in a cell would be lost.
  const rays = Math.ceil(RAYS * pane.zoom * (picture.detail ? Math.max(cellWidth, cellHeight / 2) : 2));
  if (crossed.length < width * height) crossed = new Uint8Array(width * height);
  crossed.fill(0, 0, width * height);
  for (let i = 0; i <= rays; i++) {
    const sideways = camera.sideways((i * (camera.width - 1)) / rays);
    const dx = camera.dx - camera.dy * sideways;
    const dy = (camera.dy + camera.dx * sideways) * (high / wide);
    for (ray.start((camera.x - pane.left) * wide, (camera.y - pane.top) * high, dx, dy); ; ray.step()) {
      if (ray.cellX < 0 || ray.cellY < 0 || ray.cellX >= width || ray.cellY >= height) break;
      const key = ray.cellY * width + ray.cellX;
      if (crossed[key]) continue;
      const x = pane.left + Math.floor(ray.cellX / wide);
      const y = pane.top + Math.floor(ray.cellY / high);
      if (!sees(vision, x, y) || world.clearance(x, y, vision.level) < 0.5) break;
      crossed[key] = 1;
      pixels.tint(pane.column * cellWidth + ray.cellX, pane.row * cellHeight + ray.cellY, RAY_COLOR, 0.22);
    }
  }
}

const sign = (character: string, color: Color, label: string): Sign => ({ character, color, label });

/** Things that matter have a letter, as in a roguelike. Scenery has none. */
export function signOf({ traits: kind, health }: ThingState): Sign | undefined {
  if (kind.health !== undefined) return health > 0 ? sign('!', 0xff5048, 'monster') : undefined;
  if (kind.exit) return sign('>', 0x60ffb0, 'exit');
  if (kind.key || kind.tool) return sign('k', GOLD, kind.name);
  if (kind.heals) return sign('+', 0xff90b0, 'health');
  if (kind.score) return sign('$', GOLD, 'treasure');
  if (kind.says) return isWanderer(kind) ? sign('@', INK, 'person') : sign('?', INK, 'sign');
  return undefined;
}

export const isInSight = (viewer: PlayerState, { x, y, z }: Point): boolean =>
  sees(viewer.vision, x, y) && Math.abs(z - viewer.z) < 1.5;

export const arrowOf = ({ angle }: PlayerState): string => ARROWS[Math.round(angle / 45) & 7];

/** An arrow for the viewer, and one with a name for each other player in sight. */
export function drawPlayers(picture: Picture, pane: Pane, game: Simulation, viewer: PlayerState): void {
  for (const other of game.players) {
    const dot = other !== viewer && isInSight(viewer, other) && dotAt(pane, other.x, other.y);
    if (!dot) continue;
    const color = PLAYER_COLORS[other.number % PLAYER_COLORS.length];
    const room = Math.min(pane.column + pane.columns - dot.x - 1, 8);
    write(picture, dot.x, dot.y >> 1, arrowOf(other), PAPER, color);
    write(picture, dot.x + 1, dot.y >> 1, clip(other.name, room), color);
  }
  const dot = isInSight(viewer, viewer) && dotAt(pane, viewer.x, viewer.y);
  if (dot) write(picture, dot.x, dot.y >> 1, arrowOf(viewer), PAPER, 0xffffff);
}
