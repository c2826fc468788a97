import { PIXELS } from '../cells/cells.ts';
import { wrapText } from '../cells/glyphs.ts';
import { type Picture, VIEW } from '../cells/picture.ts';
import { DEFAULT_KEYMAP, type Keymap } from '../input/bindings.ts';
import type { Camera } from '../render/camera.ts';
import { Renderer, type RenderOptions } from '../render/renderer.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Widget } from '../sim/widgets.ts';
import { drawBlockBar, drawTarget } from './building.ts';
import { type Area, blank, GOLD, write, writeCentred } from './draw.ts';
import { drawAim, drawHand, drawMessages, drawNames, drawWound, promptOf } from './hud.ts';
import { hintsOf } from './keys.ts';
import { drawFullMap, type Framing, FullMapPreloader, legendRows } from './map/full-map.ts';
import type { MapStyle } from './map/ground.ts';
import { drawMinimap, minimapArea } from './map/minimap.ts';
import { drawAids, drawTable } from './marks.ts';
import { closingPanel, drawPanel } from './panels.ts';
import { drawQuestion, openQuestion } from './question.ts';
import { drawStatus, type Hint } from './status.ts';
import { drawWidgets, widgetsOf } from './widgets.ts';

/** Below this size the panes do not fit, and the screen says so in place of the picture. */
const MIN_COLUMNS = 32;
const MIN_ROWS = 10;

export interface ScreenOptions extends RenderOptions {
  /** Leaves out every pane and overlay. */
  readonly viewOnly?: boolean;
  /** Adds what helps a player's hands: the outline of the target, the bar of blocks, the dots and labels of rules. */
  readonly aids?: boolean;
  /** Shows one even where there is no building. */
  readonly crosshair?: boolean;
}

/** What one player has over the view. */
export interface Overlays {
  readonly minimap: 'pane' | 'full' | 'off';
  /** `lit` unless given. */
  readonly mapStyle?: MapStyle;
  /** What the full map shows; by default, all that has been explored. */
  readonly framing?: Framing;
  /** Leaves out the player's messages and wounds, which would stay over the full map for as long as the game is paused. */
  readonly paused?: boolean;
  /** The keys that hints and prompts name. */
  readonly keymap?: Keymap;
  /** In place of those that the game's rules would draw, for a client that does not have the rules. */
  readonly widgets?: readonly Widget[];
  /** In place of the game's own, on the status line. */
  readonly hints?: readonly Hint[];
  /** What the host has to say, above the game's own messages. */
  readonly notices?: readonly string[];
  /** One line in the bottom left corner. */
  readonly note?: string;
  /** False leaves the closing screen to a scene. */
  readonly closing?: boolean;
  /** False leaves the player's question to a scene. */
  readonly question?: boolean;
  /** False where the `use` key is another scene's. */
  readonly prompt?: boolean;
}

/** Draws one player's screen: the view, and the panes over it. */
export class Screen {
  private readonly options: ScreenOptions;
  /** Made again for each new picture. */
  private renderer: Renderer | undefined;
  private readonly preloader = new FullMapPreloader();

  constructor(options: ScreenOptions = {}) {
    this.options = options;
  }

  /** The tick at which flames, water and the like will first look different from how they were last drawn. */
  get staleAt(): number {
    return this.renderer?.staleAt ?? Infinity;
  }

  /** That of the last view drawn. */
  get camera(): Camera | undefined {
    return this.renderer?.camera;
  }

  /** Draws over the whole picture, and returns it. `clock` is the scenery's time in ticks. */
  draw(picture: Picture, game: Simulation, player: PlayerState, given: Overlays, clock: number): Picture {
    const overlays: Overlays = game.map.minimap === false ? { ...given, minimap: 'off' } : given;
    const { viewOnly } = this.options;
    if (!viewOnly && refuseIfSmall(picture)) return picture;
    if (this.renderer?.frame !== picture.pixels) this.renderer = new Renderer(picture.pixels, this.options);
    const { renderer } = this;
    const covered = viewOnly ? undefined : areaOfMap(picture, overlays);
    const hidden = covered && { width: covered.columns * picture.cellWidth, height: covered.rows * picture.cellHeight };
    picture.text.glyph.fill(PIXELS);
    picture.layers.fill(VIEW);
    renderer.render(game, player, clock, hidden);
    if (!viewOnly) this.drawPanes(picture, renderer, game, player, overlays);
    return picture;
  }

  private drawPanes(
    picture: Picture,
    renderer: Renderer,
    game: Simulation,
    player: PlayerState,
    overlays: Overlays,
  ): void {
    const { minimap, note, notices = [], closing = true, prompt = true } = overlays;
    const { mapStyle = 'lit', framing, paused } = overlays;
    const keymap = (overlays.keymap ?? DEFAULT_KEYMAP).withActions(game.content.actions);
    const question = openQuestion(game, player);
    const { aids, crosshair, steady } = this.options;
    if (aids) drawTarget(picture, renderer.camera, game, player);
    const widgets = overlays.widgets ?? widgetsOf(game, player);
    const hasStatus = minimap === 'full' || !widgets.some(({ type }) => type === 'hideStatus');
    if (aids) for (const widget of widgets) drawAids(picture, renderer.camera, widget);
    const lineTo = widgets.find((widget) => widget.type === 'line')?.to;
    drawHand(picture, renderer, game, player, lineTo, hasStatus);
    drawWound(picture, game, player, steady);
    drawNames(picture, renderer, game, player);
    drawAim(picture, game, player, crosshair);
    const bar = aids && minimap !== 'full' ? drawBlockBar(picture, game, player) : 0;
    const subject = { game, player, renderer, style: mapStyle };
    const mapArea = areaOfMap(picture, overlays);
    if (minimap === 'full') drawFullMap(picture, subject, framing);
    else if (mapArea) drawMinimap(picture, mapArea, subject);
    if (minimap !== 'full') this.preloader.advance(picture, subject);
    // A shared game goes on under the full map, so a wound shows over it; but red edges would spoil the legend's colours.
    if (minimap === 'full' && !paused) drawWound(picture, game, player, true);
    const bottom = picture.rows - Number(hasStatus) - bar - (minimap === 'full' ? legendRows(picture) : 0);
    const area = { bottom, belowMap: mapArea?.rows ?? 0, mapLeft: mapArea?.column ?? picture.columns };
    if (minimap !== 'full') drawWidgets(picture, game, widgets, keymap, area);
    drawMessages(
      picture,
      game,
      paused ? { ...player, messages: [] } : player,
      notices,
      keymap,
      mapArea?.column || picture.columns,
      bottom,
    );
    if (prompt && !paused && !question) drawWidgets(picture, game, promptOf(player, keymap), keymap, area);
    for (const widget of widgets)
      if (widget.type === 'table' && minimap !== 'full' && !paused) drawTable(picture, widget);
    if (hasStatus) drawStatus(picture, game, player, widgets, keymap, overlays.hints ?? hintsOf(game, keymap));
    if (note) write(picture, 0, picture.rows - 2 - bar, ` ${note} `, GOLD);
    if (question && overlays.question !== false) drawQuestion(picture, question, keymap);
    const panel = closing && closingPanel(game, player, keymap);
    if (panel) drawPanel(picture, panel);
  }
}

/** The cells that the map covers. They always reach the top right corner. */
function areaOfMap(picture: Picture, { minimap }: Overlays): Area | undefined {
  if (minimap === 'full') return { column: 0, row: 0, columns: picture.columns, rows: picture.rows - 1 };
  return minimap === 'pane' ? minimapArea(picture) : undefined;
}

/** If a picture is too small to play on, says so in it and returns true. */
export function refuseIfSmall(picture: Picture): boolean {
  if (picture.columns >= MIN_COLUMNS && picture.rows >= MIN_ROWS) return false;
  blank(picture);
  const lines = wrapText(`Too small: the window needs ${MIN_COLUMNS}x${MIN_ROWS}.`, picture.columns);
  for (const [i, line] of lines.entries())
    writeCentred(picture, Math.max((picture.rows - lines.length) >> 1, 0) + i, line);
  return true;
}
