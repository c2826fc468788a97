import type { Readable, Writable } from 'node:stream';
import { type GameMap, unwrap } from './maps.ts';
import { type Place, poseAt } from './view.ts';

/** What `play` uses of every Node stream. */
interface Stream {
  on(event: string, listener: () => void): this;
  off(event: string, listener: () => void): this;
}

/** `input` and `output` are Node streams. They are typed by shape, so that users need not have Node's types. */
export interface PlayOptions {
  /** Keys come from here. If it is a TTY it is put in raw mode, and back. */
  readonly input: Stream & { readonly readable: boolean; resume(): unknown; pause(): unknown };
  /** Gives the window's size as a TTY does, by `columns`, `rows` and a `resize` event. Without them it is 80×24. */
  readonly output: Stream & {
    readonly writable: boolean;
    write(bytes: Uint8Array): unknown;
    readonly columns?: number;
    readonly rows?: number;
  };
  /** The far terminal's TERM, COLORTERM, LANG and NO_COLOR, as far as they are known. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly colors?: 'truecolor' | '256' | '16' | 'ascii';
  readonly at?: Place;
  readonly seed?: number;
  readonly peaceful?: boolean;
  /** Ends play. */
  readonly signal?: AbortSignal;
}

export interface ServeOptions {
  /** 127.0.0.1 and 2222 unless given. Port 0 takes any that is free. */
  readonly host?: string;
  readonly port?: number;
  /** Files, as for the `serve` command. */
  readonly hostKey?: string;
  readonly authorizedKeys?: string;
  readonly solo?: boolean;
  readonly compression?: boolean;
  readonly seed?: number;
  readonly peaceful?: boolean;
  /** Gets one line for each join, leave and refusal. */
  readonly log?: (line: string) => void;
}

export interface Server {
  readonly port: number;
  /** Gives every player's terminal back, and stops. */
  close(): Promise<void>;
}

/** Plays a map on streams with a terminal at their far end, until the player quits. The streams stay open. */
export async function play(map: GameMap, options: PlayOptions): Promise<void> {
  for (const [name, method] of [
    ['input', 'resume'],
    ['output', 'write'],
  ] as const) {
    const stream: object = Object(options?.[name]);
    if (!('on' in stream && 'off' in stream && method in stream)) throw new TypeError(`${name} must be a Node stream`);
  }
  const { play } = await import('../hosts/node/play.ts');
  const streams = { input: options.input as Readable, output: options.output as Writable };
  await play(unwrap(map), { ...options, ...streams, at: poseAt(unwrap(map), options.at) });
}

/** Starts an SSH server for a map, and resolves when it is listening. */
export async function serve(map: GameMap, options?: ServeOptions): Promise<Server> {
  const { serve } = await import('../hosts/ssh/server.ts');
  const { port, close } = await serve(unwrap(map), options);
  return { port, close };
}
