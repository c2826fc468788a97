import type TerminalKit from 'terminal-kit';
import { require } from './require.ts';

/** Runs `work` with a progress bar on standard error, if that is a terminal, and then erases the bar. */
export function withProgress(work: (progress?: (share: number) => void) => void): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') {
    work();
    return;
  }
  const { createTerminal }: typeof TerminalKit = require('terminal-kit');
  const terminal = createTerminal({ stdout: stderr, generic: 'xterm', appId: 'xterm', appName: 'xterm' });
  // Disarms its exit hooks, which write escape codes to standard output.
  Object.assign(terminal, { shutdown: true });
  const width = Math.max(Math.min((stderr.columns || 80) - 1, 72), 20);
  const bar = terminal.progressBar({ width, percent: true, eta: true, inline: true, syncMode: true });
  try {
    work((share) => bar.update(share));
  } finally {
    bar.stop();
    terminal.column(1).eraseLineAfter();
  }
}
