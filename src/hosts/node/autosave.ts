import type { RoomListener } from '../../app/session/room.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { builtBlocks, isBuilt } from '../../engine/sim/edits.ts';
import type { Game } from '../../engine/sim/game.ts';
import { describeError } from './errors.ts';
import { describeBackup } from './output.ts';
import { Saver } from './save.ts';

interface Work {
  readonly game: Game;
  readonly map: LoadedMap;
}

/** Saves what the player builds: when asked to, and unasked before it would be lost. */
export class Autosave implements RoomListener {
  /** Where each save and backup went, or why it failed, to be told once play is over. */
  readonly report = new Set<string>();
  /** Whether some work could not be kept. */
  failed = false;
  private readonly saver: Saver;
  private readonly notify: (text: string) => void;
  private readonly isInRun: (map: LoadedMap) => boolean;
  private current?: Work;
  /** What has been left to saved runs, in case they turn out not to be written. */
  private readonly entrusted = new Map<LoadedMap, Work>();
  /** The game's count of edits when it was last saved. */
  private savedEdits = 0;

  /** `isInRun` tells the maps whose saved run is enough, so that they get no file unasked. */
  constructor(saver: Saver, notify: (text: string) => void, isInRun: (map: LoadedMap) => boolean) {
    this.isInRun = isInRun;
    this.saver = saver;
    this.notify = notify;
  }

  started(game: Game, map: LoadedMap): void {
    const before = this.current;
    const edits = new Set(game.edits);
    const keepsBlocks = before?.map === map && before.game.edits.filter(isBuilt).every((edit) => edits.has(edit));
    // After a reload the named file may be the very map that an editor has just saved, and is left to it.
    const reloaded = before?.map.file === map.file && before.map !== map;
    const saved = !this.hasUnsaved || this.keep(reloaded ? new Saver() : this.saver);
    if (!keepsBlocks) this.saver.forget();
    // Blocks that are still there will have another chance.
    this.savedEdits = !saved && keepsBlocks ? -1 : game.editCount;
    this.failed ||= !saved && !keepsBlocks;
    this.current = { game, map };
  }

  /** Ctrl-S. */
  save(): void {
    if (this.current?.map.palette.length) this.write(this.saver);
    else this.notify('Nothing can be built in this map.');
  }

  close(): void {
    if (this.hasUnsaved && !this.keep(this.saver)) this.failed = true;
  }

  /** Writes what was left to saved runs. For after `close`, if they could not be kept. */
  rescue(): void {
    for (const work of this.entrusted.values()) if (!this.write(new Saver(), work)) this.failed = true;
  }

  private get hasUnsaved(): boolean {
    return this.current !== undefined && this.current.game.editCount !== this.savedEdits;
  }

  /** Saves unasked. Returns whether it worked. */
  private keep(saver: Saver): boolean {
    if (!this.current || !this.isInRun(this.current.map)) return this.write(saver);
    this.entrusted.set(this.current.map, this.current);
    return true;
  }

  /** Returns whether it worked. */
  private write(saver: Saver, work = this.current): boolean {
    if (!work) return true;
    const { game, map } = work;
    try {
      const { path, backup } = saver.save(map, builtBlocks(game));
      this.savedEdits = game.editCount;
      if (backup) this.tell(describeBackup(path, backup));
      this.tell(`Saved what you built in ${path}`);
      return true;
    } catch (error) {
      this.tell(`Could not save what you built: ${describeError(error)}`);
      return false;
    }
  }

  private tell(text: string): void {
    this.report.add(text);
    this.notify(text);
  }
}
