import { ReplayScene } from '../app/scenes/replay.ts';
import type { Playback } from '../engine/recording/playback.ts';
import { TICKS_PER_SECOND } from '../engine/sim/intent.ts';
import { HOLD_SECONDS } from '../hosts/node/film/film.ts';
import { playLocally } from '../hosts/node/local.ts';
import { Speaker } from '../hosts/node/speaker.ts';
import type { ReplayFlags } from './replay-flags.ts';

/** Shows a playback in this terminal. */
export async function replayOnScreen(playback: Playback, to: number, flags: ReplayFlags): Promise<void> {
  let speaker: Speaker | undefined;
  let told = false;
  try {
    process.exitCode = await playLocally(flags, (session) => {
      if (flags.sound) speaker = new Speaker((text) => session.notify(text));
      const hold = HOLD_SECONDS * TICKS_PER_SECOND;
      return new ReplayScene(session, playback, {
        to,
        hold,
        ticked(game, events) {
          speaker?.ticked(game, [], events);
          if (told || !playback.divergence) return;
          told = true;
          session.notify(`This went another way at second ${playback.divergence.second}: it is not what was played.`);
        },
      });
    });
  } finally {
    speaker?.close();
  }
}
