// Runs one player's session: on any pair of streams, or in the process's own terminal.

import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import type { Scene } from '../../app/session/scene.ts';
import type { Session } from '../../app/session/session.ts';
import type { Settings } from '../../app/session/settings.ts';
import { onResize } from '../terminal/kit.ts';
import type { Environment } from '../terminal/probe/environment.ts';
import { TerminalSession, type TerminalSessionOptions } from '../terminal/terminal-session.ts';
import { guarded, guardedLoop } from './errors.ts';

export interface LocalOptions
  extends Partial<Settings>,
    Pick<TerminalSessionOptions, 'flat' | 'fps' | 'quality' | 'config' | 'suspend' | 'without'> {
  /** By default, the process's own. */
  readonly input?: Readable;
  readonly output?: Writable & { readonly columns?: number; readonly rows?: number };
  readonly env?: Environment;
  /** Ends the session. */
  readonly signal?: AbortSignal;
  /** Awaited before the process is suspended, since nothing runs until it is resumed. */
  readonly beforeSuspend?: () => Promise<unknown> | undefined;
}

export const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return;
  throw new Error(
    'playing needs a terminal for input and output (over SSH, use ssh -t); `raycast-term render` draws a frame without one',
  );
}

/**
 * Shows the scene that `first` makes until the session ends, and gives the terminal back. An error in a tick or a frame
 * ends the session, and is thrown afterwards. The process's signals are left alone.
 */
export async function runSession(options: LocalOptions, first: (session: TerminalSession) => Scene): Promise<void> {
  const { input = process.stdin, output = process.stdout, signal } = options;
  let failure: { readonly error: unknown } | undefined;
  const fail = (error: unknown): void => {
    failure ??= { error };
    session.end();
  };
  const loop = guardedLoop(fail);
  const size = (): { columns: number; rows: number } => ({ columns: output.columns ?? 0, rows: output.rows ?? 0 });
  const session = new TerminalSession(loop, { ...options, input, output, ...size() });
  const resize = (): void => session.resize(size().columns, size().rows);
  const end = (): void => void session.end();
  const restore = (): void => session.terminal.restore();
  const scene = first(session);
  process.prependListener('exit', restore);
  output.on('resize', resize);
  signal?.addEventListener('abort', end);
  // Only now, because the first write may already cause any of those events.
  guarded(() => session.start(scene), fail)();
  await session.ended;
  process.off('exit', restore);
  output.off('resize', resize);
  signal?.removeEventListener('abort', end);
  if (failure) throw failure.error;
}

/**
 * `runSession` for a command, which owns its process: with signals, Ctrl-Z and crashes handled. Resolves to the exit
 * status, which after a signal is 128 plus its number. Rejects with the error of a crash.
 */
export async function playLocally(options: LocalOptions, first: (session: Session) => Scene): Promise<number> {
  let session: TerminalSession | undefined;
  let status = 0;
  let crash: { readonly error: unknown } | undefined;

  const onSignal = (signal: (typeof FATAL_SIGNALS)[number]): void => {
    status = 128 + constants.signals[signal];
    session?.end();
  };
  const onCrash = (error: unknown): void => {
    crash ??= { error };
    session?.end();
  };
  const onExit = (): void => {
    // Node's last act is to reset the terminal, and it aborts if the window has been closed. It skips closed files.
    if (!isatty(0)) for (const descriptor of [0, 1, 2]) closeSync(descriptor);
  };
  const onStop = (): void => void suspend(process.pid);

  async function suspend(target: number): Promise<void> {
    await session?.suspend();
    await options.beforeSuspend?.();
    process.off('SIGTSTP', onStop);
    // This returns after `fg`, or at once where there is no shell to return to.
    process.kill(target, 'SIGTSTP');
    process.on('SIGTSTP', onStop);
    // `kill %1` also wakes a job, in the background, where taking the terminal would stop it again. Handle that first.
    await sleep(10);
    session?.resume();
    // The window may have changed while the shell had it.
    process.kill(process.pid, 'SIGWINCH');
  }

  // These outlast play, so that a second signal cannot cut short the saving that follows it.
  for (const signal of FATAL_SIGNALS) process.on(signal, onSignal);
  process.on('exit', onExit);

  process.on('SIGTSTP', onStop).on('uncaughtException', onCrash);
  // Raw mode turns off the terminal's own Ctrl-Z, which stops the whole job (0): npx, say, as well as us.
  const ctrlZ = process.platform === 'win32' ? undefined : (): void => void suspend(0);
  try {
    await runSession({ ...options, env: process.env, suspend: ctrlZ }, (own) => {
      session = own;
      // This loads terminal-kit, which takes longer than the first frame does, so it waits until that has been written.
      queueMicrotask(() => onResize((columns, rows) => own.resize(columns, rows)));
      return first(own);
    });
  } finally {
    process.off('SIGTSTP', onStop).off('uncaughtException', onCrash);
  }
  if (crash) throw crash.error;
  return status;
}
