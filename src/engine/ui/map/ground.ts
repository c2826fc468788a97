// The cells of the map, lit and painted. The unit is a dot, which is one column wide and half a row high. A server draws
// this for every player in every frame, so it works a row at a time, with whole numbers for colours.

import type { Picture } from '../../cells/picture.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Simulation } from '../../sim/game.ts';
import type { PlayerState } from '../../sim/player.ts';
import { type LightTest, lightTestFor } from '../../sim/sight.ts';
import { ANY_LEVEL, nearLevels, regionMemory, sees, VISION_RADIUS } from '../../sim/vision.ts';
import { columnIndex } from '../../world/chunk.ts';
import { blue, type Color, green, luma, red, rgb } from '../../world/color.ts';
import { type Area, paintCell, writeCell } from '../draw.ts';
import {
  ASCII_FLOOR_IN_VIEW,
  ASCII_LOWER_WALL,
  ASCII_UPPER_WALL,
  FLOOR,
  LAND,
  type MapSymbol,
  UNEXPLORED,
  WALL,
} from './legend.ts';
import { type Tile, type Tiles, tilesOf } from './tiles.ts';

export type MapStyle = 'lit' | 'plan';

/** Whose map is drawn, and how. */
export interface MapSubject {
  readonly game: Simulation;
  readonly player: PlayerState;
  readonly style: MapStyle;
  /** The renderer of the player's view, which gives the field of view and the lamplight. */
  readonly renderer: Pick<Renderer, 'camera' | 'lampsAt'>;
}

/** The columns and rows of the screen that one cell of the world takes. */
export interface MapScale {
  readonly columns: number;
  readonly rows: number;
}

/** The part of the world that is shown: the cell in the top left corner, and the scale. */
export interface Viewport {
  readonly left: number;
  readonly top: number;
  readonly scale: MapScale;
}

/** Shares of a colour are in 256ths. This is the brightness beside the player, at the edge of sight, and out of sight. */
const NEAR = 256;
const FAR = 224;
const REMEMBERED = 174;
/** The floor inside the field of view is tinted this far toward this colour, and less with distance. */
const VIEW_TINT = 72;
const VIEW_COLOR = 0xfff0b8;
/** The most that lamplight adds to a channel of a floor or a wall. */
const LAMPLIGHT = 52;

/** How well a dot is seen. */
const OUT_OF_SIGHT = 0;
const IN_SIGHT = 1;
const IN_VIEW = 2;

/** More columns than any screen has. */
const MAX_DOTS = 1 << 12;

/** One row of dots. Its arrays never change their size or type, which would make V8 compile this file again. */
class DotRow {
  readonly symbols: MapSymbol[] = Array(MAX_DOTS).fill(UNEXPLORED);
  readonly colors = new Int32Array(MAX_DOTS);
  readonly seen = new Uint8Array(MAX_DOTS);
}

const UPPER = new DotRow();
const LOWER = new DotRow();

/** The levels from which a cell must have been seen to be on the map. An open world has no storeys to keep apart. */
export const mapLevels = (game: Simulation, { vision }: PlayerState): number =>
  game.map.landscape ? ANY_LEVEL : nearLevels(vision);

/** Paints every cell of the area, and adds the symbols that it uses to `used`. */
export function drawGround(
  picture: Picture,
  area: Area,
  subject: MapSubject,
  viewport: Viewport,
  used: Set<MapSymbol>,
): void {
  const sampling = samplingOf(subject, viewport, area.columns, used);
  for (let row = 0; row < area.rows; row++) paintRow(picture, area, area.row + row, UPPER, sampleCells(row, sampling));
}

/** Works out one row of cells and paints nothing, so that its tiles are in the cache. */
export function prepareGround(subject: MapSubject, viewport: Viewport, row: number, columns: number): void {
  sampleCells(row, samplingOf(subject, viewport, columns, new Set()));
}

/** What is the same for every row of one drawing. `count` is the number of dots in a row. */
interface Sampling {
  readonly subject: MapSubject;
  readonly viewport: Viewport;
  readonly used: Set<MapSymbol>;
  readonly count: number;
  readonly tiles: Tiles;
  readonly isLit: LightTest | undefined;
}

function samplingOf(subject: MapSubject, viewport: Viewport, count: number, used: Set<MapSymbol>): Sampling {
  const { game, player } = subject;
  return { subject, viewport, used, count, tiles: tilesOf(game), isLit: lightTestFor(game, player) };
}

/** Puts the upper dots of a row of characters in `UPPER`, and returns the lower ones. */
function sampleCells(row: number, sampling: Sampling): DotRow {
  const { top, scale } = sampling.viewport;
  sampleRow(UPPER, top + (row + (scale.rows < 1 ? 0.25 : 0.5)) / scale.rows, sampling);
  // Where a cell is at least a row high, both dots of a character are alike.
  if (scale.rows >= 1) return UPPER;
  sampleRow(LOWER, top + (row + 0.75) / scale.rows, sampling);
  return LOWER;
}

/** Works out the dots along the line `pointY` of the world. */
function sampleRow(dots: DotRow, pointY: number, { subject, viewport, used, count, tiles, isLit }: Sampling): void {
  const { game, player, renderer } = subject;
  const { vision } = player;
  const { camera } = renderer;
  const { symbols, colors, seen } = dots;
  const levels = mapLevels(game, player);
  const step = 1 / viewport.scale.columns;
  // The tangent of half the field of view.
  const spread = camera.width / 2 / camera.focalX;
  const y = Math.floor(pointY) | 0;
  // What is known of the last cell and its region. Several dots in a row are often in the same one.
  let lastX = -1;
  let memory: readonly number[] | undefined;
  let symbol = UNEXPLORED;
  let lastUsed = UNEXPLORED;
  let color = 0;
  let isInSight = false;

  for (let column = 0; column < count; column++) {
    const pointX = viewport.left + (column + 0.5) * step;
    const x = Math.floor(pointX) | 0;
    if (x !== lastX) {
      if (x >> 4 !== lastX >> 4) memory = x < 0 || y < 0 ? undefined : regionMemory(vision, x, y);
      lastX = x;
      const isKnown = memory !== undefined && (memory[columnIndex(x, y)] & levels) !== 0;
      const tile = !isKnown ? null : step > 1 ? tiles.overviewAt(x, y, vision.level) : tiles.at(x, y, vision.level);
      symbol = tile === null ? UNEXPLORED : tile.symbol;
      isInSight = tile !== null && sees(vision, x, y) && (isLit === undefined || isLit.cell(x, y));
      color = tile === null ? 0 : colorOf(tile, x, y, isInSight, subject);
      if (symbol !== UNEXPLORED && symbol !== lastUsed) {
        used.add(symbol);
        lastUsed = symbol;
      }
    }
    symbols[column] = symbol;
    colors[column] = color;
    seen[column] = isInSight ? IN_SIGHT : OUT_OF_SIGHT;
    if (!isInSight || (symbol !== FLOOR && symbol !== LAND)) continue;
    const ahead = (pointX - camera.x) * camera.dx + (pointY - camera.y) * camera.dy;
    const aside = (pointY - camera.y) * camera.dx - (pointX - camera.x) * camera.dy;
    if (Math.abs(aside) > ahead * spread) continue;
    const tint = (VIEW_TINT * (1 - ahead / (2 * VISION_RADIUS))) | 0;
    colors[column] = shareOf(color, 256 - tint) + shareOf(VIEW_COLOR, tint);
    seen[column] = IN_VIEW;
  }
}

function shareOf(color: Color, share: number): Color {
  return ((Math.imul(color & 0xff00ff, share) >> 8) & 0xff00ff) | ((Math.imul(color & 0xff00, share) >> 8) & 0xff00);
}

function colorOf(tile: Tile, x: number, y: number, isInSight: boolean, { style, player, renderer }: MapSubject): Color {
  const { symbol } = tile;
  const { vision } = player;
  const own = style === 'lit' ? tile.textured : tile.plain;
  // Doors and stairs, whose characters are black, must stay easy to find.
  if (!isInSight) return shareOf(own, symbol.color === 0 ? FAR : REMEMBERED);
  const distance = Math.max(Math.abs(x - vision.x), Math.abs(y - vision.y));
  const color = shareOf(own, (NEAR + ((FAR - NEAR) / VISION_RADIUS) * distance) | 0);
  // Colours that have a meaning are not tinted.
  if (style !== 'lit' || (symbol !== FLOOR && symbol !== WALL)) return color;
  const lamps = renderer.lampsAt(x, y, vision.level);
  const gain = LAMPLIGHT / Math.max(lamps.red, lamps.green, lamps.blue, 1);
  return rgb(red(color) + gain * lamps.red, green(color) + gain * lamps.green, blue(color) + gain * lamps.blue);
}

function paintRow(picture: Picture, area: Area, row: number, upper: DotRow, lower: DotRow): void {
  for (let dot = 0, column = area.column; dot < area.columns; dot++, column++) {
    const symbol = upper.symbols[dot];
    const color = lower.colors[dot];
    if (symbol.glyph !== undefined && symbol === lower.symbols[dot]) {
      // The character is dimmed as much as its background.
      const ink = shareOf(symbol.color, Math.min((256 * luma(color)) / luma(symbol.background), 256) | 0);
      writeCell(picture, column, row, symbol.glyph, ink, color, symbol.ascii);
    } else paintCell(picture, column, row, upper.colors[dot], color, asciiOf(upper, lower, dot, row));
  }
}

/** The ASCII character for two dots, one above the other. Remembered floor is dim: every other character is blank. */
function asciiOf(upper: DotRow, lower: DotRow, dot: number, row: number): string {
  const above = upper.symbols[dot];
  const below = lower.symbols[dot];
  if (above === below && above !== FLOOR && above !== LAND) return above.ascii;
  if (above === WALL && below !== UNEXPLORED) return ASCII_UPPER_WALL;
  if (below === WALL && above !== UNEXPLORED) return ASCII_LOWER_WALL;
  const { symbols, seen } =
    below === UNEXPLORED || (above.glyph !== undefined && below.glyph === undefined) ? upper : lower;
  const symbol = symbols[dot];
  if (symbol !== FLOOR && symbol !== LAND) return symbol.ascii;
  return seen[dot] === IN_VIEW
    ? ASCII_FLOOR_IN_VIEW
    : seen[dot] === IN_SIGHT || (dot + row) % 2 === 0
      ? symbol.ascii
      : ' ';
}
