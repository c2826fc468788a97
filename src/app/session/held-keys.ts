// A key that is down when a menu opens must do nothing there until it is let go. Where the terminal reports no
// releases, a held key is one character, a pause, and then a quick stream of the same character. Times are in
// milliseconds.

import type { KeyEvent } from '../../engine/input/events.ts';
import { MAX_REPEAT_INTERVAL } from '../../engine/input/taps.ts';

/** The range of keyboards' pauses before the first repeat. */
const MIN_REPEAT_DELAY = 150;
const MAX_REPEAT_DELAY = 750;
/** No keyboard repeats faster than this. Such characters come from a script, or were queued on a slow link. */
const MIN_REPEAT_INTERVAL = 5;
/** Once a key is repeating, a gap up to this long is taken for a delay in the network. */
const MAX_JITTER = 250;

/** A series of one character, each soon after the last. */
interface Series {
  readonly base: string;
  at: number;
  count: number;
  repeating: boolean;
  /** Whether it began in an earlier scene. */
  stale: boolean;
}

/** Drops the repeats of keys that went down before the top scene changed, and passes every other key to `deliver`. */
export class HeldKeyFilter {
  private readonly deliver: (event: KeyEvent) => void;
  /** Where releases are reported: the keys that have been pressed in this scene, and are still down. */
  private readonly pressed = new Set<string>();
  private series?: Series;
  /** A character that is either a second tap or a first repeat. It is a tap if no other follows by `until`. */
  private undecided?: { readonly event: KeyEvent; readonly until: number };

  constructor(deliver: (event: KeyEvent) => void) {
    this.deliver = deliver;
  }

  /** Ignores the keys that are down now, until they are let go. */
  ignoreHeld(): void {
    this.pressed.clear();
    if (this.series) this.series.stale = true;
  }

  /** With `always`, the key is delivered even if it is held. */
  key(event: KeyEvent, now: number, always: boolean): void {
    const { base, phase } = event;
    if (phase === 'typed') {
      this.typed(event, now, always);
      return;
    }
    if (phase === 'press') this.pressed.add(base);
    else if (phase === 'release') this.pressed.delete(base);
    if (phase !== 'repeat' || always || this.pressed.has(base)) this.deliver(event);
  }

  tick(now: number): void {
    if (this.undecided && now >= this.undecided.until) this.deliverUndecided();
  }

  private typed(event: KeyEvent, now: number, always: boolean): void {
    const { series } = this;
    if (series?.base !== event.base || now - series.at > MAX_REPEAT_DELAY) {
      this.deliverUndecided();
      this.series = { base: event.base, at: now, count: 1, repeating: false, stale: false };
      this.deliver(event);
      return;
    }
    const gap = now - series.at;
    series.at = now;
    series.count++;
    series.repeating = series.repeating
      ? gap < MAX_JITTER
      : series.count > 2 && gap >= MIN_REPEAT_INTERVAL && gap < MAX_REPEAT_INTERVAL;
    if (series.repeating) this.undecided = undefined;
    else this.deliverUndecided();
    if (!series.stale || always || (!series.repeating && gap < MIN_REPEAT_DELAY)) this.deliver(event);
    else if (!series.repeating) this.undecided = { event, until: now + MAX_REPEAT_INTERVAL };
  }

  private deliverUndecided(): void {
    const { undecided, series } = this;
    if (!undecided || !series) return;
    this.undecided = undefined;
    series.stale = false;
    this.deliver(undecided.event);
  }
}
