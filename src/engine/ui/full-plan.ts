import { widthOf } from '../cells/glyphs.ts';
import { DIAGRAM, type Picture } from '../cells/picture.ts';
import type { Camera } from '../render/camera.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { exploredArea } from '../sim/vision.ts';
import { clamp } from '../world/math.ts';
import { clearCells, DIM, outline, PAPER, write } from './draw.ts';
import { arrowOf, type Pane, type Sign } from './map-pane.ts';
import { drawPlan, planLevels } from './plan.ts';

/** Dots for each cell of the map. Whole numbers keep walls of one thickness, but a small window needs finer steps. */
const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
/** The most that a small area is enlarged to fit. */
const FITTED = 6;
const NORTH = ' north is up ';

/** The point of the map that is in the middle of the plan, and its scale. */
export interface Framing {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** The cells inside the border. Under it come the legend and the status line. */
function inside({ columns, rows }: Size): Size {
  const legend = columns < 140 && rows >= 20 ? 2 : 1;
  return { columns: columns - 2, rows: rows - 3 - legend };
}

/** All that has been explored, as large as fits on a screen. */
export function fitPlan(screen: Size, game: Simulation, player: PlayerState): Framing {
  const { columns, rows } = inside(screen);
  const { left, top, right, bottom } = exploredArea(player.vision, planLevels(game, player));
  // The plan begins at a whole cell, which can cost one more each way.
  const most = Math.min(columns / (right - left + 1), (2 * rows) / (bottom - top + 1), FITTED);
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: ZOOMS.findLast((zoom) => zoom <= most) ?? ZOOMS[0] };
}

/** One step in, or with −1 out. */
export function zoomPlan(framing: Framing, step: 1 | -1): Framing {
  return { ...framing, zoom: ZOOMS[ZOOMS.indexOf(framing.zoom) + step] ?? framing.zoom };
}

/** Moves by a number of dots, but keeps the middle over what has been explored, so that it is never lost. */
export function panPlan(
  { x, y, zoom }: Framing,
  dx: number,
  dy: number,
  game: Simulation,
  player: PlayerState,
): Framing {
  const { left, top, right, bottom } = exploredArea(player.vision, planLevels(game, player));
  return { x: clamp(x + dx / zoom, left, right), y: clamp(y + dy / zoom, top, bottom), zoom };
}

/** The plan over all of the screen but the status line, with a legend and the player's coordinates. */
export function drawFullPlan(
  picture: Picture,
  camera: Camera,
  game: Simulation,
  player: PlayerState,
  framing?: Framing,
): void {
  const { x, y, zoom } = framing ?? fitPlan(picture, game, player);
  const { columns, rows } = inside(picture);
  const [left, top] = [Math.round(x - columns / zoom / 2), Math.round(y - rows / zoom)];
  const pane: Pane = { column: 1, row: 1, columns, rows, zoom, left, top };
  outline(picture, 0, 0, columns + 2, rows + 2, game.map.name);
  const signs = drawPlan(picture, pane, camera, game, player);
  const place = ` x ${Math.floor(player.x)}  y ${Math.floor(player.y)}  z ${Math.floor(player.z)} `;
  write(picture, columns - place.length, rows + 1, place);
  // Goals and signs give directions by the compass.
  write(picture, columns - NORTH.length, 0, NORTH);
  drawLegend(picture, rows + 2, [{ character: arrowOf(player), color: 0xffffff, label: 'you', fills: true }, ...signs]);
}

/** Explains each sign once, in the rows from `top` to the status line. Plain colours are the first to be left out. */
function drawLegend(picture: Picture, top: number, signs: readonly Sign[]): void {
  const entries = [...new Map(signs.map((sign) => [sign.label, sign])).values()];
  const isPlain = ({ character }: Sign): number => (character === ' ' ? 1 : 0);
  for (let row = top; row < picture.rows - 1; row++) write(picture, 0, row, ' '.repeat(picture.columns));
  let [column, row] = [1, top];
  for (const { character, color, label, fills } of entries.sort((a, b) => isPlain(a) - isPlain(b))) {
    if (column + 2 + widthOf(label) > picture.columns) [column, row] = [1, row + 1];
    if (row >= picture.rows - 1) return;
    if (character === ' ') {
      const { pixels, cellWidth, cellHeight } = picture;
      clearCells(picture, column, row, 1, DIAGRAM);
      pixels.fill(column * cellWidth, row * cellHeight, (column + 1) * cellWidth, (row + 1) * cellHeight, color);
    } else write(picture, column, row, character, fills ? PAPER : color, fills ? color : PAPER);
    column = write(picture, column + 2, row, label, DIM) + 2;
  }
}
