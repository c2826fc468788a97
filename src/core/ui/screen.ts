import { PIXELS } from '../cells/cells.ts';
import { wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import { Renderer, type RenderOptions } from '../render/renderer.ts';
import type { Game } from '../sim/game.ts';
import type { Player } from '../sim/player.ts';
import { blank, GOLD, write, writeCentred } from './draw.ts';
import { drawAim, drawHand, drawMessages, drawNames, drawWound } from './hud.ts';
import { helpRows, keyHints } from './keys.ts';
import { drawMinimap, type MinimapMode, minimapCorner } from './minimap.ts';
import { closingPanel, drawPanel, helpPanel, type Panel } from './panels.ts';
import { drawStatus, type Hint } from './status.ts';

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
  /** The keys that the status line shows. */
  hints?: readonly Hint[];
}

/** Draws one player's screen: the view, and the panes over it. */
export class Screen {
  private readonly options: ScreenOptions;
  /** Made again for each new picture. */
  private renderer: Renderer | undefined;
  /** What the last frame was drawn from. */
  private last: { game: Game; revision: number; overlays: Overlays; staleAt: number; tooSmall: boolean } | undefined;

  constructor(options: ScreenOptions = {}) {
    this.options = options;
  }

  /** Whether `draw` could change the same picture; `scenery` if only by flames, water and the like. */
  changed(game: Game, overlays: Overlays, clock: number): 'no' | 'scenery' | 'yes' {
    const { last } = this;
    if (last?.tooSmall) return 'no';
    if (last?.game !== game || last.revision !== game.revision || !isSame(last.overlays, overlays)) return 'yes';
    return clock >= last.staleAt ? 'scenery' : 'no';
  }

  /** Draws over the whole picture, and returns it. `clock` is the scenery's time in ticks. */
  draw(picture: Picture, game: Game, player: Player, overlays: Overlays, clock: number): Picture {
    const { viewOnly } = this.options;
    const tooSmall = !viewOnly && (picture.columns < MIN_COLUMNS || picture.rows < MIN_ROWS);
    if (this.renderer?.frame !== picture.pixels) this.renderer = new Renderer(picture.pixels, this.options);
    const { renderer } = this;
    picture.text.glyph.fill(PIXELS);
    if (tooSmall) sayTooSmall(picture);
    else {
      const { minimap } = overlays;
      const hidden = viewOnly || minimap === 'off' ? undefined : minimapCorner(picture, minimap === 'full');
      renderer.render(game, player, clock, hidden);
      if (!viewOnly) this.drawPanes(picture, renderer, game, player, overlays);
    }
    this.last = { game, revision: game.revision, overlays: { ...overlays }, staleAt: renderer.staleAt, tooSmall };
    return picture;
  }

  private drawPanes(picture: Picture, renderer: Renderer, game: Game, player: Player, overlays: Overlays): void {
    const { minimap, help, panel, note, hints = keyHints(game) } = overlays;
    drawHand(picture, renderer, game, player);
    drawWound(picture, game, player);
    drawNames(picture, renderer, game, player);
    drawAim(picture, game, player);
    const edge = minimap === 'off' ? 0 : drawMinimap(picture, renderer, game, player, minimap === 'full');
    drawMessages(picture, player, edge || picture.columns);
    drawStatus(picture, game, player, hints);
    if (note) write(picture, 0, picture.rows - 2, ` ${note} `, GOLD);
    const top = help
      ? helpPanel(game.map.name, helpRows(game, this.options.mouse ?? false), picture.columns)
      : (panel ?? closingPanel(game, player));
    if (top) drawPanel(picture, top);
  }
}

function isSame(a: Overlays, b: Overlays): boolean {
  return a.minimap === b.minimap && a.help === b.help && a.panel === b.panel && a.note === b.note;
}

function sayTooSmall(picture: Picture): void {
  blank(picture);
  const lines = wrapText(`Too small: the window needs ${MIN_COLUMNS}x${MIN_ROWS}.`, picture.columns);
  for (const [i, line] of lines.entries())
    writeCentred(picture, Math.max((picture.rows - lines.length) >> 1, 0) + i, line);
}
