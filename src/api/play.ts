import type { Readable, Writable } from 'node:stream';
import { checkOptions, pickOptions } from '../app/options/options.ts';
import { poseAt } from '../engine/api/arguments.ts';
import { withRules } from '../engine/maps/content.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { UsageError } from '../engine/schema/check.ts';
import type { Type } from '../engine/schema/types.ts';
import { isTable, satisfying } from '../engine/schema/types.ts';
import type { GameMap } from '../engine/sim/entities.ts';
import type { Game } from '../engine/sim/interface.ts';
import { createGame, engineOf, type RuleOptions } from './game.ts';
import { RULE_LIST, unwrap } from './maps.ts';
import type { BasicPlayOptions } from './option-types.ts';

/** The part of a Node stream that `play` uses. */
interface Stream {
  on(event: string, listener: () => void): this;
  off(event: string, listener: () => void): this;
}

/** `input` and `output` are Node streams. They are typed by shape, so that users need not have Node's types. */
export interface PlayOptions extends BasicPlayOptions, RuleOptions {
  /** The player's input. A TTY is put in raw mode, and restored afterwards. With no streams, the process's terminal is used. */
  readonly input?: Stream & { readonly readable: boolean; resume(): unknown; pause(): unknown };
  /** Gives the window's size as a TTY does, by `columns`, `rows` and a `resize` event. Without them it is 80×24. */
  readonly output?: Stream & {
    readonly writable: boolean;
    write(bytes: Uint8Array): unknown;
    readonly columns?: number;
    readonly rows?: number;
  };
  /** The remote terminal's TERM, COLORTERM, LANG and NO_COLOR, as far as they are known. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Ends play. */
  readonly signal?: AbortSignal;
}

const streamWith = <T>(method: string): Type<T> =>
  satisfying('a Node stream', (value) => ['on', 'off', method].every((key) => key in Object(value)));

const OBJECT_OPTIONS = {
  rules: RULE_LIST,
  input: streamWith<Readable>('resume'),
  output: streamWith<Writable>('write'),
  env: satisfying<PlayOptions['env']>('an object', isTable),
  signal: satisfying<AbortSignal>('an AbortSignal', (value) => 'aborted' in Object(value)),
};

/**
 * Plays a map, or carries on with a game, until the player quits. It resolves to the last game played, once the terminal
 * has been given back. The streams stay open.
 */
export async function play(subject: GameMap | Game, options: PlayOptions = {}): Promise<Game> {
  const given = checkOptions('play()', options, OBJECT_OPTIONS);
  if (!given.input !== !given.output) throw new UsageError('play: give both input and output, or neither');
  const game = engineOf(subject);
  const [unused] = [...Object.keys(pickOptions('createGame()', given)), ...(given.rules ? ['rules'] : [])];
  if (game && unused) throw new UsageError(`a game keeps its own "${unused}": give that to createGame`);
  const map = game ? (game.map as LoadedMap) : unwrap(subject as GameMap);
  const { playEmbedded } = await import('../hosts/node/embedded.ts');
  const last = await playEmbedded(map, {
    ...given,
    game,
    // With those that the map was read with, so that a saved run of it can be opened.
    rules: withRules(map.content, game?.content.ownRules ?? given.rules).ownRules,
    at: given.at && poseAt(map, given.at),
  });
  return (last ?? game)?.api ?? createGame(subject as GameMap);
}
