import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pty from '@lydell/node-pty';
import { onTestFinished } from 'vitest';
import { Emulator, type EmulatorOptions } from './terminal.ts';

export const BIN = fileURLToPath(new URL('../../bin/raycast-term.js', import.meta.url));

export interface PtyOptions extends EmulatorOptions {
  env?: Record<string, string>;
  cwd?: string;
}

/** Runs a program in a real pty with an emulator at the other end, and kills it if it outlives the test. */
export function spawnInPty(file: string, args: string[], options: PtyOptions = {}) {
  const emulator = new Emulator((text) => type(text), options);
  // No test may meet the saved runs or settings of another, or of whoever runs it.
  const home = mkdtempSync(join(tmpdir(), 'raycast-home-'));
  const child = pty.spawn(file, args, {
    name: options.env?.TERM ?? 'xterm-256color',
    cols: emulator.xterm.cols,
    rows: emulator.xterm.rows,
    cwd: options.cwd,
    env: { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: home, ...options.env },
  });
  let running = true;
  const type = (text: string) => {
    if (running) child.write(text);
  };
  child.onData((data) => emulator.write(data));
  /** The exit status, or minus the signal that killed it, once the emulator shows all that the program wrote. */
  const exited = new Promise<number>((resolve) =>
    child.onExit(({ exitCode, signal }) => {
      running = false;
      emulator.settle().then(() => resolve(signal ? -signal : exitCode));
    }),
  );
  onTestFinished(() => {
    if (running) child.kill('SIGKILL');
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const resize = (columns: number, rows: number) => {
    emulator.xterm.resize(columns, rows);
    child.resize(columns, rows);
  };
  /** Closes the terminal's end of the pty. */
  const hangUp = () => {
    running = false;
    (child as unknown as { destroy(): void }).destroy();
  };
  return { pid: child.pid, emulator, type, resize, hangUp, exited };
}

/** The built program in a pty. */
export const runInPty = (args: string[], options?: PtyOptions) => spawnInPty(process.execPath, [BIN, ...args], options);
