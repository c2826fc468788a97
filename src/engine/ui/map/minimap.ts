// The map as a small pane that follows the player.

import type { Picture } from '../../cells/picture.ts';
import { clamp } from '../../world/math.ts';
import { type Area, DIM, outline, write } from '../draw.ts';
import { drawMap } from './draw.ts';
import type { MapScale, MapSubject } from './ground.ts';

const COMPASS = ['E', 'SE', 'S', 'SW', 'W', 'NW', 'N', 'NE'];
/** With this many rows inside its border, the minimap has room for square cells of two characters. */
const LARGE_ROWS = 12;

/** The usual place of the minimap, with its border: the top right corner, about a third of the screen high. */
export function minimapArea(screen: Pick<Area, 'columns' | 'rows'>): Area {
  const inside = Math.round(Math.min(0.3 * screen.rows + 0.8, screen.columns / 10));
  const columns = 2 * inside + (inside < 6 || inside >= LARGE_ROWS ? 4 : 6);
  return { column: screen.columns - columns, row: 0, columns, rows: inside + 2 };
}

/** Draws the minimap, with its border, into any area that is at least 3×3. */
export function drawMinimap(picture: Picture, area: Area, subject: MapSubject): void {
  const { game, player } = subject;
  const inside = { column: area.column + 1, row: area.row + 1, columns: area.columns - 2, rows: area.rows - 2 };
  const scale = scaleFor(inside.rows, game.map.landscape);
  const left = firstCell(player.x, game.world.width, inside.columns / scale.columns);
  const top = firstCell(player.y, game.world.height, inside.rows / scale.rows);
  outline(picture, area.column, area.row, area.columns, area.rows);
  drawMap(picture, inside, subject, { left, top, scale });

  const bottom = area.row + area.rows - 1;
  const heading = COMPASS[Math.round(player.angle / 45) & 7];
  const place = game.map.landscape ? `${Math.floor(player.x)},${Math.floor(player.y)}` : '';
  if (inside.columns >= 2) write(picture, inside.column, bottom, heading);
  if (place.length + 3 <= inside.columns)
    write(picture, inside.column + inside.columns - place.length, bottom, place, DIM);
}

/** A cell has a character of its own, so that no symbol hides another, unless too few cells would then fit. */
function scaleFor(rows: number, isLandscape = false): MapScale {
  if (rows >= LARGE_ROWS) return { columns: 2, rows: 1 };
  return { columns: 1, rows: rows < 6 || isLandscape ? 0.5 : 1 };
}

/** A world that fits is centred. A larger one scrolls, a cell at a time, to keep the player in the middle. */
function firstCell(at: number, size: number, room: number): number {
  const cells = Math.floor(room);
  return size <= cells ? -((cells - size) >> 1) : clamp(Math.floor(at) - (cells >> 1), 0, size - cells);
}
