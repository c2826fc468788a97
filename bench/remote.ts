import { spawn } from 'node:child_process';
import { once } from 'node:events';
import xterm from '@xterm/headless';
import { bundle } from '../scripts/bundle.ts';
import type { HostOptions, Order, Totals } from './host.ts';

/** Starts bench/host.ts, bundled as the command is, with the words of `prefix` before its command. */
export const startHost = (options: HostOptions, prefix?: readonly string[]) =>
  startScript<Totals>('host', options, prefix);

/** The same for any script in bench/ that first sends its port, and then answers each order with a `Report`. */
export async function startScript<Report>(name: string, options: object, prefix: readonly string[] = []) {
  const script = `node_modules/.cache/${name}.cjs`;
  await bundle(`import './bench/${name}.ts'`, script);
  const [file, ...args] = [...prefix, process.execPath, script];
  const child = spawn(file, [...args, JSON.stringify(options)], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const died = new AbortController();
  child.on('exit', () => died.abort());
  const reply = async <T>(): Promise<T> => (await once(child, 'message', { signal: died.signal }))[0];
  return {
    port: await reply<number>(),
    ask(order: Order): Promise<Report> {
      child.send(order);
      return reply();
    },
    stop: () => child.kill(),
  };
}

/** The arguments with which `ssh` joins a throwaway server as a terminal with that COLORTERM. */
export function sshArguments(port: number, colorterm = 'truecolor'): string[] {
  const options = [
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'LogLevel=quiet',
    `SetEnv=COLORTERM=${colorterm}`,
  ];
  return ['-tt', '-F', 'none', ...options.map((option) => `-o${option}`), '-p', `${port}`, 'bench@127.0.0.1'];
}

const END_FRAME = '\x1b[?2026l';
const ASK_STATUS = '\x1b[5n';
/** Ends the program's opening questions. */
const ASK_ATTRIBUTES = '\x1b[c';

/**
 * The least of a terminal: it acknowledges frames at once, and notes when each had wholly left the client.
 * The opening questions are answered by @xterm/headless.
 */
export class Stopwatch {
  readonly frameTimes: number[] = [];
  private readonly answer: (text: string) => void;
  /** The end of the last chunk, in which a sequence may have begun. */
  private tail = Buffer.alloc(0);
  private opening? = new xterm.Terminal({ cols: 20, rows: 4, allowProposedApi: true });

  /** A `basic` terminal calls itself Terminal.app, so gets 256 colours, and takes no repeats. */
  constructor(answer: (text: string) => void, basic = false) {
    this.answer = answer;
    this.opening?.onData((reply) => answer(basic ? reply.replace('>0;276;0c', '>1;95;0c') : reply));
    this.opening?.parser.registerCsiHandler({ final: 'b' }, () => basic);
  }

  take(chunk: Buffer): void {
    const now = performance.now();
    if (this.opening) {
      const asked = Buffer.concat([this.tail, chunk]).indexOf(ASK_ATTRIBUTES);
      const end = asked < 0 ? chunk.length : asked + ASK_ATTRIBUTES.length - this.tail.length;
      this.opening.write(chunk.subarray(0, end));
      this.tail = Buffer.from(chunk.subarray(0, end).subarray(-2));
      if (asked < 0) return;
      this.opening = undefined;
      this.take(chunk.subarray(end));
      return;
    }
    const bytes = Buffer.concat([this.tail, chunk]);
    const each = (text: string, act: () => void): void => {
      const start = Math.max(this.tail.length - text.length + 1, 0);
      for (let at = bytes.indexOf(text, start); at >= 0; at = bytes.indexOf(text, at + 1)) act();
    };
    each(END_FRAME, () => this.frameTimes.push(now));
    each(ASK_STATUS, () => this.answer('\x1b[0n'));
    each(ASK_ATTRIBUTES, () => this.answer('\x1b[?1;2c'));
    this.tail = bytes.subarray(-16);
  }

  /** Frames a second between two times. */
  rate(from: number, to: number): number {
    return (this.frameTimes.filter((at) => at >= from && at < to).length * 1000) / (to - from);
  }
}
