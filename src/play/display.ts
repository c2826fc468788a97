import type { Game } from '../game/game.ts';
import type { Pose } from '../game/map.ts';
import type { Player } from '../game/player.ts';
import type { CellGrid } from '../screen/cells.ts';
import { type Look, reduce } from '../screen/colors.ts';
import { type Overlays, Screen } from '../screen/screen.ts';
import { DEFAULT_TOLERANCE, Encoder } from '../terminal/encoder.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { TICK } from './clock.ts';

export interface DisplayOptions {
  readonly columns: number;
  readonly rows: number;
  readonly fov?: number;
  readonly flat?: boolean;
  /** The most frames a second; by default, one a tick. */
  readonly fps?: number;
  /** `auto` lets a moving picture be slightly off, to send fewer bytes. */
  readonly quality?: 'auto' | 'exact';
}

/** A larger window gets a picture of this size in its corner. A 4K screen holds 960×270 cells of 4×8 pixels. */
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 300;
/** Milliseconds without motion after which the picture is made exact. Shorter pauses are part of moving. */
const REST = 120;
const POSE = ['x', 'y', 'z', 'angle', 'pitch'] as const;

/** What one terminal shows of a game: decides when a frame is worth sending, draws it, and sends it. */
export class Display {
  columns = 0;
  rows = 0;
  /** Totals of what has been sent. */
  frames = 0;
  bytes = 0;
  private readonly terminal: Terminal;
  private readonly options: DisplayOptions;
  /** All that is made for one size and look. `grid` is the last one drawn, reduced to that look. */
  private surface?: { readonly screen: Screen; readonly encoder: Encoder; readonly look: Look; grid?: CellGrid };
  private nextFrameAt = -Infinity;
  private movedAt = -Infinity;
  private readonly pose: Pose = { x: 0, y: 0, z: 0, angle: 0, pitch: 0 };

  constructor(terminal: Terminal, options: DisplayOptions) {
    this.terminal = terminal;
    this.options = options;
    this.resize(options.columns, options.rows);
  }

  /** A size of 0 means that the terminal does not know its own. */
  resize(columns: number, rows: number): void {
    this.columns = Math.min(columns || 80, MAX_COLUMNS);
    this.rows = Math.min(rows || 24, MAX_ROWS);
    this.forget();
  }

  /** Makes the next frame a whole one, sent as soon as the terminal is ready. */
  forget(): void {
    this.surface = undefined;
    this.nextFrameAt = -Infinity;
  }

  /** Sends a frame if one is due, the terminal is ready for it, and it would differ from what is shown. */
  update(game: Game, player: Player, overlays: Overlays, now: number): void {
    const { terminal, options, columns, rows } = this;
    const { look } = terminal;
    // Frames follow ticks, so the tick nearest to a frame's time takes it.
    if (now + TICK / 2 < this.nextFrameAt || !terminal.ready(now)) return;
    if (this.surface?.look !== look) {
      this.surface = { screen: new Screen(columns, rows, options), encoder: new Encoder(columns, rows, look), look };
    }
    const { surface } = this;
    const { screen, encoder } = surface;

    const change = surface.grid ? screen.changed(game, player, overlays, game.ticks) : 'yes';
    // Only the viewer's own motion counts: in a shared world something is always moving somewhere.
    if (!surface.grid || POSE.some((field) => this.pose[field] !== player[field])) this.movedAt = now;
    for (const field of POSE) this.pose[field] = player[field];
    const resting = now - this.movedAt >= REST;
    if (change === 'no' && (encoder.exact || !resting)) return;
    if (change !== 'no' || !surface.grid) {
      surface.grid = screen.draw(game, player, overlays, game.ticks);
      reduce(surface.grid, look);
    }

    const frame = encoder.encode(surface.grid, resting || options.quality === 'exact' ? 0 : DEFAULT_TOLERANCE);
    if (frame.length === 0) return;
    terminal.show(frame, now);
    this.frames++;
    this.bytes += frame.length;
    if (options.fps) this.nextFrameAt = Math.max(this.nextFrameAt, now - TICK / 2) + 1000 / options.fps;
  }
}
