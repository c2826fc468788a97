// Play inside another program, which keeps its own signals, files and output unless it says otherwise.

import { memoryStore, withFallbacks } from '../../app/saves/store.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { namedStores } from './folder-store.ts';
import { FATAL_SIGNALS, requireTerminal, runSession } from './local.ts';
import { type LocalGameOptions, playGames } from './local-game.ts';
import { checkInstalled } from './require.ts';

export interface EmbeddedOptions extends LocalGameOptions {
  readonly state?: string;
}

/** Resolves to the last game played, if any was. */
export async function playEmbedded(map: LoadedMap, options: EmbeddedOptions): Promise<Simulation | undefined> {
  if (options.signal?.aborted) return undefined;
  if (!options.input) return inOwnTerminal(map, options);
  checkInstalled();
  const state = options.state === undefined ? [memoryStore()] : namedStores(options.state);
  const problems: string[] = [];
  const { status, game } = await playGames(map, options, {
    show: (...args) => runSession(...args).then(() => 0),
    stores: { state, config: withFallbacks(state) },
    report: (line) => problems.push(line),
    embedded: true,
  });
  if (status !== 0) throw new Error(problems.at(-1));
  return game;
}

/** A signal that would have ended the process still does, once the terminal is given back and the run is saved. */
async function inOwnTerminal(map: LoadedMap, options: EmbeddedOptions): Promise<Simulation | undefined> {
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
