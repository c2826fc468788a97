import type { Picture } from '../cells/picture.ts';
import type { Corner, Renderer } from '../render/renderer.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { clamp } from '../world/math.ts';
import { outline, write } from './draw.ts';
import { drawFullPlan, type Framing } from './full-plan.ts';
import { drawLitMap } from './lit-map.ts';
import type { Pane } from './map-pane.ts';
import { drawPlan } from './plan.ts';

export interface MinimapOptions {
  readonly minimap: 'pane' | 'full' | 'off';
  /** `lit` unless given. */
  readonly mapStyle?: 'lit' | 'plan';
  /** What a full plan shows; by default, all that has been explored. */
  readonly framing?: Framing;
}

/** Draws the player's level from above. Returns the first column that it covers, or 0 if it leaves no side free. */
export function drawMinimap(
  picture: Picture,
  renderer: Renderer,
  game: Simulation,
  player: PlayerState,
  { minimap, mapStyle, framing }: MinimapOptions,
): number {
  const full = minimap === 'full';
  if (full && mapStyle === 'plan') drawFullPlan(picture, renderer.camera, game, player, framing);
  if (minimap === 'off' || (full && mapStyle === 'plan')) return 0;
  const pane = layOut(picture, game, player, full);
  outline(picture, pane.column - 1, pane.row - 1, pane.columns + 2, pane.rows + 2, full ? game.map.name : '');
  if (mapStyle === 'plan') drawPlan(picture, pane, renderer.camera, game, player);
  else drawLitMap(picture, pane, renderer, game, player);
  if (mapStyle === 'plan' && game.map.landscape) {
    const place = `${Math.floor(player.x)},${Math.floor(player.y)}`;
    write(picture, pane.column + pane.columns - place.length, pane.row + pane.rows, place);
  }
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

function layOut(picture: Picture, { world }: Simulation, player: PlayerState, full: boolean): Pane {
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
