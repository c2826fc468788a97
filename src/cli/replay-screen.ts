import type { Playback } from '../core/recording/playback.ts';
import { startClock } from '../core/session/clock.ts';
import type { Session } from '../core/session/session.ts';
import { TICKS_PER_SECOND } from '../core/sim/intent.ts';
import { HOLD_SECONDS } from '../hosts/film/film.ts';
import { playLocally } from '../hosts/node/local.ts';
import { Speaker } from '../hosts/node/speaker.ts';
import type { ReplayFlags } from './replay.ts';

/** Shows a playback in this terminal. It takes the place of a room, so the session is the one that play uses. */
export async function replayOnScreen(playback: Playback, to: number, flags: ReplayFlags): Promise<void> {
  const speaker = flags.sound ? new Speaker() : undefined;
  let hold = HOLD_SECONDS * TICKS_PER_SECOND;
  let stopClock: (() => void) | undefined;
  const stage = {
    get game() {
      return playback.game;
    },
    playerOf: () => playback.game.players[0],
    join(session: Session): void {
      stopClock = startClock((ticks, now) => {
        for (let i = 0; i < ticks && !session.pausing; i++) {
          const events = playback.ticks < to ? playback.step() : undefined;
          if (events) speaker?.ticked(playback.game, [], events);
          else hold--;
        }
        if (hold > 0) session.present(now);
        else session.end();
      });
    },
    leave: () => stopClock?.(),
  };
  try {
    process.exitCode = await playLocally(stage, flags);
  } finally {
    speaker?.close();
  }
}
