import type { Readable, Writable } from 'node:stream';
import { SETTINGS } from '../app/session/settings.ts';
import { ownRules } from '../engine/game.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { checkChoice, checkKeys, checkRange, LIMITS, UsageError } from './checks.ts';
import { checkHostSettings, createGame, engineOf, publish, SETTING_NAMES, type SharedOptions } from './game.ts';
import type { Game } from './game-types.ts';
import { type GameMap, unwrap } from './maps.ts';
import { type Place, poseAt } from './place.ts';

/** What `play` uses of every Node stream. */
interface Stream {
  on(event: string, listener: () => void): this;
  off(event: string, listener: () => void): this;
}

/** `input` and `output` are Node streams. They are typed by shape, so that users need not have Node's types. */
export interface PlayOptions extends SharedOptions {
  /** Keys come from here. If it is a TTY it is put in raw mode, and back. With no streams, the process's terminal is used. */
  readonly input?: Stream & { readonly readable: boolean; resume(): unknown; pause(): unknown };
  /** Gives the window's size as a TTY does, by `columns`, `rows` and a `resize` event. Without them it is 80×24. */
  readonly output?: Stream & {
    readonly writable: boolean;
    write(bytes: Uint8Array): unknown;
    readonly columns?: number;
    readonly rows?: number;
  };
  /** The far terminal's TERM, COLORTERM, LANG and NO_COLOR, as far as they are known. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly at?: Place;
  /** These are as the command's flags. */
  readonly colors?: 'truecolor' | '256' | '16' | 'ascii';
  readonly detail?: 'half' | 'sextant' | 'octant' | 'pixels' | 'best';
  readonly quality?: 'auto' | 'exact';
  readonly fov?: number;
  readonly fps?: number;
  readonly flat?: boolean;
  readonly mouse?: boolean;
  readonly sound?: boolean;
  readonly watch?: boolean;
  readonly record?: string;
  readonly save?: string;
  /** A folder for the player's runs, records and settings. Without it, nothing is kept. */
  readonly state?: string;
  /** Carries on from the map's last run in that folder, if there is one. */
  readonly continue?: boolean;
  /** Ends play. */
  readonly signal?: AbortSignal;
}

const OPTIONS = [
  ...SETTING_NAMES,
  ...'input output env at colors detail quality fov fps flat mouse sound watch record save state continue signal'.split(
    ' ',
  ),
];

function checkStream(name: string, stream: unknown, method: string): void {
  if (!['on', 'off', method].every((key) => key in Object(stream)))
    throw new TypeError(`${name} must be a Node stream`);
}

function check(options: PlayOptions): void {
  checkKeys('play', options, OPTIONS);
  const { input, output, detail, fov, fps } = options;
  if (input || output) {
    checkStream('input', input, 'resume');
    checkStream('output', output, 'write');
  }
  if (detail !== undefined) checkChoice('detail', detail, SETTINGS.detail.choices);
  if (fov !== undefined) checkRange('fov', fov, ...LIMITS.fov);
  if (fps !== undefined) checkRange('fps', fps, 1, 1000);
}

/**
 * Plays a map, or carries on with a game, until the player quits. It resolves to the last game played, once the terminal
 * has been given back. The streams stay open.
 */
export async function play(subject: GameMap | Game, options: PlayOptions = {}): Promise<Game> {
  check(options);
  const game = engineOf(subject);
  const unused = [...SETTING_NAMES, 'at' as const].find((name) => options[name] !== undefined);
  if (game && unused) throw new UsageError(`a game keeps its own "${unused}": give that to createGame`);
  const map = game ? (game.map as LoadedMap) : unwrap(subject as GameMap);
  const { rules, ...settings } = game ? { game, rules: ownRules(game) } : checkHostSettings(options);
  const { playEmbedded } = await import('../hosts/node/embedded.ts');
  const streams = { input: options.input as Readable | undefined, output: options.output as Writable | undefined };
  const at = options.at && poseAt(map, options.at);
  const last = await playEmbedded(map, {
    ...options,
    ...streams,
    ...settings,
    rules,
    difficulty: options.difficulty,
    at,
  });
  return last ? publish(last) : game ? publish(game) : createGame(subject as GameMap);
}
