import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { Loop } from '../../app/session/loop.ts';
import type { Scene } from '../../app/session/scene.ts';
import type { Session } from '../../app/session/session.ts';
import { systemClock } from '../clock.ts';
import { onResize } from '../terminal/kit.ts';
import { TerminalSession, type TerminalSessionOptions } from '../terminal/terminal-session.ts';

export type LocalOptions = Pick<
  TerminalSessionOptions,
  'colors' | 'detail' | 'mouse' | 'fov' | 'flat' | 'fps' | 'quality' | 'sound' | 'difficulty' | 'config'
>;

export const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return;
  throw new Error(
    'playing needs a terminal for input and output (over SSH, use ssh -t); `raycast-term render` draws a frame without one',
  );
}

/**
 * Shows the scene that `first` makes in this process's own terminal, and gives it back however the session ends.
 * Resolves to the exit status, which after a signal is 128 and its number; rejects with the error of a crash.
 */
export async function playLocally(options: LocalOptions, first: (session: Session) => Scene): Promise<number> {
  const { stdin: input, stdout: output, env } = process;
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
    session?.terminal.restore();
    // Node's last act is to reset the terminal, and it aborts if the window has been closed. It skips closed files.
    if (!isatty(0)) for (const descriptor of [0, 1, 2]) closeSync(descriptor);
  };
  const onStop = (): void => void suspend(process.pid);

  async function suspend(target: number): Promise<void> {
    process.off('SIGTSTP', onStop);
    await session?.suspend();
    // This returns after `fg`, or at once where there is no shell to return to.
    process.kill(target, 'SIGTSTP');
    process.on('SIGTSTP', onStop);
    // `kill %1` also wakes a job, in the background, where taking the terminal would stop it again: hear that first.
    await sleep(10);
    session?.resume();
    // The window may have changed while the shell had it.
    process.kill(process.pid, 'SIGWINCH');
  }

  // These outlast play, so that a second signal cannot cut short the saving that follows it.
  for (const signal of FATAL_SIGNALS) process.on(signal, onSignal);
  process.on('exit', onExit);

  process.on('SIGTSTP', onStop).on('uncaughtException', onCrash);
  try {
    const { columns, rows } = output;
    // Raw mode turns off the terminal's own Ctrl-Z, which stops the whole job (0): npx, say, as well as us.
    const ctrlZ = process.platform === 'win32' ? undefined : (): void => void suspend(0);
    session = new TerminalSession(new Loop(systemClock), {
      ...options,
      input,
      output,
      env,
      columns,
      rows,
      suspend: ctrlZ,
    });
    session.start(first(session));
    onResize((columns, rows) => session?.resize(columns, rows));
    await session.ended;
  } finally {
    process.off('SIGTSTP', onStop).off('uncaughtException', onCrash);
  }
  if (crash) throw crash.error;
  return status;
}
