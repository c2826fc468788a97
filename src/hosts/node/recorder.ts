// Recordings on the disk.

import { closeSync, existsSync, ftruncateSync, openSync, realpathSync, statSync, writeSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { openRecording } from '../../app/migrations/recordings.ts';
import type { RoomListener } from '../../app/session/room.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { Report } from '../../engine/maps/problems.ts';
import { MAX_FILE_BYTES } from '../../engine/maps/schema/limits.ts';
import { readText } from '../../engine/maps/source.ts';
import { MAGIC } from '../../engine/recording/format.ts';
import { RecordingWriter } from '../../engine/recording/writer.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { Intent } from '../../engine/sim/intent.ts';
import type { PlayerId } from '../../engine/sim/player.ts';
import { disk } from './disk.ts';
import { holdsOnly, writeOutput } from './output.ts';

/** Throws a `MapError` that gives the place of the first thing wrong. */
export function readRecording(file: string): ReturnType<typeof openRecording> {
  const text = readText(file, new Report(disk));
  // Links are resolved first, so that `..` in a map's path leads from the folder where the recording really is.
  return openRecording(text, file, { files: disk, path: join(realpathSync(dirname(file)), basename(file)) });
}

/** Whether `file` is missing, empty or an older recording. Any other file was probably named by mistake. */
function isForRecording(file: string): boolean {
  if (!existsSync(file)) return true;
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return false;
  return stats.size === 0 || new TextDecoder().decode(disk.read(file)).trimStart().startsWith(MAGIC);
}

/** Records games to a file. It is written at every tick, so a kill or a crash loses only the closing line. */
export class Recorder implements RoomListener {
  /** Where an older recording of the same name was moved to. */
  readonly backup?: string;
  private readonly file: string;
  private readonly notify?: (text: string) => void;
  private readonly descriptor: number;
  private readonly writer: RecordingWriter;
  private failure?: Error;

  /** Throws if the file cannot be written, or is something else. */
  constructor(file: string, notify?: (text: string) => void) {
    if (!isForRecording(file)) throw new Error(`${file} exists and is not a recording; record to another file`);
    this.file = file;
    this.notify = notify;
    // The file is replaced, not emptied, so that another game that still has it open cannot write into this one.
    this.backup = writeOutput(file, '', { needsBackup: (older) => !holdsOnly(older) });
    this.descriptor = openSync(file, 'r+');
    this.writer = new RecordingWriter((bytes, offset) => {
      if (writeSync(this.descriptor, bytes, 0, bytes.length, offset) === bytes.length) return;
      ftruncateSync(this.descriptor, offset);
      throw new Error('there is no room left for it');
    });
  }

  started(game: Simulation, map: LoadedMap): void {
    this.attempt(() => this.writer.started(game, map));
  }

  ticked(game: Simulation, intents: ReadonlyMap<PlayerId, Intent>): void {
    this.attempt(() => this.writer.ticked(game, intents));
  }

  /** Throws if recording had to stop early. What came before is in the file, with no closing line. */
  close(): void {
    this.attempt(() => this.writer.close());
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
}
