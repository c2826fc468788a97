import type { CellGrid } from '../../core/cells/cells.ts';
import { type CellStyle, reduce } from '../../core/cells/colors.ts';
import { pack } from '../../core/cells/pack.ts';
import { cellGeometry, Picture } from '../../core/cells/picture.ts';
import { TICK } from '../../core/session/loop.ts';
import type { Presenter, Subject } from '../../core/session/presenter.ts';
import type { Settings } from '../../core/session/settings.ts';
import type { Pose } from '../../core/sim/map.ts';
import { DEFAULT_TOLERANCE, Encoder } from './encoder.ts';
import { COARSE } from './pacer.ts';
import type { Terminal } from './terminal.ts';

export interface DisplayOptions {
  readonly columns: number;
  readonly rows: number;
  /** The most frames a second; by default, one a tick. */
  readonly fps?: number;
  /** `auto` lets a moving picture be slightly off, to send fewer bytes. */
  readonly quality?: 'auto' | 'exact';
  /** Whether others wait while this one's frames are made. They are then made coarser when the host is behind. */
  readonly sharesHost?: boolean;
}

/** A larger window gets a picture of this size in its corner. A 4K screen holds 960×270 cells of 4×8 pixels. */
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 300;
/** Milliseconds without motion after which the picture is made exact. Shorter pauses are part of moving. */
const REST = 120;
/** Milliseconds of the link's time that one frame may take. What does not fit goes in the next. */
const LONGEST_FRAME = 300;
/** A cell that stays as it is for this many milliseconds is mended, with at most this share of the link's time. */
const STILL = 250;
const MENDING_SHARE = 0.3;
/** The share of the link's time that flames and water may take while the viewer rests. */
const SCENERY_SHARE = 0.1;
/** The longest that they then stand still, in milliseconds. */
const LONGEST_STILL = 10_000;
const POSE = ['x', 'y', 'z', 'angle', 'pitch'] as const;

/** All that is made for one size and look. */
interface Buffers {
  readonly picture: Picture;
  readonly encoder: Encoder;
  readonly look: CellStyle;
  /** The last picture drawn, packed and reduced to that look. */
  readonly grid: CellGrid;
}

/**
 * A terminal's presenter: decides when a frame is worth sending, draws it, and sends it.
 *
 * What happens in the game goes first, as coarsely as the link needs. While the viewer rests, what is left of each
 * frame's budget refines the picture until it is exact. Only then does the scenery's clock go on, in steps that are
 * spaced to suit the link and are not made exact, since the next would undo that.
 */
export class Display implements Presenter {
  columns = 0;
  rows = 0;
  /** Totals of what has been sent. */
  frames = 0;
  bytes = 0;
  private readonly terminal: Terminal;
  private readonly options: DisplayOptions;
  /** Milliseconds from one frame to the next, at best. */
  private interval = TICK;
  private buffers?: Buffers;
  /** Of the last picture drawn. */
  private revision = 0;
  private nextFrameAt = -Infinity;
  private updatedAt = Infinity;
  private movedAt = -Infinity;
  private mendedAt = -Infinity;
  /** Whether cells may be left from coarse frames. */
  private mending = false;
  private readonly pose: Pose = { x: 0, y: 0, z: 0, angle: 0, pitch: 0 };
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
  private readonly frame: Uint8Array[] = [];
  private frameBytes = 0;

  constructor(terminal: Terminal, options: DisplayOptions) {
    this.terminal = terminal;
    this.options = options;
    this.resize(options.columns, options.rows);
  }

  get roundTrip(): number | undefined {
    return this.terminal.pacer.roundTrip;
  }

  /** A size of 0 means that the terminal does not know its own. */
  resize(columns: number, rows: number): void {
    this.columns = Math.min(columns || 80, MAX_COLUMNS);
    this.rows = Math.min(rows || 24, MAX_ROWS);
    const { fps = Infinity } = this.options;
    this.interval = Math.max(TICK, 1000 / fps);
    this.forget();
  }

  configure(_settings: Settings, pointer: boolean): void {
    this.terminal.reportPointer(pointer);
  }

  /** Makes the next frame a whole one, sent as soon as the terminal is ready. */
  forget(): void {
    this.buffers = undefined;
    if (!this.options.sharesHost) this.nextFrameAt = -Infinity;
  }

  /** Sends a frame if one is due, the terminal is ready for it, and it would differ from what is shown. */
  present(subject: Subject, now: number): void {
    const { terminal, scenery } = this;
    const { view, revision } = subject;
    const ticks = view?.game.ticks ?? 0;
    if (this.buffers?.look !== terminal.look) this.buffers = undefined;
    const ticksApart = (now - this.updatedAt) / TICK;
    this.updatedAt = now;
    const resting = this.isResting(view?.player ?? this.pose, now);
    if (!resting) this.settled = scenery.running = scenery.stepping = false;
    const changed = !this.buffers || revision !== this.revision;
    const steps =
      this.settled && scenery.staleAt < Infinity && (changed || ticks >= scenery.staleAt) && now >= scenery.nextAt;
    if (!changed && !steps && (this.settled || !resting)) return;
    // Frames follow ticks, so the tick nearest to a frame's time takes it.
    if (now + TICK / 2 < this.nextFrameAt || !terminal.ready(now, TICK / 2)) return;
    if (this.interval > TICK) this.nextFrameAt = Math.max(this.nextFrameAt, now - TICK / 2) + this.interval;

    if (steps || !resting || scenery.clock > ticks) {
      scenery.clock = ticks;
      scenery.nextAt = now;
      scenery.running = scenery.stepping = steps;
    }
    const buffers = changed || steps || !this.buffers ? this.draw(subject) : this.buffers;
    this.frame.length = this.frameBytes = 0;
    buffers.encoder.hasRoom = terminal.pacer.hasRoom;
    if (changed) this.addAction(buffers, resting, ticksApart, now);
    this.settled = resting && this.addDetail(buffers);
    if (scenery.stepping) {
      scenery.nextAt += this.frameBytes / terminal.pacer.capacity / SCENERY_SHARE;
      scenery.nextAt = Math.min(scenery.nextAt, now + LONGEST_STILL);
      scenery.stepping = !this.settled;
    }

    if (this.frameBytes === 0) return;
    terminal.show(this.frame, now);
    this.frames++;
    this.bytes += this.frameBytes;
  }

  /** Only the viewer's own motion counts: in a shared world something is always moving somewhere. */
  private isResting(player: Pose, now: number): boolean {
    if (!this.buffers || POSE.some((field) => this.pose[field] !== player[field])) this.movedAt = now;
    for (const field of POSE) this.pose[field] = player[field];
    return now - this.movedAt >= REST;
  }

  private draw(subject: Subject): Buffers {
    const { columns, rows } = this;
    const { look } = this.terminal;
    const picture = this.buffers?.picture ?? new Picture(cellGeometry(columns, rows));
    this.revision = subject.revision;
    this.scenery.staleAt = subject.draw(picture, this.scenery.clock);
    const grid = pack(picture, this.buffers?.grid);
    reduce(grid, look);
    this.buffers ??= { picture, grid, look, encoder: new Encoder(columns, rows, look, this.terminal.traits) };
    return this.buffers;
  }

  private addAction(buffers: Buffers, resting: boolean, ticksApart: number, now: number): void {
    const { pacer } = this.terminal;
    // A shared host that falls behind makes frames coarser: a smaller one is quicker to encode and compress.
    const least = this.options.sharesHost ? Math.min(DEFAULT_TOLERANCE * ticksApart, COARSE) : 0;
    const tolerance = Math.max(pacer.tolerance, least);
    const bytes = this.add(buffers, tolerance, pacer.capacity * LONGEST_FRAME);
    // The small changes that a resting viewer sees say nothing of what walking will cost.
    if (!resting || bytes > pacer.capacity * this.interval) pacer.fit(bytes, this.interval);
    if (now >= this.mendedAt + STILL) this.addMending(buffers, tolerance > DEFAULT_TOLERANCE, resting, now);
  }

  /** Action can take the whole of every frame, and what it has passed over would then stay coarse for good. */
  private addMending(buffers: Buffers, coarse: boolean, resting: boolean, now: number): void {
    const end =
      this.frameBytes + this.terminal.pacer.capacity * Math.min(now - this.mendedAt, 2 * STILL) * MENDING_SHARE;
    this.mendedAt = now;
    const mended =
      (coarse || this.mending || resting) && this.add(buffers, DEFAULT_TOLERANCE, end - this.frameBytes, 'mend') > 0;
    this.mending = coarse || mended;
    if (resting && !this.scenery.running && this.frameBytes < end) this.add(buffers, 0, end - this.frameBytes, 'mend');
    buffers.encoder.remember(buffers.grid);
  }

  /** Spends what is left of a frame's budget on the whole picture, coarse to fine. Returns whether that finished it. */
  private addDetail(buffers: Buffers): boolean {
    const budget = this.terminal.pacer.capacity * this.interval;
    for (const tolerance of this.scenery.running && this.scenery.staleAt < Infinity
      ? [DEFAULT_TOLERANCE]
      : [DEFAULT_TOLERANCE, 0]) {
      do {
        if (buffers.encoder.exact && this.frameBytes > 0) return true;
        if (this.frameBytes >= budget) return false;
      } while (this.add(buffers, tolerance, budget - this.frameBytes) > 0);
    }
    return true;
  }

  /** Adds one pass of the encoder to the frame, and returns its size. */
  private add(
    { encoder, grid }: Buffers,
    tolerance: number,
    budget: number,
    pass: 'encode' | 'mend' = 'encode',
  ): number {
    // The last part still lies in the encoder's buffer. Most frames have only one, and need no copy.
    const last = this.frame.pop();
    if (last) this.frame.push(new Uint8Array(last));
    const part = this.options.quality === 'exact' ? encoder.encode(grid, 0) : encoder[pass](grid, tolerance, budget);
    this.frame.push(part);
    this.frameBytes += part.length;
    return part.length;
  }
}
