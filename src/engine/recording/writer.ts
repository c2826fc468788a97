import type { LoadedMap } from '../maps/load.ts';
import { type MapPack, packMap } from '../maps/pack.ts';
import { MAX_FILE_BYTES, MAX_LINES } from '../maps/schema/limits.ts';
import type { Simulation } from '../sim/game.ts';
import { hashValue } from '../sim/hash.ts';
import { IDLE, type Intent, TICKS_PER_SECOND } from '../sim/intent.ts';
import type { PlayerId } from '../sim/player.ts';
import { hashGame, takeSnapshot } from '../sim/snapshot.ts';
import type { Outcome } from '../sim/state.ts';
import { printableJson } from '../world/text.ts';
import { COLUMNS, MAGIC, MAX_HOURS, MAX_LEVELS, MAX_TICKS, progressHash, VERSION } from './format.ts';
import { formatInput } from './lines.ts';
import { gameFrom, startOf } from './start.ts';

/**
 * Takes whole lines, as UTF-8, and the byte offset at which they belong. While an input is held, its line is written again
 * at the same offset with a higher count, so the output can be played after every tick.
 */
type Sink = (bytes: Uint8Array, offset: number) => void;

const TITLE = `${MAGIC} ${VERSION}\n# ticks, then for each player: ${COLUMNS.map(([name]) => name).join(' ')}\n`;
const CLOSING_LINE = 'end\n';
/** The size of the last hash line and the closing line, in bytes. */
const ENDING_BYTES = 'hash \n'.length + 16 + CLOSING_LINE.length;
const encoder = new TextEncoder();
const hashLine = (game: Simulation): string => `hash ${progressHash(game)}\n`;
const stateLine = (game: Simulation): string => `state ${printableJson(takeSnapshot(game))}\n`;

/** Records games as they are played. At a limit it throws, and what came before can still be played. */
export class RecordingWriter {
  /** False once a limit has cut the recording short. */
  isComplete = true;
  private readonly sink: Sink;
  /** For each binary file so far, by its path and contents: the number of the first map that has it. */
  private readonly files = new Map<string, number>();
  /** The number of each map so far, by the hash of its pack. */
  private readonly maps = new Map<string, number>();
  private size = 0;
  private lines = 0;
  private levels = 0;
  private ticks = 0;
  /** The players and the outcome as a replay would have them. */
  private players: readonly PlayerId[] = [];
  private outcome: Outcome = 'playing';
  /** The last line, if it is a line of input. */
  private run?: { readonly input: string; readonly offset: number; ticks: number };
  /** The game whose latest ticks have no hash yet, and its revision after them. */
  private unhashed?: { readonly game: Simulation; readonly revision: number };

  constructor(sink: Sink) {
    this.sink = sink;
    this.append(TITLE);
  }

  /** Call this when a game begins or is resumed, once its players are in it. */
  started(game: Simulation, map: LoadedMap): void {
    if (this.unhashed) this.append(this.pendingHash);
    if (++this.levels > MAX_LEVELS) this.stopAtLimit(`${MAX_LEVELS} games`);
    const pack = packMap(map);
    const id = hashValue(pack);
    const mapLine = this.maps.has(id) ? '' : this.defineMap(id, pack);
    const start = startOf(game);
    const rules = game.content.ownRules.map(({ id }) => id);
    const level = { map: this.maps.get(id), ...start, ...(rules.length > 0 && { rules }) };
    // A game that its `level` line does not reproduce, such as a saved run or a later level, also needs a snapshot.
    const isFresh = game.ticks === 0 && rules.length === 0 && hashGame(gameFrom(map, start)) === hashGame(game);
    this.append(`${mapLine}level ${printableJson(level)}\n${isFresh ? '' : stateLine(game)}`);
    this.rememberPlayers(game);
  }

  /** Call this after each tick, with the intents that it was given. */
  ticked(game: Simulation, intents: ReadonlyMap<PlayerId, Intent>): void {
    if (++this.ticks > MAX_TICKS) this.stopAtLimit(`${MAX_HOURS} hours`);
    const input = this.players.map((id) => formatInput(intents.get(id) ?? IDLE)).join(' ');
    if (this.run?.input === input) this.write(`${++this.run.ticks} ${input}\n`, this.run.offset);
    else {
      const offset = this.size;
      this.append(`1 ${input}\n`);
      this.run = { input, offset, ticks: 1 };
    }
    const { players } = game;
    if (players.length !== this.players.length || players.some(({ id }, i) => id !== this.players[i])) {
      this.changed(game);
    } else if (game.ticks % TICKS_PER_SECOND === 0 || game.outcome !== this.outcome) {
      this.append(hashLine(game));
      this.outcome = game.outcome;
    } else this.unhashed = { game, revision: game.revision };
  }

  /** Call this after anything but a tick has changed the game. A player who joins or leaves is noticed without this. */
  changed(game: Simulation): void {
    this.append(stateLine(game));
    this.rememberPlayers(game);
  }

  /** The lines that close the recording, if it ends here. */
  get ending(): string {
    return this.pendingHash + CLOSING_LINE;
  }

  close(): void {
    this.sink(encoder.encode(this.ending), this.size);
  }

  /** The hash line for a game's last fraction of a second. A game that has been changed since its last tick gets none. */
  private get pendingHash(): string {
    const { game, revision } = this.unhashed ?? {};
    return game && game.revision === revision ? hashLine(game) : '';
  }

  /** Returns a `map` line. A picture or sound that an earlier map has is written as that map's number. */
  private defineMap(id: string, pack: MapPack): string {
    const number = this.maps.size + 1;
    this.maps.set(id, number);
    const files = Object.entries(pack.files).map(([path, content]) => {
      if (typeof content === 'string') return [path, content];
      const key = `${path} ${content.base64}`;
      const earlier = this.files.get(key);
      if (earlier === undefined) this.files.set(key, number);
      return [path, earlier ?? content];
    });
    return `map ${printableJson({ ...pack, files: Object.fromEntries(files) })}\n`;
  }

  private stopAtLimit(limit: string): never {
    this.isComplete = false;
    throw new Error(`it reached the limit of ${limit}`);
  }

  private rememberPlayers(game: Simulation): void {
    this.players = game.players.map(({ id }) => id);
    this.outcome = game.outcome;
  }

  private append(text: string): void {
    this.lines += text.split('\n').length - 1;
    // Here and in `write`, room is left for the ending.
    if (this.lines + 2 >= MAX_LINES) this.stopAtLimit(`${MAX_LINES} lines`);
    this.run = this.unhashed = undefined;
    this.write(text, this.size);
  }

  private write(text: string, offset: number): void {
    const bytes = encoder.encode(text);
    if (offset + bytes.length + ENDING_BYTES > MAX_FILE_BYTES) this.stopAtLimit(`${MAX_FILE_BYTES >> 20} MB`);
    this.sink(bytes, offset);
    this.size = offset + bytes.length;
  }
}

/** A writer that keeps its recording in memory. `text` gives a closed recording of everything so far. */
export function recordInMemory(): { readonly writer: RecordingWriter; text(): string } {
  const pieces = new Map<number, string>();
  const decoder = new TextDecoder();
  const writer = new RecordingWriter((bytes, offset) => pieces.set(offset, decoder.decode(bytes)));
  const text = (): string => [...pieces.values(), writer.isComplete ? writer.ending : ''].join('');
  return { writer, text };
}
