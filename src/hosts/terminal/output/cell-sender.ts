import { TICK } from '../../../app/session/loop.ts';
import type { FrameSource } from '../../../app/session/presenter.ts';
import { CellGrid } from '../../../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../../engine/cells/colors.ts';
import { pack } from '../../../engine/cells/pack.ts';
import { cellGeometry, type Detail, detailIn, Picture } from '../../../engine/cells/picture.ts';
import type { Terminal } from '../terminal.ts';
import { DEFAULT_TOLERANCE, Encoder } from './encoder.ts';
import { COARSE } from './pacer.ts';
import {
  MAX_SCENERY_PAUSE,
  REST_DELAY,
  SCENERY_SHARE,
  type Sender,
  type SenderOptions,
  ViewerMotion,
} from './sender.ts';

/** Milliseconds that one frame may take to transmit. What does not fit goes in the next. */
const MAX_FRAME_TIME = 300;
/** A cell that stays as it is for this many milliseconds is refined, using at most this share of the bandwidth. */
const REFINE_INTERVAL = 250;
const REFINING_SHARE = 0.3;
/** The host, and not the connection, is what holds frames back once it asks for this much more tolerance. */
const HOST_BOUND_RATIO = 1.25;

/**
 * Sends the picture as cells of block characters.
 *
 * What happens in the game goes first, as coarsely as the connection needs. While the viewer rests, what is left of
 * each frame's budget refines the picture until it is exact. Only then does the scenery's clock go on, in steps that
 * are spaced to suit the connection and are not made exact, since the next would undo that.
 */
export class CellSender implements Sender {
  /** The last picture drawn, packed and reduced. */
  readonly grid: CellGrid;
  readonly encoder: Encoder;
  private readonly terminal: Terminal;
  private readonly options: SenderOptions;
  private readonly cellStyle: CellStyle;
  private readonly picture: Picture;
  private readonly viewer = new ViewerMotion();
  /** The source's revision in the last picture drawn. */
  private revision?: number;
  /** When `wants` was last called, and how many ticks after the call before. */
  private askedAt = Infinity;
  private ticksApart = 0;
  private movedAt = -Infinity;
  private refinedAt = -Infinity;
  /** Whether cells may be left from coarse frames. */
  private refining = false;
  /** Whether the terminal shows the last grid as well as it is going to. */
  private settled = false;
  private readonly scenery = {
    /** Its time, in ticks. */
    clock: 0,
    /** The tick at which it will first look different. */
    staleAt: Infinity,
    /** Whether it has taken a step since the viewer came to rest, and whether one is still being sent. */
    running: false,
    stepping: false,
    /** When its share of the bandwidth allows the next step. */
    nextAt: 0,
  };
  /** The parts of the frame being made, and their size. */
  private readonly parts: Uint8Array[] = [];
  private bytes = 0;

  constructor(terminal: Terminal, options: SenderOptions, detail: Detail) {
    const { columns, rows } = options;
    this.terminal = terminal;
    this.options = options;
    this.cellStyle = terminal.probe.cellStyle;
    this.picture = new Picture(cellGeometry(columns, rows, detailIn(this.cellStyle.colors, detail)));
    this.grid = new CellGrid(columns, rows);
    this.encoder = new Encoder(columns, rows, this.cellStyle, terminal.probe.features);
  }

  wants(source: FrameSource, now: number): boolean {
    this.ticksApart = (now - this.askedAt) / TICK;
    this.askedAt = now;
    if (this.viewer.moved(source) || this.revision === undefined) this.movedAt = now;
    const resting = now >= this.movedAt + REST_DELAY;
    if (!resting) this.settled = this.scenery.running = this.scenery.stepping = false;
    return source.revision !== this.revision || this.sceneryIsDue(source, now) || (resting && !this.settled);
  }

  frame(source: FrameSource, now: number): readonly Uint8Array[] {
    const { scenery, grid } = this;
    const { pacer } = this.terminal;
    const ticks = source.view?.game.ticks ?? 0;
    const resting = now >= this.movedAt + REST_DELAY;
    const changed = source.revision !== this.revision;
    const steps = this.sceneryIsDue(source, now);
    if (steps || !resting || scenery.clock > ticks) {
      scenery.clock = ticks;
      scenery.nextAt = now;
      scenery.running = scenery.stepping = steps;
    }
    if (changed || steps) {
      this.revision = source.revision;
      scenery.staleAt = source.draw(this.picture, scenery.clock);
      reduce(pack(this.picture, grid, this.cellStyle.colors), this.cellStyle);
    }

    this.parts.length = this.bytes = 0;
    this.encoder.hasSpareBandwidth = pacer.hasSpareBandwidth;
    if (changed) this.addChanges(resting, now);
    this.settled = resting && this.addDetail();
    if (scenery.stepping) {
      scenery.nextAt = Math.min(scenery.nextAt + this.bytes / pacer.capacity / SCENERY_SHARE, now + MAX_SCENERY_PAUSE);
      scenery.stepping = !this.settled;
    }
    return this.parts;
  }

  forget(): void {
    this.encoder.forget();
    this.revision = undefined;
    this.settled = false;
  }

  /** Whether the scenery takes its next step. */
  private sceneryIsDue({ view, revision }: FrameSource, now: number): boolean {
    const { staleAt, nextAt } = this.scenery;
    const stale = revision !== this.revision || (view?.game.ticks ?? 0) >= staleAt;
    return this.settled && staleAt < Infinity && stale && now >= nextAt;
  }

  private addChanges(resting: boolean, now: number): void {
    const { pacer } = this.terminal;
    const { interval, sharesHost } = this.options;
    // A shared host that falls behind makes frames coarser: a smaller one is quicker to encode and compress.
    const hostTolerance = sharesHost ? DEFAULT_TOLERANCE * this.ticksApart : 0;
    const tolerance = Math.max(pacer.tolerance, Math.min(hostTolerance, COARSE));
    this.encoder.cpuBound = hostTolerance > pacer.tolerance * HOST_BOUND_RATIO;
    const bytes = this.add('encode', tolerance, pacer.capacity * MAX_FRAME_TIME);
    // The small changes that a resting viewer sees say nothing of what walking will cost.
    if (!resting || bytes > pacer.capacity * interval) pacer.fit(bytes, interval);
    if (now >= this.refinedAt + REFINE_INTERVAL) this.addRefinement(tolerance > DEFAULT_TOLERANCE, resting, now);
  }

  /**
   * Refines cells that have stopped changing. Otherwise motion could use all of every frame, and they would stay
   * coarse.
   */
  private addRefinement(coarse: boolean, resting: boolean, now: number): void {
    const end =
      this.bytes + this.terminal.pacer.capacity * Math.min(now - this.refinedAt, 2 * REFINE_INTERVAL) * REFINING_SHARE;
    this.refinedAt = now;
    const refined = (coarse || this.refining || resting) && this.add('refine', DEFAULT_TOLERANCE, end - this.bytes) > 0;
    this.refining = coarse || refined;
    if (resting && !this.scenery.running && this.bytes < end) this.add('refine', 0, end - this.bytes);
    // A flicker is no motion. But while the viewer moves, many cells come near their old colour by chance.
    this.encoder.remember(this.grid, resting ? DEFAULT_TOLERANCE : 0);
  }

  /** Spends what is left of a frame's budget on the whole picture, coarse to fine. Returns whether that finished it. */
  private addDetail(): boolean {
    const budget = this.terminal.pacer.capacity * this.options.interval;
    const flickers = this.scenery.running && this.scenery.staleAt < Infinity;
    for (const tolerance of flickers ? [DEFAULT_TOLERANCE] : [DEFAULT_TOLERANCE, 0]) {
      do {
        if (this.encoder.exact && this.bytes > 0) return true;
        if (this.bytes >= budget) return false;
      } while (this.add('encode', tolerance, budget - this.bytes) > 0);
    }
    return true;
  }

  /** Adds one pass of the encoder to the frame, and returns its size. */
  private add(pass: 'encode' | 'refine', tolerance: number, budget: number): number {
    const { encoder, grid, parts } = this;
    // The last part still lies in the encoder's buffer. Most frames have only one, and need no copy.
    const last = parts.pop();
    if (last) parts.push(new Uint8Array(last));
    const part = this.options.quality === 'exact' ? encoder.encode(grid, 0) : encoder[pass](grid, tolerance, budget);
    parts.push(part);
    this.bytes += part.length;
    return part.length;
  }
}
