import { PLAYER_COLORS } from '../art/figures/index.ts';
import { clip } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import type { Corner, Renderer } from '../render/renderer.ts';
import type { Game } from '../sim/game.ts';
import { isWanderer } from '../sim/kinds.ts';
import { moverAt } from '../sim/movers.ts';
import type { Player } from '../sim/player.ts';
import type { Thing } from '../sim/things.ts';
import { remembers, sees, VISION_RADIUS } from '../sim/vision.ts';
import { LOWEST } from '../world/chunk.ts';
import { blue, type Color, green, luma, mix, red, rgb, scale } from '../world/color.ts';
import { TOP } from '../world/material.ts';
import { clamp, length } from '../world/math.ts';
import { Ray } from '../world/ray.ts';
import { AIR, MOVING } from '../world/world.ts';
import { clearCells, GOLD, INK, outline, PAPER, stamp, write } from './draw.ts';

export type MinimapMode = 'pane' | 'full' | 'off';

const ARROWS = '→↘↓↙←↖↑↗';
const RAY_COLOR = 0xffe890;
const RAYS = 16;
/** Brightness of a cell in sight, from beside the player to the edge of vision; and of one only remembered. */
const NEAR = 1;
const FAR = 0.6;
const REMEMBERED = 0.38;
/** How far down the ground is looked for, in levels. */
const DEEPEST = 24;

/** A part of the screen that shows a part of the map. */
interface Pane {
  /** In cells of the screen, inside the border. */
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
  /** The columns, and the half rows, for each cell of the map; and the cell in the top left corner. */
  readonly zoom: number;
  readonly left: number;
  readonly top: number;
}

/** Draws the player's level from above. Returns the first column that it covers. */
export function drawMinimap(picture: Picture, renderer: Renderer, game: Game, player: Player, full: boolean): number {
  const pane = layOut(picture, game, player, full);
  const title = full ? game.map.name : '';
  outline(picture, pane.column - 1, pane.row - 1, pane.columns + 2, pane.rows + 2, title);
  drawCells(picture, pane, renderer, game, player);
  drawRays(picture, pane, renderer, game, player);
  drawFigures(picture, pane, game, player);
  return pane.column - 1;
}

/** The cells that the minimap covers, with its border. */
function extent({ columns, rows }: Picture, full: boolean): { columns: number; rows: number } {
  const high = Math.min(Math.round(rows * 0.3), columns >> 3) + 2;
  return full ? { columns, rows: rows - 1 } : { columns: 2 * high + 2, rows: high };
}

/** The same in pixels, which the view need not draw. */
export function minimapCorner(picture: Picture, full: boolean): Corner {
  const { columns, rows } = extent(picture, full);
  return { width: columns * picture.cellWidth, height: rows * picture.cellHeight };
}

function layOut(picture: Picture, { world }: Game, player: Player, full: boolean): Pane {
  const outer = extent(picture, full);
  const rows = outer.rows - 2;
  const columns = outer.columns - 2;
  const fit = Math.floor(Math.min(columns / world.width, (2 * rows) / world.height));
  const zoom = full ? clamp(fit, 1, 6) : Math.max(Math.floor(rows / 7), 1);
  /** A map that fits is centred. A larger one scrolls, a cell at a time, to keep the player in the middle. */
  const first = (at: number, size: number, pixels: number): number => {
    const cells = Math.floor(pixels / zoom);
    return size <= cells ? (size - cells) >> 1 : clamp(Math.floor(at) - (cells >> 1), 0, size - cells);
  };
  const left = first(player.x, world.width, columns);
  const top = first(player.y, world.height, 2 * rows);
  return { column: picture.columns - columns - 1, row: 1, columns, rows, zoom, left, top };
}

function drawCells(picture: Picture, pane: Pane, renderer: Renderer, game: Game, player: Player): void {
  const { zoom, columns, rows } = pane;
  for (let row = pane.row; row < pane.row + rows; row++) clearCells(picture, pane.column, row, columns);
  for (let y = 0; y < 2 * rows; y += zoom) {
    for (let x = 0; x < columns; x += zoom) {
      const color = cellColor(renderer, game, player, pane.left + x / zoom, pane.top + y / zoom);
      fillSquare(picture, pane, x, y, zoom, color);
    }
  }
}

/** Fills a square of the pane, in columns and half rows, as far as it lies inside. */
function fillSquare(picture: Picture, pane: Pane, x: number, y: number, side: number, color: Color): void {
  const { pixels, cellWidth, cellHeight } = picture;
  pixels.fill(
    (pane.column + x) * cellWidth,
    ((2 * pane.row + y) * cellHeight) >> 1,
    (pane.column + Math.min(x + side, pane.columns)) * cellWidth,
    ((2 * pane.row + Math.min(y + side, 2 * pane.rows)) * cellHeight) >> 1,
    color,
  );
}

function cellColor(renderer: Renderer, { world }: Game, player: Player, x: number, y: number): Color {
  const { vision } = player;
  if (!world.contains(x, y) || !remembers(vision, x, y)) return 0;
  let z = vision.level;
  let id = world.get(x, y, z);
  while (id === AIR && z > Math.max(vision.level - DEEPEST, LOWEST)) id = world.get(x, y, --z);
  const mover = id === MOVING ? moverAt(world, x, y, z) : undefined;
  if (id === AIR) return 0;
  const { faces, shape, opaque } = mover?.material ?? world.material(id);

  // Walls are pale and floors dark, whatever their textures, so that the plan reads in any colour mode.
  const { mean } = faces[TOP];
  const standing = z === vision.level && shape[0].z1 === 1 && (!mover || world.clearance(x, y, z) < 1);
  const tone = standing ? (opaque ? 190 : 135) : Math.max(90 - 6 * (vision.level - 1 - z), 50);
  const color = mover && mover.plan.type !== 'secret' ? mix(mean, GOLD, 0.6) : withLuma(mean, tone);
  if (!sees(vision, x, y)) return scale(mix(color, luma(color) * 0x010101, 0.4), REMEMBERED);

  const far = Math.min(length(x - Math.floor(player.x), y - Math.floor(player.y)) / VISION_RADIUS, 1);
  const light = NEAR + (FAR - NEAR) * far;
  const lamps = renderer.lampsAt(x, y, vision.level);
  return rgb(
    red(color) * (light + 0.6 * lamps.red),
    green(color) * (light + 0.6 * lamps.green),
    blue(color) * (light + 0.6 * lamps.blue),
  );
}

/** A colour at a given brightness, and a little greyer, so that black can be brightened too. */
function withLuma(color: Color, wanted: number): Color {
  const gain = wanted / (luma(color) + 32);
  return rgb((red(color) + 32) * gain, (green(color) + 32) * gain, (blue(color) + 32) * gain);
}

const ray = new Ray();
/** The pixels of the pane that rays have crossed, so that each is tinted once. */
let crossed = new Uint8Array(0);

/** Tints the fan of the view's rays, each as far as the first wall at eye level. */
function drawRays(picture: Picture, pane: Pane, { camera }: Renderer, { world }: Game, player: Player): void {
  const { zoom } = pane;
  const { vision } = player;
  const { pixels, cellWidth, cellHeight } = picture;
  const [width, height] = [pane.columns * cellWidth, pane.rows * cellHeight];
  // Rays are walked through the pane's pixels, of which a cell of the map has this many.
  const [wide, high] = [zoom * cellWidth, (zoom * cellHeight) / 2];
  if (crossed.length < width * height) crossed = new Uint8Array(width * height);
  crossed.fill(0, 0, width * height);
  for (let i = 0; i <= RAYS * zoom; i++) {
    const sideways = camera.sideways((i * (camera.width - 1)) / (RAYS * zoom));
    const dx = camera.dx - camera.dy * sideways;
    const dy = (camera.dy + camera.dx * sideways) * (high / wide);
    for (ray.start((camera.x - pane.left) * wide, (camera.y - pane.top) * high, dx, dy); ; ray.step()) {
      if (ray.cellX < 0 || ray.cellY < 0 || ray.cellX >= width || ray.cellY >= height) break;
      const key = ray.cellY * width + ray.cellX;
      if (crossed[key]) continue;
      const x = pane.left + Math.floor(ray.cellX / wide);
      const y = pane.top + Math.floor((ray.cellY + 0.5) / high);
      if (!sees(vision, x, y) || world.clearance(x, y, vision.level) < 0.5) break;
      crossed[key] = 1;
      pixels.tint(pane.column * cellWidth + ray.cellX, pane.row * cellHeight + ray.cellY, RAY_COLOR, 0.22);
    }
  }
}

/** Things that matter have a letter, as in a roguelike. Scenery has none. */
function signOf({ kind, health }: Thing): readonly [string, Color] | undefined {
  if (kind.health !== undefined) return health > 0 ? ['!', 0xff5048] : undefined;
  if (kind.exit) return ['>', 0x60ffb0];
  if (kind.key || kind.tool) return ['k', GOLD];
  if (kind.heals) return ['+', 0xff90b0];
  if (kind.score) return ['$', GOLD];
  if (kind.says) return [isWanderer(kind) ? '@' : '?', INK];
  return undefined;
}

function drawFigures(picture: Picture, pane: Pane, game: Game, player: Player): void {
  const inSight = ({ x, y, z }: Thing | Player): boolean => sees(player.vision, x, y) && Math.abs(z - player.z) < 1.5;
  /** Calls `draw` with a figure's column and half row, if it is in the pane. */
  const locate = ({ x, y }: Thing | Player, draw: (x: number, y: number) => void): void => {
    const atX = Math.floor((x - pane.left) * pane.zoom);
    const atY = Math.floor((y - pane.top) * pane.zoom);
    if (atX < 0 || atY < 0 || atX >= pane.columns || atY >= 2 * pane.rows) return;
    draw(pane.column + atX, 2 * pane.row + atY);
  };
  const things = game.things.near(player.x, player.y, VISION_RADIUS + 1).filter(inSight);
  for (const thing of things) {
    const { sprite, light } = thing.kind;
    if (sprite === undefined || signOf(thing) || thing.action === 'die') continue;
    const color = (): Color => light ?? game.map.sprite(sprite).texture('stand', 0).mean;
    locate(thing, (x, y) => fillSquare(picture, pane, x - pane.column, y - 2 * pane.row, 1, color()));
  }
  for (const thing of things) {
    const sign = signOf(thing);
    if (sign) locate(thing, (x, y) => stamp(picture, x, y >> 1, ...sign));
  }
  for (const other of game.players) {
    if (other === player || !inSight(other)) continue;
    const color = PLAYER_COLORS[other.number % PLAYER_COLORS.length];
    locate(other, (x, y) => {
      write(picture, x, y >> 1, arrow(other), PAPER, color);
      write(picture, x + 1, y >> 1, clip(other.name, Math.min(pane.column + pane.columns - x - 1, 8)), color);
    });
  }
  if (inSight(player)) locate(player, (x, y) => write(picture, x, y >> 1, arrow(player), PAPER, 0xffffff));
}

const arrow = ({ angle }: Player): string => ARROWS[Math.round(angle / 45) & 7];
