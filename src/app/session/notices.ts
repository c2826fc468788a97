import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';

const MOST = 3;
/** Characters a second, for an unhurried reader. */
const READING_SPEED = 16;

/** What the host has to tell a player, such as where a world was saved. Each stays for as long as it takes to read. */
export class Notices {
  /** Oldest first, with the ticks that each has left. */
  private readonly left = new Map<string, number>();

  get lines(): string[] {
    return [...this.left.keys()];
  }

  add(text: string): void {
    this.left.delete(text);
    if (this.left.size === MOST) this.left.delete(this.lines[0]);
    this.left.set(text, Math.round((2 + text.length / READING_SPEED) * TICKS_PER_SECOND));
  }

  /** Returns whether any went away. */
  tick(): boolean {
    const { size } = this.left;
    for (const [text, ticks] of this.left) {
      if (ticks > 1) this.left.set(text, ticks - 1);
      else this.left.delete(text);
    }
    return this.left.size < size;
  }
}
