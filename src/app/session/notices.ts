import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';

const MAX_NOTICES = 3;
const MAX_LOGGED = 100;
/** Characters a second, for an unhurried reader. */
const READING_SPEED = 16;

/** Messages from the host to a player, such as where a world was saved. Each stays for as long as it takes to read. */
export class Notices {
  /** The latest of all that the player has been told, by the host or the game, oldest first. */
  readonly log: string[] = [];
  /** Oldest first, with the ticks that each has left. */
  private readonly ticksLeft = new Map<string, number>();

  get lines(): string[] {
    return [...this.ticksLeft.keys()];
  }

  /** Adds to the log without showing anything. A repeated message moves to the end. */
  remember(text: string): void {
    const { log } = this;
    const old = log.indexOf(text);
    if (old >= 0 || log.length === MAX_LOGGED) log.splice(Math.max(old, 0), 1);
    log.push(text);
  }

  add(text: string): void {
    this.remember(text);
    this.ticksLeft.delete(text);
    if (this.ticksLeft.size === MAX_NOTICES) this.ticksLeft.delete(this.lines[0]);
    this.ticksLeft.set(text, Math.round((2 + text.length / READING_SPEED) * TICKS_PER_SECOND));
  }

  /** Counts down the notices. Returns whether any expired. */
  tick(): boolean {
    const { size } = this.ticksLeft;
    for (const [text, ticks] of this.ticksLeft) {
      if (ticks > 1) this.ticksLeft.set(text, ticks - 1);
      else this.ticksLeft.delete(text);
    }
    return this.ticksLeft.size < size;
  }
}
