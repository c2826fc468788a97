import { closeSync, existsSync, ftruncateSync, openSync, statSync, writeSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../core/maps/limits.ts';
import type { LoadedMap, MapOptions } from '../../core/maps/load.ts';
import {
  formatIntent,
  formatLevel,
  MAGIC,
  MAX_HOURS,
  MAX_LEVELS,
  MAX_TICKS,
  TITLE,
} from '../../core/recording/format.ts';
import type { Game } from '../../core/sim/game.ts';
import { IDLE, type Intent } from '../../core/sim/intent.ts';
import { wrap } from '../../core/world/math.ts';
import { disk } from './disk.ts';
import { refer } from './reference.ts';

/** Whether writing to `file` would destroy nothing but an older recording. */
function isExpendable(file: string): boolean {
  if (!existsSync(file)) return true;
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return false;
  return stats.size === 0 || new TextDecoder().decode(disk.read(file)).trimStart().startsWith(MAGIC);
}

/**
 * Writes the first player's input to a file. The file is whole after every tick, since a run that goes on is written
 * again over itself: so no signal or crash can lose any of it.
 */
export class Recorder {
  private readonly notify?: (text: string) => void;
  private readonly file: string;
  private readonly descriptor: number;
  private options: MapOptions;
  private mapFile?: string;
  private size = 0;
  private levels = 0;
  private ticks = 0;
  /** The last line, and the offset at which it starts. */
  private run?: { readonly intent: string; readonly offset: number; ticks: number };
  private failure?: Error;

  /** `options` are those the first map was loaded with. Throws if the file cannot be written, or is something else. */
  constructor(file: string, options: MapOptions = {}, notify?: (text: string) => void) {
    if (!isExpendable(file)) throw new Error(`${file} exists and is not a recording; record to another file`);
    this.file = file;
    this.notify = notify;
    this.options = options;
    this.descriptor = openSync(file, 'w');
    this.write(TITLE, 0);
  }

  /** A game begins, with its player in it. */
  started(game: Game, map: LoadedMap): void {
    // The maps that an exit leads to are loaded without options.
    if (map.file !== (this.mapFile ?? map.file)) this.options = {};
    this.mapFile = map.file;
    this.run = undefined;
    const [{ x, y, z, angle, pitch }] = game.players;
    const at = [x, y, z, angle, pitch];
    const { start } = map;
    const atStart = [start.x, start.y, start.z, wrap(start.angle), start.pitch].every((value, i) => value === at[i]);
    this.attempt(() => {
      if (++this.levels > MAX_LEVELS) throw new Error(`it reached the limit of ${MAX_LEVELS} games`);
      const { seed, peaceful } = game;
      const header = { ...refer(map, this.options, this.file), seed, peaceful, at: atStart ? undefined : at };
      this.write(formatLevel(header), this.size);
    });
  }

  ticked(_game: Game, intents: readonly Intent[]): void {
    this.attempt(() => {
      if (++this.ticks > MAX_TICKS) throw new Error(`it reached the limit of ${MAX_HOURS} hours`);
      const intent = formatIntent(intents[0] ?? IDLE);
      if (this.run?.intent !== intent) this.run = { intent, offset: this.size, ticks: 0 };
      this.write(`${++this.run.ticks} ${intent}\n`, this.run.offset);
    });
  }

  /** Throws if recording had to stop early. What came before is in the file. */
  close(): void {
    closeSync(this.descriptor);
    if (this.failure) throw new Error(`the recording ${this.file} stops early: ${this.failure.message}`);
  }

  /** A failure ends the recording, and not the game. */
  private attempt(action: () => void): void {
    if (this.failure) return;
    try {
      action();
    } catch (error) {
      this.failure = error as Error;
      this.notify?.(`Recording stopped: ${this.failure.message}`);
    }
  }

  private write(text: string, offset: number): void {
    const bytes = Buffer.from(text);
    if (offset + bytes.length > MAX_FILE_BYTES) throw new Error(`it reached the limit of ${MAX_FILE_BYTES >> 20} MB`);
    if (writeSync(this.descriptor, bytes, 0, bytes.length, offset) < bytes.length) {
      ftruncateSync(this.descriptor, offset);
      throw new Error('there is no room left for it');
    }
    this.size = offset + bytes.length;
  }
}
