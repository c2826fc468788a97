// Play inside another program, which keeps its own signals, files and output unless it says otherwise.

import type { Readable, Writable } from 'node:stream';
import { memoryStore } from '../../app/saves/store.ts';
import { Loop } from '../../app/session/loop.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Game } from '../../engine/sim/game.ts';
import { systemClock } from '../clock.ts';
import type { Environment } from '../terminal/probe/environment.ts';
import { TerminalSession } from '../terminal/terminal-session.ts';
import { guarded } from './errors.ts';
import { FolderStore } from './folder-store.ts';
import { FATAL_SIGNALS, requireTerminal } from './local.ts';
import { type LocalGameOptions, playGames, type Show } from './local-game.ts';
import { checkInstalled } from './require.ts';

export interface EmbeddedOptions extends LocalGameOptions {
  /** With neither, the process's own terminal. */
  readonly input?: Readable;
  readonly output?: Writable & { readonly columns?: number; readonly rows?: number };
  readonly env?: Environment;
  readonly state?: string;
  readonly signal?: AbortSignal;
}

/** Shows scenes on a pair of streams. An error in a tick or a frame ends the session, and is thrown once it has ended. */
function showOn({ input = process.stdin, output = process.stdout, env, signal }: EmbeddedOptions): Show {
  return async (options, first) => {
    let failure: { readonly error: unknown } | undefined;
    const fail = (error: unknown): void => {
      failure ??= { error };
      session.end();
    };
    const loop = new Loop({ ...systemClock, after: (delay, wake) => systemClock.after(delay, guarded(wake, fail)) });
    const size = (): { columns: number; rows: number } => ({ columns: output.columns ?? 0, rows: output.rows ?? 0 });
    const session = new TerminalSession(loop, { ...options, input, output, env, ...size() });
    const resize = (): void => session.resize(size().columns, size().rows);
    const end = (): void => void session.end();
    const restore = (): void => session.terminal.restore();
    const scene = first(session);
    process.on('exit', restore);
    output.on('resize', resize);
    signal?.addEventListener('abort', end);
    // Only now: the first write may already cause any of those events.
    guarded(() => session.start(scene), fail)();
    await session.ended;
    process.off('exit', restore);
    output.off('resize', resize);
    signal?.removeEventListener('abort', end);
    if (failure) throw failure.error;
    return 0;
  };
}

/** Resolves to the last game played, if any was. */
export async function playEmbedded(map: LoadedMap, options: EmbeddedOptions): Promise<Game | undefined> {
  if (options.signal?.aborted) return undefined;
  if (!options.input) return inOwnTerminal(map, options);
  checkInstalled();
  const store = options.state === undefined ? memoryStore() : new FolderStore(options.state);
  const problems: string[] = [];
  const { status, game } = await playGames(map, options, {
    show: showOn(options),
    stores: { state: store, config: store },
    report: (line) => problems.push(line),
    embedded: true,
  });
  if (status !== 0) throw new Error(problems.at(-1));
  return game;
}

/** A signal that would have ended the process still does, once the terminal is given back and the run is saved. */
async function inOwnTerminal(map: LoadedMap, options: EmbeddedOptions): Promise<Game | undefined> {
  requireTerminal();
  const stop = new AbortController();
  const onSignal = (name: string): void => stop.abort(name);
  const unheard = FATAL_SIGNALS.filter((name) => process.listenerCount(name) === 0);
  for (const name of unheard) process.on(name, onSignal);
  const { stdin: input, stdout: output, env } = process;
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  try {
    return await playEmbedded(map, { ...options, input, output, env: options.env ?? env, signal });
  } finally {
    for (const name of unheard) process.off(name, onSignal);
    if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason);
  }
}
