import type { Lobby } from '../../app/lobby/lobby.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { builtBlocks } from '../../engine/sim/edits.ts';
import type { Game } from '../../engine/sim/game.ts';
import { describeError } from '../node/errors.ts';
import { Saver } from '../node/save.ts';

/** Milliseconds from the end of one round of saving to the next. */
const SAVE_INTERVAL = 4000;

/** Saves now and then. The function that it returns does so a last time. */
export function keepSaving(lobby: Lobby, rescuer: Rescuer): () => Promise<void> {
  let failure: string | undefined;
  let round = Promise.resolve();
  const report = (now?: string): void => {
    if (now !== failure) lobby.log(now ? `warning: could not save, and will keep trying: ${now}` : 'saved again');
    failure = now;
  };
  const timer = setTimeout(() => {
    round = lobby
      .save()
      .then(
        () => report(),
        (error) => report(describeError(error)),
      )
      .then(() => void timer.refresh());
  }, SAVE_INTERVAL);
  return async () => {
    await round;
    clearTimeout(timer);
    rescuer.left = Infinity;
    if (lobby.options.lasting) await lobby.save();
    else for (const venue of lobby.venues.all) venue.rescue();
  };
}

/** Writes what was built to new map files. */
export class Rescuer {
  /** How many more it may write. Guests can cause one at will, and must not be able to fill the disk. */
  left = 1000;

  /** Returns whether it could. */
  rescue(map: LoadedMap, game: Game, log: (line: string) => void): boolean {
    try {
      if (this.left <= 0) throw new Error('this server has written too many such files since it started');
      const { path } = new Saver().save(map, builtBlocks(game));
      this.left--;
      log(`saved what was built in ${map.name} to ${path}`);
      return true;
    } catch (error) {
      log(`warning: could not save what was built in ${map.name}: ${describeError(error)}`);
      return false;
    }
  }
}
