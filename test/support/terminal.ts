import { PassThrough, Writable } from 'node:stream';
import xterm from '@xterm/headless';
import { vi } from 'vitest';

/** Waits for an assertion to hold. The limit is generous, for a loaded machine; a pass does not wait for it. */
export const until = <T>(check: () => T | Promise<T>): Promise<T> =>
  vi.waitFor(check, { timeout: 15_000, interval: 5 });

export interface EmulatorOptions {
  columns?: number;
  rows?: number;
  /** Adds the kitty keyboard protocol's flag stack, which @xterm/headless lacks. */
  kitty?: boolean;
  /** Does not say that it is xterm.js, which would get it truecolor whatever else it says. */
  anonymous?: boolean;
  /** Tells its 24-bit background colour when asked, as xterm does and @xterm/headless does not. */
  readsBack?: boolean;
}

/** @xterm/headless, with what it has been sent and what it shows. */
export class Emulator {
  readonly xterm: xterm.Terminal;
  /** Every write, in order. */
  readonly writes: Buffer[] = [];
  readonly keyboardFlags: number[] = [];
  cursorVisible = true;
  /** Takes each of the terminal's replies. Replace it to delay, split or drop them. */
  reply: (text: string) => void;

  constructor(reply: (text: string) => void, options: EmulatorOptions = {}) {
    const { columns = 80, rows = 24, kitty, anonymous, readsBack } = options;
    this.reply = reply;
    this.xterm = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.xterm.onData((text) => this.reply(text));
    const on = (prefix: string, final: string, act: (parameters: (number | number[])[]) => unknown) =>
      this.xterm.parser.registerCsiHandler({ prefix, final }, (parameters) => {
        act(parameters);
        return false;
      });
    on('?', 'h', (modes) => (this.cursorVisible ||= modes.includes(25)));
    on('?', 'l', (modes) => (this.cursorVisible &&= !modes.includes(25)));
    if (anonymous) this.xterm.parser.registerCsiHandler({ prefix: '>', final: 'c' }, () => true);
    if (readsBack) {
      let background = '';
      on('', 'm', (style) => (background = style.join(';').match(/48;2;\d+;\d+;\d+/)?.[0] ?? ''));
      this.xterm.parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => {
        this.reply(`\x1bP1$r0;${background}m\x1b\\`);
        return true;
      });
    }
    if (!kitty) return;
    on('>', 'u', ([flags]) => this.keyboardFlags.push(flags as number));
    on('<', 'u', () => this.keyboardFlags.pop());
    on('?', 'u', () => this.reply(`\x1b[?${this.keyboardFlags.at(-1) ?? 0}u`));
  }

  write(data: Uint8Array | string): void {
    this.writes.push(Buffer.from(data));
    this.xterm.write(data);
  }

  /** Resolves once all that was written has been taken in. */
  settle(): Promise<void> {
    return new Promise((resolve) => this.xterm.write('', resolve));
  }

  get received(): string {
    return Buffer.concat(this.writes).toString();
  }

  get text(): string {
    const { active } = this.xterm.buffer;
    const line = (row: number) => active.getLine(active.baseY + row)?.translateToString(true);
    return Array.from({ length: this.xterm.rows }, (_, row) => line(row)).join('\n');
  }

  /** The colours of a cell's upper and lower halves. */
  pixels(column: number, row: number): [number, number] {
    const cell = this.xterm.buffer.active.getLine(row)?.getCell(column);
    if (!cell) throw new Error(`no cell at ${column},${row}`);
    const [fg, bg, glyph] = [cell.getFgColor(), cell.getBgColor(), cell.getChars()];
    return glyph === '▀' ? [fg, bg] : glyph === '▄' ? [bg, fg] : [bg, bg];
  }

  /** Everything that a program might leave changed. */
  get state() {
    const { modes, buffer } = this.xterm;
    return { ...modes, screen: buffer.active.type, cursor: this.cursorVisible, keyboard: [...this.keyboardFlags] };
  }
}

/** An emulator at the far end of a pair of streams. Write to `input` to type. */
export function memoryTerminal(options: EmulatorOptions = {}) {
  const input = new PassThrough();
  const emulator = new Emulator((text) => input.write(text), options);
  const output = new Writable({
    highWaterMark: 1 << 24,
    write(data, _encoding, done) {
      emulator.write(data);
      done();
    },
  });
  return { input, output, emulator, columns: emulator.xterm.cols, rows: emulator.xterm.rows };
}
