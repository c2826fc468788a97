import { Decoder } from './decoder.ts';
import type { TerminalEvent } from './events.ts';

/** Milliseconds of silence after which a lone ESC is the key. */
const ESCAPE_WAIT = 100;
/** Milliseconds to wait for the rest of a sequence, or of a reply that a lone ESC may be the start of. */
const SEQUENCE_WAIT = 1000;

/**
 * The decoder with a clock. The long wait seldom delays the Esc key: the reply that is due starts with an ESC of its
 * own, and the decoder takes the first of two as the key.
 */
export class InputReader {
  private readonly decoder: Decoder;
  private readonly replyDue: () => boolean;
  private timer?: NodeJS.Timeout;

  constructor(emit: (event: TerminalEvent) => void, replyDue: () => boolean) {
    this.decoder = new Decoder(emit);
    this.replyDue = replyDue;
  }

  read(bytes: Uint8Array): void {
    this.stop();
    this.decoder.push(bytes);
    const { pending } = this.decoder;
    if (pending === 'nothing') return;
    const wait = pending === 'escape' && !this.replyDue() ? ESCAPE_WAIT : SEQUENCE_WAIT;
    // After a stall, timers fire before waiting bytes are read. A second timer gives those bytes their turn.
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.decoder.flush(), 1);
    }, wait);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
