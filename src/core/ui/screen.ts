import { CellGrid, PIXELS } from '../cells/cells.ts';
import type { Framebuffer } from '../render/framebuffer.ts';
import { Renderer, type RenderOptions } from '../render/renderer.ts';
import type { Game } from '../sim/game.ts';
import type { Player } from '../sim/player.ts';
import { cellText, GOLD, PAPER, wrapText, write, writeCentred } from './draw.ts';
import { drawAim, drawHand, drawMessages, drawNames, drawWound } from './hud.ts';
import { drawMinimap, type MinimapMode, minimapCorner } from './minimap.ts';
import { closingPanel, drawPanel, helpPanel, type Panel } from './panels.ts';
import { drawStatus } from './status.ts';

/** Below this size the panes do not fit, and the screen says so in place of the picture. */
const MIN_COLUMNS = 32;
const MIN_ROWS = 10;

export interface ScreenOptions extends RenderOptions {
  /** Leaves out every pane and overlay. */
  readonly viewOnly?: boolean;
  /** Whether the player looks with the mouse, which changes what the help says. */
  readonly mouse?: boolean;
}

/** What one player has asked to see over the view. */
export interface Overlays {
  minimap: MinimapMode;
  help?: boolean;
  panel?: Panel;
  /** One line in the bottom left corner. */
  note?: string;
}

/** One player's screen: the view, and the panes over it, as a grid of cells. */
export class Screen {
  private readonly grid: CellGrid;
  private readonly renderer: Renderer;
  private readonly viewOnly: boolean;
  private readonly mouse: boolean;
  /** What the last frame was drawn from. */
  private last: { game: Game; revision: number; overlays: Overlays; staleAt: number } | undefined;

  constructor(columns: number, rows: number, options: ScreenOptions = {}) {
    this.grid = new CellGrid(columns, rows);
    this.renderer = new Renderer(columns, 2 * rows, options);
    this.grid.figures = this.renderer.frame.figures;
    this.viewOnly = options.viewOnly ?? false;
    this.mouse = options.mouse ?? false;
  }

  private get tooSmall(): boolean {
    return !this.viewOnly && (this.grid.columns < MIN_COLUMNS || this.grid.rows < MIN_ROWS);
  }

  /** Whether `draw` could differ from last time; `scenery` if only by flames, water and the like. */
  changed(game: Game, overlays: Overlays, clock: number): 'no' | 'scenery' | 'yes' {
    const { last } = this;
    if (last && this.tooSmall) return 'no';
    if (last?.game !== game || last.revision !== game.revision || !isSame(last.overlays, overlays)) return 'yes';
    return clock >= last.staleAt ? 'scenery' : 'no';
  }

  /** Draws a frame, in full colour, into a grid that the next call reuses. `clock` is the scenery's time in ticks. */
  draw(game: Game, player: Player, overlays: Overlays, clock: number): CellGrid {
    const { grid, renderer, tooSmall } = this;
    if (tooSmall) sayTooSmall(grid);
    else {
      const hidden =
        this.viewOnly || overlays.minimap === 'off' ? undefined : minimapCorner(grid, overlays.minimap === 'full');
      copyView(renderer.render(game, player, clock, hidden), grid);
      if (!this.viewOnly) this.drawPanes(game, player, overlays);
    }
    const staleAt = tooSmall ? Infinity : renderer.shader.staleAt;
    this.last = { game, revision: game.revision, overlays: { ...overlays }, staleAt };
    return grid;
  }

  private drawPanes(game: Game, player: Player, { minimap, help, panel, note }: Overlays): void {
    const { grid, renderer } = this;
    drawHand(grid, renderer, game, player);
    drawWound(grid, game, player);
    drawNames(grid, renderer, game, player);
    drawAim(grid, game, player);
    const edge = minimap === 'off' ? 0 : drawMinimap(grid, renderer, game, player, minimap === 'full');
    drawMessages(grid, player, edge || grid.columns);
    drawStatus(grid, game, player);
    if (note) write(grid, 0, grid.rows - 2, ` ${cellText(note)} `, GOLD);
    const top = help ? helpPanel(game, this.mouse, grid.columns) : (panel ?? closingPanel(game, player));
    if (top) drawPanel(grid, top);
  }
}

function isSame(a: Overlays, b: Overlays): boolean {
  return a.minimap === b.minimap && a.help === b.help && a.panel === b.panel && a.note === b.note;
}

/** Two pixels go into each cell, one above the other. */
function copyView({ width, height, color }: Framebuffer, { glyph, planes }: CellGrid): void {
  const cells = glyph.length;
  glyph.fill(PIXELS);
  for (let y = 0, cell = cells; y < height; y += 2) {
    for (let pixel = y; pixel < width * height; pixel += height, cell++) {
      planes[cell] = color[pixel];
      planes[cell + cells] = color[pixel + 1];
    }
  }
}

function sayTooSmall(grid: CellGrid): void {
  for (let row = 0; row < grid.rows; row++) write(grid, 0, row, ' '.repeat(grid.columns), PAPER);
  const lines = wrapText(`Too small: the window needs ${MIN_COLUMNS}x${MIN_ROWS}.`, grid.columns);
  for (const [i, line] of lines.entries()) writeCentred(grid, Math.max((grid.rows - lines.length) >> 1, 0) + i, line);
}
