// The only file that uses terminal-kit. It takes longer to load than Node does to start, so it is loaded on first use.
// It is never given input, since its parser can loop forever, nor asked what the terminal is, which it often gets
// wrong.

import type TerminalKit from 'terminal-kit';
import { pad, widthOf, wrapText } from '../../engine/cells/glyphs.ts';
import { printable } from '../../engine/world/text.ts';
import { require } from '../node/require.ts';

/** The modes that terminal-kit knows. Its type declarations leave most of them out. */
export type KitMode = 'hideCursor' | 'focusEvent' | 'mouseMotion' | 'mouseSGR';
export type TextStyle = 'bold' | 'dim' | 'green' | 'yellow' | 'cyan';

const instances = new Map<NodeJS.WriteStream, TerminalKit.Terminal>();

function kit(stdout: NodeJS.WriteStream = process.stdout): TerminalKit.Terminal {
  let terminal = instances.get(stdout);
  if (terminal) return terminal;
  const { createTerminal }: typeof TerminalKit = require('terminal-kit');
  // For a terminal of fewer colours it would first match hundreds of them to a palette, and play would stall.
  terminal = createTerminal({ stdout, generic: 'xterm-truecolor', appId: 'xterm-truecolor', appName: 'xterm' });
  // Disarms its exit hooks, which write escape codes to standard output even when that is a log file.
  instances.set(stdout, Object.assign(terminal, { shutdown: true }));
  return terminal;
}

/** The sequence that sets or clears a mode, for any connection. */
export function modeSequence(mode: KitMode, on: boolean): string {
  return (kit().str as unknown as Record<KitMode, (on: boolean) => string>)[mode](on);
}

/** Follows the size of this process's terminal. */
export function onResize(listener: (columns: number, rows: number) => void): void {
  kit().on('resize', listener);
}

/** Whether a person reads what is written to a stream. If not, it is kept plain, for programs to parse. */
export const isForPeople = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== 'dumb';

/** Anyone's text, made safe to print, and in a style if the stream shows styles. */
export function styled(text: string, style?: TextStyle, stream: NodeJS.WriteStream = process.stdout): string {
  const safe = printable(text);
  return style && isForPeople(stream) && !process.env.NO_COLOR ? `${kit().str.noFormat[style](safe)}` : safe;
}

interface TableColumn {
  readonly title?: string;
  readonly style?: TextStyle;
  readonly right?: boolean;
}

/**
 * The lines of a table for standard output, whose last column wraps to fit the window. We measure the text ourselves:
 * terminal-kit's own layout drops combining marks, and takes a `%` in a cell for a format.
 */
export function table(columns: readonly TableColumn[], rows: readonly (readonly string[])[]): string[] {
  const titles = columns.map(({ title = '' }) => title);
  const widths = titles.slice(0, -1).map((title, i) => Math.max(widthOf(title), ...rows.map((row) => widthOf(row[i]))));
  const indent = widths.reduce((sum, width) => sum + width + 2, 2);
  const room = Math.max((process.stdout.columns || 80) - indent, 20);
  const lines = (row: readonly string[], style?: TextStyle): string[] => {
    const cells = widths.map((width, i) => {
      const text = columns[i].right ? pad('', width - widthOf(row[i])) + row[i] : pad(row[i], width);
      return `  ${styled(text, style ?? columns[i].style)}`;
    });
    return wrapText(row[widths.length], room).map(
      (line, i) => `${i === 0 ? cells.join('') : pad('', indent - 2)}  ${styled(line, style ?? columns.at(-1)?.style)}`,
    );
  };
  return [...(titles.some(Boolean) ? lines(titles, 'dim') : []), ...rows.flatMap((row) => lines(row))];
}

/** Runs `work` with a progress bar on standard error, if that is a terminal, and then erases the bar. */
export function withProgress(work: (progress?: (share: number) => void) => void): void {
  const { stderr } = process;
  if (!isForPeople(stderr)) {
    work();
    return;
  }
  const width = Math.max(Math.min((stderr.columns || 80) - 1, 72), 20);
  const bar = kit(stderr).progressBar({ width, percent: true, eta: true, inline: true, syncMode: true });
  try {
    work((share) => bar.update(share));
  } finally {
    bar.stop();
    kit(stderr).column(1).eraseLineAfter();
  }
}
