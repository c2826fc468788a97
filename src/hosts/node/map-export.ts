import type { RoomListener } from '../../app/session/room.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { builtBlocks, isBuilt } from '../../engine/sim/edits.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { describeError } from './errors.ts';
import { describeBackup } from './output.ts';
import { Saver } from './save.ts';

/**
 * Exports what the player has built as map text: at Ctrl-S, and on leaving a level or quitting. The saved game has the
 * building in any case.
 */
export class MapExport implements RoomListener {
  /** Where each file and backup went, or why it failed, to be printed after play. */
  readonly report = new Set<string>();
  /** Whether an export on leaving a level or quitting failed. */
  failed = false;
  private readonly saver: Saver;
  private readonly notify: (text: string) => void;
  private readonly isWanted: (map: LoadedMap) => boolean;
  private current?: { readonly game: Simulation; readonly map: LoadedMap };
  /** The game's count of edits when it was last exported. */
  private exportedEdits = 0;

  /** A map that is not `isWanted` is exported only at Ctrl-S. */
  constructor(saver: Saver, notify: (text: string) => void, isWanted: (map: LoadedMap) => boolean) {
    this.saver = saver;
    this.notify = notify;
    this.isWanted = isWanted;
  }

  started(game: Simulation, map: LoadedMap): void {
    const before = this.current;
    const edits = new Set(game.edits);
    const keepsBlocks = before?.map === map && before.game.edits.filter(isBuilt).every((edit) => edits.has(edit));
    // After a reload the named file may be the very map that an editor has just saved, which must stay as it is.
    const reloaded = before?.map.file === map.file && before.map !== map;
    const exported = !this.isDue || this.write(reloaded ? new Saver() : this.saver);
    if (!keepsBlocks) this.saver.forget();
    // A resumed run may be ahead of its --save file, as after a kill.
    const isAhead = !keepsBlocks && game.edits.some(isBuilt) && this.saver.resume(map, builtBlocks(game));
    this.exportedEdits = isAhead || (!exported && keepsBlocks) ? -1 : game.editCount;
    this.failed ||= !exported && !keepsBlocks;
    this.current = { game, map };
  }

  /** Ctrl-S. */
  save(): void {
    if (this.current?.map.palette.length) this.write(this.saver);
    else this.notify('Nothing can be built in this map.');
  }

  close(): void {
    if (this.isDue && !this.write(this.saver)) this.failed = true;
  }

  private get isDue(): boolean {
    const { current } = this;
    return current !== undefined && current.game.editCount !== this.exportedEdits && this.isWanted(current.map);
  }

  /** Returns whether it worked. */
  private write(saver: Saver): boolean {
    if (!this.current) return true;
    const { game, map } = this.current;
    const notify = (text: string): void => {
      this.report.add(text);
      this.notify(text);
    };
    try {
      const { path, backup } = saver.save(map, builtBlocks(game));
      this.exportedEdits = game.editCount;
      if (backup) notify(describeBackup(path, backup));
      notify(`Saved what you built in ${path}`);
      return true;
    } catch (error) {
      notify(`Could not write what you built as a map: ${describeError(error)}`);
      return false;
    }
  }
}
