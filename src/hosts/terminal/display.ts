import { TICK } from '../../app/session/loop.ts';
import type { Presenter, Subject } from '../../app/session/presenter.ts';
import type { Settings } from '../../app/session/settings.ts';
import type { CellStyle } from '../../engine/cells/colors.ts';
import { CellSender } from './output/cell-sender.ts';
import { MAX_COLUMNS, MAX_ROWS } from './output/errors.ts';
import { ImageSender } from './output/image-sender.ts';
import type { Sender, SenderOptions } from './output/sender.ts';
import type { Choices } from './probe/probe.ts';
import type { Terminal } from './terminal.ts';

export interface DisplayOptions extends Omit<SenderOptions, 'interval'> {
  /** The most frames a second; by default, one a tick. */
  readonly fps?: number;
}

/** Milliseconds after which a terminal that has not said what it draws is taken not to. */
const ANSWER_WAIT = 3000;
const NAMES = {
  half: 'half blocks',
  sextant: 'sextants',
  octant: 'octants',
  pixels: 'pixels',
  ascii: 'characters',
} as const;

/** A terminal's presenter: sends a frame when one is due and the terminal is ready, as cells or as an image. */
export class Display implements Presenter {
  columns = 0;
  rows = 0;
  /** Totals of what has been sent. */
  frames = 0;
  bytes = 0;
  /** Made afresh for each size, look and detail. */
  sender?: Sender;
  /** Tells the player that what they asked for cannot be shown. */
  notify?: (text: string) => void;
  private readonly terminal: Terminal;
  private readonly options: DisplayOptions;
  /** Milliseconds from one frame to the next, at best. */
  private readonly interval: number;
  private look?: CellStyle;
  private nextFrameAt = -Infinity;
  /** What was asked for, and since when it has waited for the terminal's answer. */
  private wish: Choices & { since?: number; settled?: boolean } = { colors: 'auto', detail: 'half' };

  constructor(terminal: Terminal, options: DisplayOptions) {
    this.terminal = terminal;
    this.options = options;
    this.interval = Math.max(TICK, 1000 / (options.fps ?? Infinity));
    this.resize(options.columns, options.rows);
  }

  get roundTrip(): number | undefined {
    return this.terminal.pacer.roundTrip;
  }

  isStalled(now: number): boolean {
    return this.terminal.isStalled(now);
  }

  /** A size of 0 means that the terminal does not know its own. */
  resize(columns: number, rows: number): void {
    this.columns = Math.min(columns || 80, MAX_COLUMNS);
    this.rows = Math.min(rows || 24, MAX_ROWS);
    this.sender = undefined;
    this.forget();
  }

  configure({ colors, detail }: Settings, pointer: boolean): void {
    this.terminal.reportPointer(pointer);
    this.terminal.choose({ colors, detail });
    if (colors !== this.wish.colors || detail !== this.wish.detail) this.wish = { colors, detail };
  }

  /**
   * Makes the next frame a whole one, sent as soon as the terminal is ready. The sender is kept: a new one for each
   * Ctrl-L would keep a server collecting garbage.
   */
  forget(): void {
    this.sender?.forget();
    if (!this.options.sharesHost) this.nextFrameAt = -Infinity;
  }

  present(subject: Subject, now: number): void {
    const { terminal, interval } = this;
    this.checkWish(now);
    if (this.look !== terminal.probe.look) this.sender = undefined;
    if (this.sender?.wants(subject, now) === false) return;
    // Frames follow ticks, so the tick nearest to a frame's time takes it.
    if (now + TICK / 2 < this.nextFrameAt || !terminal.ready(now, TICK / 2)) return;
    if (interval > TICK) this.nextFrameAt = Math.max(this.nextFrameAt, now - TICK / 2) + interval;

    const parts = (this.sender ?? this.startSender(subject, now)).frame(subject, now);
    const bytes = parts.reduce((sum, { length }) => sum + length, 0);
    if (bytes === 0) return;
    terminal.show(parts, now);
    this.frames++;
    this.bytes += bytes;
  }

  private startSender(subject: Subject, now: number): Sender {
    const { terminal, columns, rows, interval } = this;
    const { look, detail } = terminal.probe;
    const options = { ...this.options, columns, rows, interval };
    this.look = look;
    terminal.useImages(detail === 'pixels');
    this.sender = detail === 'pixels' ? new ImageSender(terminal, options) : new CellSender(terminal, options, detail);
    this.sender.wants(subject, now);
    return this.sender;
  }

  private checkWish(now: number): void {
    const { wish, terminal } = this;
    wish.since ??= now;
    if (wish.settled || (terminal.isAsked && now < wish.since + ANSWER_WAIT)) return;
    wish.settled = true;
    const { detail, look, findings } = terminal.probe;
    if (wish.detail === 'best' || wish.detail === detail) return;
    const lacksColors = findings.detail(wish.detail, findings.look('truecolor')) === wish.detail;
    const [shown, where] =
      look.colors === 'ascii'
        ? ['characters', 'in ascii']
        : [look.blocks === 'none' ? 'whole cells' : NAMES[detail], lacksColors ? `in ${look.colors} colours` : 'here'];
    this.notify?.(`Showing ${shown}: ${NAMES[wish.detail]} cannot be drawn ${where}.`);
  }
}
