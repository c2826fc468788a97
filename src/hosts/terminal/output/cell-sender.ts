import { TICK } from '../../../app/session/loop.ts';
import type { Subject } from '../../../app/session/presenter.ts';
import { CellGrid } from '../../../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../../engine/cells/colors.ts';
import { pack } from '../../../engine/cells/pack.ts';
import { cellGeometry, type Detail, detailIn, Picture } from '../../../engine/cells/picture.ts';
import type { Terminal } from '../terminal.ts';
import { DEFAULT_TOLERANCE, Encoder } from './encoder.ts';
import { COARSE } from './pacer.ts';
import { LONGEST_STILL, REST, SCENERY_SHARE, type Sender, type SenderOptions, Viewer } from './sender.ts';

/** Milliseconds of the link's time that one frame may take. What does not fit goes in the next. */
const LONGEST_FRAME = 300;
/** A cell that stays as it is for this many milliseconds is mended, with at most this share of the link's time. */
const STILL = 250;
const MENDING_SHARE = 0.3;
/** The host, and not the link, is what holds frames back once it asks for this much more tolerance. */
const BEHIND = 1.25;

/**
 * Sends the picture as cells of block characters.
 *
 * What happens in the game goes first, as coarsely as the link needs. While the viewer rests, what is left of each
 * frame's budget refines the picture until it is exact. Only then does the scenery's clock go on, in steps that are
 * spaced to suit the link and are not made exact, since the next would undo that.
 */
export class CellSender implements Sender {
  /** The last picture drawn, packed and reduced. */
  readonly grid: CellGrid;
  readonly encoder: Encoder;
  private readonly terminal: Terminal;
  private readonly options: SenderOptions;
  private readonly look: CellStyle;
  private readonly picture: Picture;
  private readonly viewer = new Viewer();
  /** Of the last picture drawn. */
  private revision?: number;
  /** When `wants` was last called, and how many ticks after the call before. */
  private askedAt = Infinity;
  private ticksApart = 0;
  private movedAt = -Infinity;
  private mendedAt = -Infinity;
  /** Whether cells may be left from coarse frames. */
  private mending = false;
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
    /** When the link will have earned the next step. */
    nextAt: 0,
  };
  /** The parts of the frame being made, and their size. */
  private readonly parts: Uint8Array[] = [];
  private bytes = 0;

  constructor(terminal: Terminal, options: SenderOptions, detail: Detail) {
    const { columns, rows } = options;
    this.terminal = terminal;
    this.options = options;
    this.look = terminal.probe.look;
    this.picture = new Picture(cellGeometry(columns, rows, detailIn(this.look.colors, detail)));
    this.grid = new CellGrid(columns, rows);
    this.encoder = new Encoder(columns, rows, this.look, terminal.probe.traits);
  }

  wants(subject: Subject, now: number): boolean {
    this.ticksApart = (now - this.askedAt) / TICK;
    this.askedAt = now;
    if (this.viewer.moved(subject) || this.revision === undefined) this.movedAt = now;
    const resting = now >= this.movedAt + REST;
    if (!resting) this.settled = this.scenery.running = this.scenery.stepping = false;
    return subject.revision !== this.revision || this.steps(subject, now) || (resting && !this.settled);
  }

  frame(subject: Subject, now: number): readonly Uint8Array[] {
    const { scenery, grid } = this;
    const { pacer } = this.terminal;
    const ticks = subject.view?.game.ticks ?? 0;
    const resting = now >= this.movedAt + REST;
    const changed = subject.revision !== this.revision;
    const steps = this.steps(subject, now);
    if (steps || !resting || scenery.clock > ticks) {
      scenery.clock = ticks;
      scenery.nextAt = now;
      scenery.running = scenery.stepping = steps;
    }
    if (changed || steps) {
      this.revision = subject.revision;
      scenery.staleAt = subject.draw(this.picture, scenery.clock);
      reduce(pack(this.picture, grid, this.look.colors), this.look);
    }

    this.parts.length = this.bytes = 0;
    this.encoder.hasRoom = pacer.hasRoom;
    if (changed) this.addAction(resting, now);
    this.settled = resting && this.addDetail();
    if (scenery.stepping) {
      scenery.nextAt = Math.min(scenery.nextAt + this.bytes / pacer.capacity / SCENERY_SHARE, now + LONGEST_STILL);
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
  private steps({ view, revision }: Subject, now: number): boolean {
    const { staleAt, nextAt } = this.scenery;
    const stale = revision !== this.revision || (view?.game.ticks ?? 0) >= staleAt;
    return this.settled && staleAt < Infinity && stale && now >= nextAt;
  }

  private addAction(resting: boolean, now: number): void {
    const { pacer } = this.terminal;
    const { interval, sharesHost } = this.options;
    // A shared host that falls behind makes frames coarser: a smaller one is quicker to encode and compress.
    const forHost = sharesHost ? DEFAULT_TOLERANCE * this.ticksApart : 0;
    const tolerance = Math.max(pacer.tolerance, Math.min(forHost, COARSE));
    this.encoder.hurried = forHost > pacer.tolerance * BEHIND;
    const bytes = this.add('encode', tolerance, pacer.capacity * LONGEST_FRAME);
    // The small changes that a resting viewer sees say nothing of what walking will cost.
    if (!resting || bytes > pacer.capacity * interval) pacer.fit(bytes, interval);
    if (now >= this.mendedAt + STILL) this.addMending(tolerance > DEFAULT_TOLERANCE, resting, now);
  }

  /** Action can take the whole of every frame, and what it has passed over would then stay coarse for good. */
  private addMending(coarse: boolean, resting: boolean, now: number): void {
    const end = this.bytes + this.terminal.pacer.capacity * Math.min(now - this.mendedAt, 2 * STILL) * MENDING_SHARE;
    this.mendedAt = now;
    const mended = (coarse || this.mending || resting) && this.add('mend', DEFAULT_TOLERANCE, end - this.bytes) > 0;
    this.mending = coarse || mended;
    if (resting && !this.scenery.running && this.bytes < end) this.add('mend', 0, end - this.bytes);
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
  private add(pass: 'encode' | 'mend', tolerance: number, budget: number): number {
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
