import type { Loop } from '../../app/session/loop.ts';
import type { Scene } from '../../app/session/scene.ts';
import { Session, type SessionOptions } from '../../app/session/session.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import { Display, type DisplayOptions } from './display.ts';
import { Terminal, type TerminalOptions } from './terminal.ts';

export type TerminalSessionOptions = SessionOptions & TerminalOptions & DisplayOptions;

/** A session on any pair of streams: a local terminal, an SSH channel or a test's. It ends when either does. */
export class TerminalSession extends Session {
  readonly terminal: Terminal;
  readonly display: Display;
  private readonly streams: readonly NodeJS.EventEmitter[];
  private readonly onEnd = (): void => void this.end();

  constructor(loop: Loop, options: TerminalSessionOptions) {
    const terminal = new Terminal(options);
    const display = new Display(terminal, options);
    super(loop, display, options);
    this.terminal = terminal;
    this.display = display;
    display.notify = (text) => this.notify(text);
    this.streams = [options.input, options.output];
  }

  /** Takes the terminal over, and shows the first scene. */
  override start(scene: Scene): void {
    if (!this.running) return;
    for (const stream of this.streams) stream.on('error', this.onEnd).on('close', this.onEnd).on('end', this.onEnd);
    this.display.configure(this.settings, this.settings.mouse);
    this.terminal.open((event) => this.receive(event));
    super.start(scene);
  }

  resize(columns: number, rows: number): void {
    this.display.resize(columns, rows);
  }

  /** Restores the terminal until `resume`, as for Ctrl-Z. */
  suspend(): Promise<void> {
    this.suspended = true;
    this.top?.covered?.();
    return this.terminal.close();
  }

  resume(): void {
    if (!this.running) return;
    this.suspended = false;
    this.terminal.open((event) => this.receive(event));
    // A new sender sets its own modes again.
    this.resize(this.display.columns, this.display.rows);
    this.present(this.loop.clock.now());
  }

  protected override async release(): Promise<void> {
    await this.terminal.close();
    for (const stream of this.streams) stream.off('error', this.onEnd).off('close', this.onEnd).off('end', this.onEnd);
  }

  /** Every terminal's arrow keys parse as presses, so they are marked as typed unless a release will follow. */
  private receive(event: UserEvent): void {
    const typed = event.type === 'key' && event.phase !== 'release' && !this.terminal.releases;
    this.input(typed ? { ...event, phase: 'typed' } : event);
  }
}
