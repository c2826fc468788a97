import { Display, type DisplayOptions } from '../../hosts/terminal/display.ts';
import { Terminal, type TerminalOptions } from '../../hosts/terminal/terminal.ts';
import type { Intent } from '../sim/intent.ts';
import type { Overlays } from '../ui/screen.ts';
import type { Command } from './bindings.ts';
import { Controls } from './controls.ts';
import type { KeyEvent, UserEvent } from './input.ts';
import type { Member, Stage } from './room.ts';
import { Statistics } from './statistics.ts';

export interface SessionOptions extends TerminalOptions, DisplayOptions {
  readonly name?: string;
  /** Whether the game is this player's alone, so that P and the help screen stop it. */
  readonly canPause?: boolean;
  /** What Ctrl-S and Ctrl-Z do. Without these they do nothing. */
  readonly save?: () => void;
  readonly suspend?: () => void;
  /** Takes an error in drawing or sending a frame, which would otherwise be thrown at the whole room. */
  readonly onFault?: (error: Error) => void;
}

const NEXT_MINIMAP = { pane: 'full', full: 'off', off: 'pane' } as const;
const PAUSED: Overlays['panel'] = { title: 'Paused', lines: ['Press P to play on.'] };

/** One player in a room, on any pair of streams: a local terminal, an SSH channel or a test's. It starts at once. */
export class Session implements Member {
  readonly name: string;
  readonly terminal: Terminal;
  readonly display: Display;
  /** Resolves when the player has left and the terminal has been given back. */
  readonly ended: Promise<void>;
  /** When the player last pressed a key. */
  activeAt = performance.now();
  private readonly room: Stage;
  private readonly options: SessionOptions;
  private readonly controls: Controls;
  private minimap: Overlays['minimap'] = 'pane';
  private help = false;
  private paused = false;
  private suspended = false;
  private statistics?: Statistics;
  private trouble?: { readonly problem: Error; readonly panel: Overlays['panel'] };
  /** Set until the session ends. */
  private finish?: () => void;

  constructor(room: Stage, options: SessionOptions) {
    this.room = room;
    this.options = options;
    this.name = options.name ?? 'you';
    this.terminal = new Terminal(options);
    this.display = new Display(this.terminal, options);
    this.controls = new Controls(options.mouse ?? false);
    const { input, output } = options;
    const end = (): void => void this.end();
    this.ended = new Promise<void>((resolve) => {
      this.finish = resolve;
    }).then(() => {
      for (const stream of [input, output]) stream.off('error', end).off('close', end).off('end', end);
    });
    room.join(this);
    for (const stream of [input, output]) stream.on('error', end).on('close', end).on('end', end);
    this.resume();
  }

  get pausing(): boolean {
    return Boolean(this.options.canPause) && (this.paused || this.help || this.suspended);
  }

  intent(now: number): Intent {
    return this.controls.intent(now);
  }

  present(now: number): void {
    try {
      if (this.finish) this.display.update(this.room.game, this.room.playerOf(this), this.overlays(now), now);
    } catch (error) {
      if (!this.options.onFault) throw error;
      this.options.onFault(error as Error);
    }
  }

  resize(columns: number, rows: number): void {
    this.display.resize(columns, rows);
  }

  /** Lends the terminal back until `resume`. */
  suspend(): Promise<void> {
    this.suspended = true;
    this.controls.stop();
    return this.terminal.close();
  }

  resume(): void {
    if (!this.finish) return;
    this.suspended = false;
    this.terminal.open((event) => this.handle(event));
    this.display.forget();
    this.present(performance.now());
  }

  /** Leaves the room and gives the terminal back. */
  end(): Promise<void> {
    const { finish } = this;
    this.finish = undefined;
    if (finish) {
      this.room.leave(this);
      this.terminal.close().then(finish);
    }
    return this.ended;
  }

  private overlays(now: number): Overlays {
    const { problem } = this.room;
    if (problem !== this.trouble?.problem) {
      const title = 'The map could not be loaded';
      this.trouble = problem && { problem, panel: { title, lines: problem.message.split('\n') } };
    }
    return {
      minimap: this.minimap,
      help: this.help,
      panel: this.trouble?.panel ?? (this.paused && !this.help ? PAUSED : undefined),
      note: this.statistics?.read(this.display, this.terminal.pacer.roundTrip, now),
    };
  }

  private handle(event: UserEvent): void {
    if (event.type === 'key') this.press(event);
    else if (event.type === 'mouse') this.controls.point(event, this.display.columns, this.display.rows);
    else if (!event.focused) this.controls.stop();
    if (this.paused || this.help) this.controls.stop();
  }

  private press(event: KeyEvent): void {
    this.activeAt = performance.now();
    const command = this.controls.key(event, this.terminal.releases, this.activeAt);
    if (this.help && !event.ctrl) {
      if (event.phase === 'typed' || event.phase === 'press') this.help = false;
      this.controls.stop();
    } else if (command) {
      this.obey(command);
    }
  }

  private obey(command: Command): void {
    const { options, display } = this;
    if (command === 'quit') this.end();
    else if (command === 'help') this.help = true;
    else if (command === 'minimap') this.minimap = NEXT_MINIMAP[this.minimap];
    else if (command === 'pause') this.paused = Boolean(options.canPause) && !this.paused;
    else if (command === 'redraw') display.forget();
    else if (command === 'save') options.save?.();
    else if (command === 'suspend') options.suspend?.();
    else this.statistics = this.statistics ? undefined : new Statistics(display, performance.now());
  }
}
