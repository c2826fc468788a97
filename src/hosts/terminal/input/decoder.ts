import type { KeyEvent } from '../../../engine/input/events.ts';
import { parseCsi, parseString, type TerminalEvent } from './events.ts';
import { parseSs3, typed } from './keys.ts';
import { KeyboardLayout } from './layouts.ts';
import { Win32Keys } from './win32.ts';

const CTRL_C = 0x03;
const BEL = 0x07;
const ESC = 0x1b;
/** Characters after which a sequence is given up as noise. The longest real one, a list of attributes, is about 60. */
const MAX_SEQUENCE = 256;

/** `string` is the body of a DCS, OSC or APC; `terminator` follows an ESC there; `x10` is an old mouse report. */
type DecoderState = 'ground' | 'escape' | 'csi' | 'ss3' | 'string' | 'terminator' | 'x10';

const OPENERS: Readonly<Record<string, DecoderState>> = {
  '[': 'csi',
  O: 'ss3',
  P: 'string',
  ']': 'string',
  _: 'string',
};

/**
 * Turns a terminal's bytes into events, one character at a time, so that it cannot matter how they are split.
 * It has no clock: whoever feeds it decides when a silence has been long enough, and calls `flush`.
 */
export class Decoder {
  private state: DecoderState = 'ground';
  /** The unfinished sequence, without its ESC. */
  private sequence = '';
  private pasting = false;
  private readonly utf8 = new TextDecoder();
  private readonly layout = new KeyboardLayout();
  private readonly win32 = new Win32Keys();
  /** Reads the characters that Windows' console wraps in key records. */
  private relay?: Decoder;
  private readonly emit: (event: TerminalEvent) => void;

  constructor(emit: (event: TerminalEvent) => void) {
    this.emit = emit;
  }

  /** What the bytes so far end in: nothing unfinished, a lone ESC that may be the key, or part of something longer. */
  get pending(): 'nothing' | 'escape' | 'sequence' {
    if (this.pasting) return 'sequence';
    if (this.state === 'ground') return this.relay?.pending ?? 'nothing';
    return this.state === 'escape' ? 'escape' : 'sequence';
  }

  push(bytes: Uint8Array): void {
    for (const char of this.utf8.decode(bytes, { stream: true })) this.step(char.codePointAt(0) ?? 0);
  }

  /** Takes a lone ESC as the key, and drops anything else that is unfinished. */
  flush(): void {
    this.relay?.flush();
    const lone = this.state === 'escape';
    this.state = 'ground';
    if (lone) this.deliver(typed(ESC));
    this.pasting = false;
  }

  private step(code: number): void {
    const { state } = this;
    if (code === ESC) {
      this.state = state === 'string' ? 'terminator' : 'escape';
      if (state === 'escape') this.deliver(typed(ESC));
    } else if (state === 'terminator') {
      this.state = code === 0x5c ? 'ground' : 'escape';
      if (code === 0x5c) this.deliver(parseString(this.sequence));
      else this.step(code);
    } else if (state === 'ground' || code < 0x20) {
      // A control code ends any sequence, so Ctrl-C always gets through.
      this.state = 'ground';
      if (code === CTRL_C) this.pasting = false;
      if (code !== BEL) this.deliver(typed(code));
      else if (state === 'string') this.deliver(parseString(this.sequence));
    } else {
      this.extend(String.fromCodePoint(code));
    }
  }

  private extend(char: string): void {
    if (this.state === 'escape') {
      // ESC before any other character is that key with Alt, which nothing is bound to.
      this.state = OPENERS[char] ?? 'ground';
      this.sequence = char;
      return;
    }
    this.sequence += char;
    const { state, sequence } = this;
    if (sequence.length > MAX_SEQUENCE || (state === 'x10' && sequence.length === 5)) {
      this.state = 'ground';
    } else if ((state === 'csi' || state === 'ss3') && char >= '@') {
      this.state = sequence === '[M' ? 'x10' : 'ground';
      if (sequence === '[200~' || sequence === '[201~') this.pasting = sequence === '[200~';
      else if (state === 'csi' && char === '_') this.takeRecord(sequence.slice(1, -1).split(';').map(Number));
      else this.deliver(state === 'csi' ? parseCsi(sequence.slice(1, -1), char) : parseSs3(char));
    }
  }

  private takeRecord(fields: readonly number[]): void {
    const relayed = this.win32.relayed(fields);
    this.relay ??= new Decoder((event) => this.deliver(event));
    if (relayed) this.relay.push(Buffer.from(relayed));
    const key = this.win32.key(fields);
    if (key && this.relay.pasting) this.paste(key);
    if (!key || this.relay.pasting) return;
    this.emit({ type: 'win32' });
    this.deliver(key);
  }

  /** Keeps only the printable text of a paste, on one line. */
  private paste({ key, text, phase }: KeyEvent): void {
    const kept = key === 'enter' || key === 'tab' ? ' ' : text;
    if (kept && phase !== 'release') this.emit({ type: 'paste', text: kept });
  }

  private deliver(event: TerminalEvent | undefined): void {
    if (this.pasting && event?.type === 'key') this.paste(event);
    if (!event || (this.pasting && event.type === 'key')) return;
    if (event.type === 'focus') this.win32.forget();
    // Terminals send a paste whole, so a report in the middle of one means that its end was lost.
    this.pasting = false;
    this.emit(
      event.type === 'key' && event.phase === 'typed' ? { ...event, base: this.layout.baseOf(event.key) } : event,
    );
  }
}
