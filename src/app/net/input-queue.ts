import { movePlayer } from '../../engine/sim/calls/walking.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { IDLE, type Intent, JUMP } from '../../engine/sim/intent.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import { MAX_PENDING, TICKS_PER_UPDATE } from './protocol.ts';

/** This many intents may wait, to even out a link's jitter. Any more are delay, which is caught up on. */
const JITTER_BUFFER = 2 * TICKS_PER_UPDATE;
/** The share by which a client's clock may be fast. */
const CLOCK_DRIFT = 0.005;
/** The most that `lag` says, in ticks. */
const MAX_LAG = 60;
/** A client sends an intent for every tick. After this many ticks without one, it counts as stalled. */
const STALL_TICKS = 30;
const AXES = ['walk', 'strafe', 'turn', 'look'];

export const isIdle = (intent: Partial<Intent>): boolean => Object.keys(intent).length === 0;

/** Whether playing only the movement of one intent, and then all of the next, loses nothing. */
const onlyMoves = (intent: Partial<Intent>, next: Partial<Intent>): boolean =>
  (Object.keys({ ...intent, ...next }) as (keyof Intent)[]).every(
    (key) => AXES.includes(key) || (key !== 'answer' && intent[key] === next[key]),
  );

/**
 * A client's intents, which the server plays one a tick. Each tick that finds none waiting earns the right to play two
 * in a later one. So a stall is made up for, but nobody gets further by sending more.
 */
export class InputQueue {
  /** How many of the client's intents have been played or dropped. */
  acknowledged = 0;
  private readonly waiting: { readonly intent: Partial<Intent>; readonly seen: number }[] = [];
  private credit = 0;
  private last: Partial<Intent> = {};
  private ticksWithout = 0;

  get isStalled(): boolean {
    return this.ticksWithout > STALL_TICKS;
  }

  /** An intent leaves out what is 0. `seen` is the tick that the client's screen showed at the first one. */
  add(intents: readonly Partial<Intent>[], seen: number): void {
    for (let i = 0; i < intents.length; i++) this.waiting.push({ intent: intents[i], seen: seen + i });
    while (this.waiting.length > MAX_PENDING) this.take();
  }

  /** Drops all that waits, as when the player is in no game. */
  clear(): void {
    this.acknowledged += this.waiting.splice(0).length;
  }

  /** The intent for the game's coming tick. */
  next(game: Simulation, player: PlayerState): Intent {
    const { waiting } = this;
    this.credit = Math.min(this.credit + (waiting.length === 0 ? 1 : CLOCK_DRIFT), MAX_PENDING);
    if (waiting.length === 0) {
      // Buttons stay down over a short gap, or one long press would count as two.
      const buttons = this.ticksWithout++ < JITTER_BUFFER ? (this.last.buttons ?? 0) & ~JUMP : 0;
      return { ...IDLE, buttons, lag: player.lag };
    }
    this.ticksWithout = 0;
    while (waiting.length > TICKS_PER_UPDATE && player.ground && isIdle(this.last) && isIdle(waiting[0].intent))
      this.take();
    if (waiting.length > JITTER_BUFFER && this.credit >= 1 && onlyMoves(waiting[0].intent, waiting[1].intent)) {
      this.credit--;
      this.take();
      // While a rule supplies this player's input, their own keys do not move them.
      if (!game.controlled.includes(player.id) && player.health > 0 && game.outcome === 'playing')
        movePlayer(game, player, { ...IDLE, ...this.last });
    }
    const lag = Math.min(Math.max(game.ticks + 1 - this.take(), 0), MAX_LAG);
    return { walk: 0, strafe: 0, turn: 0, look: 0, buttons: 0, lag, ...this.last };
  }

  /** Makes the oldest intent the `last`, and returns the tick that its player saw. */
  private take(): number {
    const { intent, seen } = this.waiting.shift() as InputQueue['waiting'][number];
    this.last = intent;
    this.acknowledged++;
    return seen;
  }
}
