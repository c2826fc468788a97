import { createRequire } from 'node:module';
import type TerminalKit from 'terminal-kit';

let shared: TerminalKit.Terminal | undefined;

/**
 * The process's one terminal-kit instance, loaded when first needed. It follows the size of standard output, and its
 * `str` methods spell modes and styles for every connection. It is never given input: its parser can loop forever.
 */
export function kit(): TerminalKit.Terminal {
  if (shared) return shared;
  const { createTerminal }: typeof TerminalKit = createRequire(import.meta.url)('terminal-kit');
  shared = createTerminal({ generic: 'xterm-truecolor', appId: 'xterm-truecolor', appName: 'xterm' });
  // Disarms its exit hooks, which write escape codes to standard output even when that is a log file.
  Object.assign(shared, { shutdown: true });
  return shared;
}
