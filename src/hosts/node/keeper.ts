import type { LoadedMap } from '../../core/maps/load.ts';
import type { RoomListener } from '../../core/session/room.ts';
import type { Game } from '../../core/sim/game.ts';
import { Saver } from './save.ts';

/** Saves what the player builds: when asked to, and unasked before it would be lost. */
export class Keeper implements RoomListener {
  /** Where each save went, or why it failed, to be told once play is over. */
  readonly report = new Set<string>();
  /** Whether some work could not be kept. */
  failed = false;
  private readonly notify: (text: string) => void;
  private readonly saver: Saver;
  private current?: { readonly game: Game; readonly map: LoadedMap };

  /** `file` is the one that the player named. Throws if it could not be written. */
  constructor(notify: (text: string) => void, file?: string) {
    this.notify = notify;
    this.saver = new Saver(file);
  }

  started(game: Game, map: LoadedMap): void {
    // Never to the named file: that may be the very map that an editor has just saved.
    const outcome = this.keep(new Saver());
    if (outcome) this.notify(outcome);
    this.current = { game, map };
  }

  /** Ctrl-S. */
  save(): void {
    if (!this.current) return;
    const { game, map } = this.current;
    this.notify(map.palette.length > 0 ? this.write(this.saver, game, map) : 'Nothing can be built in this map.');
  }

  close(): void {
    this.keep(this.saver);
  }

  private keep(saver: Saver): string | undefined {
    if (!this.current || !this.saver.hasUnsaved(this.current.game)) return undefined;
    const { game, map } = this.current;
    const outcome = this.write(saver, game, map);
    this.failed ||= saver.hasUnsaved(game);
    return outcome;
  }

  private write(saver: Saver, game: Game, map: LoadedMap): string {
    let outcome: string;
    try {
      outcome = `Saved what you built in ${saver.save(map, game)}`;
    } catch (error) {
      outcome = `Could not save what you built: ${(error as Error).message}`;
    }
    this.report.add(outcome);
    return outcome;
  }
}
