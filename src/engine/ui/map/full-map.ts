// The map over the whole screen, with its legend, and how it is zoomed and panned.

import { clip, widthOf } from '../../cells/glyphs.ts';
import type { Picture } from '../../cells/picture.ts';
import type { Simulation } from '../../sim/game.ts';
import type { PlayerState } from '../../sim/player.ts';
import { exploredArea } from '../../sim/vision.ts';
import { clamp } from '../../world/math.ts';
import { type Area, DIM, outline, paintCell, repeat, write, writeCell } from '../draw.ts';
import { shownName } from '../panels.ts';
import { drawMap } from './draw.ts';
import { type MapScale, type MapSubject, mapLevels, prepareGround, type Viewport } from './ground.ts';
import type { MapSymbol } from './legend.ts';

/**
 * The steps of zoom. Cells are square, but for the step at which each is one character, as in a map file. From there on
 * the sizes are whole, so that all walls are equally thick.
 */
const SCALES: readonly MapScale[] = [
  ...[256, 128, 64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1].map((cells) => ({ columns: 1 / cells, rows: 0.5 / cells })),
  { columns: 1, rows: 1 },
  ...[2, 4, 6].map((columns) => ({ columns, rows: columns / 2 })),
];
/** A small area is enlarged no further than this to fit the screen. */
const LARGEST_FITTED = 4;
const NORTH = ' north is up ';

/** The point of the world that is in the middle of the full map, and the step of zoom. */
export interface Framing {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

type Size = Pick<Area, 'columns' | 'rows'>;

export const legendRows = ({ columns, rows }: Size): number => (columns < 140 && rows >= 20 ? 2 : 1);

/** The area inside the border. Under it come the legend and the status line. */
const mapArea = (screen: Size): Area => ({
  column: 1,
  row: 1,
  columns: screen.columns - 2,
  rows: screen.rows - 3 - legendRows(screen),
});

const explored = (game: Simulation, player: PlayerState): ReturnType<typeof exploredArea> =>
  exploredArea(player.vision, mapLevels(game, player));

/** All that has been explored, as large as fits on a screen. */
export function fitMap(screen: Size, game: Simulation, player: PlayerState): Framing {
  const area = mapArea(screen);
  const { left, top, right, bottom } = explored(game, player);
  const fits = ({ columns, rows }: MapScale): boolean =>
    columns <= LARGEST_FITTED && columns * (right - left) <= area.columns && rows * (bottom - top) <= area.rows;
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.max(SCALES.findLastIndex(fits), 0) };
}

/** Zooms in by some steps, or out if they are negative. What is at the cell `fixed` of the screen stays there. */
export function zoomMap(framing: Framing, steps: number, screen: Size, fixed?: Pick<Area, 'column' | 'row'>): Framing {
  const zoom = clamp(framing.zoom + steps, 0, SCALES.length - 1);
  if (!fixed) return { ...framing, zoom };
  const area = mapArea(screen);
  const [before, after] = [SCALES[framing.zoom], SCALES[zoom]];
  const right = fixed.column + 0.5 - area.column - area.columns / 2;
  const down = fixed.row + 0.5 - area.row - area.rows / 2;
  return {
    x: framing.x + right / before.columns - right / after.columns,
    y: framing.y + down / before.rows - down / after.rows,
    zoom,
  };
}

/** Moves the middle by some columns and rows, but keeps it over what has been explored, so that the map is never lost. */
export function panMap(framing: Framing, by: Size, game: Simulation, player: PlayerState): Framing {
  const { left, top, right, bottom } = explored(game, player);
  const { columns, rows } = SCALES[framing.zoom];
  const x = clamp(framing.x + by.columns / columns, left, right);
  const y = clamp(framing.y + by.rows / rows, top, bottom);
  return { x, y, zoom: framing.zoom };
}

function viewportOf(area: Size, { x, y, zoom }: Framing): Viewport {
  const scale = SCALES[zoom];
  // The corner is at a whole cell and a whole dot, so that panning moves the picture and does not change it.
  const grain = Math.ceil(1 / scale.columns);
  const left = Math.round((x - area.columns / scale.columns / 2) / grain) * grain;
  const top = Math.round((y - area.rows / scale.rows / 2) / grain) * grain;
  return { left, top, scale };
}

/**
 * Works out the full map of an open world during play, a row in each frame. Its thousands of samples of the land would
 * take longer than a tick if they were all left until the map is opened.
 */
export class FullMapPreloader {
  private viewport: Viewport | undefined;
  private frames = 0;

  advance(screen: Size, subject: MapSubject): void {
    const { game, player } = subject;
    // A screen that draws a single frame has no use for this.
    if (!game.map.landAt || this.frames++ === 0) return;
    const area = mapArea(screen);
    const row = this.frames % area.rows;
    if (row === 0 || !this.viewport) this.viewport = viewportOf(area, fitMap(screen, game, player));
    prepareGround(subject, this.viewport, row, area.columns);
  }
}

/** Covers all of the picture but the status line. With no `framing`, it shows all that has been explored. */
export function drawFullMap(picture: Picture, subject: MapSubject, framing?: Framing): void {
  const { game, player } = subject;
  const area = mapArea(picture);
  outline(
    picture,
    0,
    0,
    area.columns + 2,
    area.rows + 2,
    clip(shownName(game.map.name), area.columns - NORTH.length - 5),
  );
  const symbols = drawMap(picture, area, subject, viewportOf(area, framing ?? fitMap(picture, game, player)));
  const place = ` x ${Math.floor(player.x)}  y ${Math.floor(player.y)}  z ${Math.floor(player.z)} `;
  write(picture, area.columns - place.length, area.rows + 1, place);
  write(picture, area.columns - NORTH.length, 0, NORTH);
  drawLegend(picture, area.rows + 2, symbols);
}

/** Names each symbol once, from the row `top` to the status line. What is drawn last on the map is named first. */
function drawLegend(picture: Picture, top: number, symbols: Set<MapSymbol>): void {
  const entries = [...new Map([...symbols].reverse().map((symbol) => [symbol.label, symbol])).values()];
  for (let row = top; row < picture.rows - 1; row++) repeat(picture, 0, row, picture.columns, ' ');
  let [column, row] = [1, top];
  for (const { label, glyph, ascii, color, background } of entries.sort(
    (a, b) => Number(!a.glyph) - Number(!b.glyph),
  )) {
    const name = clip(label, picture.columns - 4);
    if (column + 2 + widthOf(name) > picture.columns) [column, row] = [1, row + 1];
    if (row >= picture.rows - 1) return;
    if (glyph) writeCell(picture, column, row, glyph, color, background, ascii);
    else paintCell(picture, column, row, background, background, ascii);
    column = write(picture, column + 2, row, name, DIM) + 2;
  }
}
