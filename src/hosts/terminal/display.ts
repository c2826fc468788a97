import { TICK } from '../../app/session/loop.ts';
import type { FrameSource, Presenter } from '../../app/session/presenter.ts';
import type { Settings } from '../../app/session/settings.ts';
import type { CellStyle } from '../../engine/cells/colors.ts';
import { CellSender } from './output/cell-sender.ts';
import { ImageSender } from './output/image-sender.ts';
import type { Sender, SenderOptions } from './output/sender.ts';
import { MAX_COLUMNS, MAX_ROWS } from './output/working-cells.ts';
import type { DisplayChoices } from './probe/probe.ts';
import type { Terminal } from './terminal.ts';

export interface DisplayOptions extends Omit<SenderOptions, 'interval'> {
  /** The most frames a second; by default, one a tick. */
  readonly fps?: number;
}

/** Milliseconds after which a terminal that has not confirmed a detail is assumed to lack it. */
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
  /** Made anew for each size, cell style and detail. */
  sender?: Sender;
  /** Tells the player that what they asked for cannot be shown. */
  notify?: (text: string) => void;
  private readonly terminal: Terminal;
  private readonly options: DisplayOptions;
  /** Milliseconds from one frame to the next, at best. */
  private readonly interval: number;
  private cellStyle?: CellStyle;
  private nextFrameAt = -Infinity;
  /** The player's choices, since when they have waited for the terminal's replies, and whether they were checked. */
  private requested: DisplayChoices & { since?: number; settled?: boolean } = { colors: 'auto', detail: 'half' };

  constructor(terminal: Terminal, options: DisplayOptions) {
    this.terminal = terminal;
    this.options = options;
    this.interval = Math.max(TICK, 1000 / (options.fps ?? Infinity));
    this.resize(options.columns, options.rows);
  }

  get roundTrip(): number | undefined {
    return this.terminal.pacer.roundTrip;
  }

  get lacksKeyReleases(): boolean {
    return !this.terminal.releases;
  }

  finestDetail(): Settings['detail'] {
    const { terminal } = this;
    const { probe } = terminal;
    if (probe.cellStyle.colors === 'ascii') return 'ascii';
    if (!probe.triesEveryDetail) {
      probe.triesEveryDetail = true;
      terminal.choose(this.requested);
    }
    return probe.findings.detail('best', probe.cellStyle);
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
    if (colors !== this.requested.colors || detail !== this.requested.detail) this.requested = { colors, detail };
  }

  /**
   * Makes the next frame a whole one, sent as soon as the terminal is ready. The sender is kept: a new one for each
   * Ctrl-L would keep a server collecting garbage.
   */
  forget(): void {
    this.sender?.forget();
    if (!this.options.sharesHost) this.nextFrameAt = -Infinity;
  }

  present(source: FrameSource, now: number): void {
    const { terminal, interval } = this;
    this.notifyIfUnsupported(now);
    if (this.cellStyle !== terminal.probe.cellStyle) this.sender = undefined;
    if (this.sender?.wants(source, now) === false) return;
    // Frames follow ticks, so the tick nearest to a frame's time takes it.
    if (now + TICK / 2 < this.nextFrameAt || !terminal.ready(now, TICK / 2)) return;
    if (interval > TICK) this.nextFrameAt = Math.max(this.nextFrameAt, now - TICK / 2) + interval;

    const parts = (this.sender ?? this.startSender(source, now)).frame(source, now);
    const bytes = parts.reduce((sum, { length }) => sum + length, 0);
    if (bytes === 0) return;
    terminal.show(parts, now);
    this.frames++;
    this.bytes += bytes;
  }

  private startSender(source: FrameSource, now: number): Sender {
    const { terminal, columns, rows, interval } = this;
    const { cellStyle, detail } = terminal.probe;
    const options = { ...this.options, columns, rows, interval };
    this.cellStyle = cellStyle;
    terminal.useImages(detail === 'pixels');
    this.sender = detail === 'pixels' ? new ImageSender(terminal, options) : new CellSender(terminal, options, detail);
    this.sender.wants(source, now);
    return this.sender;
  }

  /** Tells the player, once, if the detail that they chose cannot be shown. */
  private notifyIfUnsupported(now: number): void {
    const { requested, terminal } = this;
    requested.since ??= now;
    if (requested.settled || (terminal.awaitsReplies && now < requested.since + ANSWER_WAIT)) return;
    requested.settled = true;
    const { detail, cellStyle, findings } = terminal.probe;
    if (requested.detail === 'best' || requested.detail === detail) return;
    const lacksColors = findings.detail(requested.detail, findings.cellStyle('truecolor')) === requested.detail;
    const [shown, where] =
      cellStyle.colors === 'ascii'
        ? ['characters', 'in ascii']
        : [
            cellStyle.blocks === 'none' ? 'whole cells' : NAMES[detail],
            lacksColors ? `in ${cellStyle.colors} colours` : 'here',
          ];
    this.notify?.(`Showing ${shown}: ${NAMES[requested.detail]} cannot be drawn ${where}.`);
  }
}
