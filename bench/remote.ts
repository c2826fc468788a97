import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { bundle } from '../scripts/bundle.ts';
import type { HostOptions, Order, Totals } from './host.ts';

/** Starts bench/host.ts, bundled as the command is, with the words of `prefix` before its command. */
export async function startHost(options: HostOptions, prefix: readonly string[] = []) {
  const script = 'node_modules/.cache/host.cjs';
  bundle("import './bench/host.ts'", script);
  const [file, ...args] = [...prefix, process.execPath, script];
  const child = spawn(file, [...args, JSON.stringify(options)], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const died = new AbortController();
  child.on('exit', () => died.abort());
  const reply = async <T>(): Promise<T> => (await once(child, 'message', { signal: died.signal }))[0];
  return {
    port: await reply<number>(),
    ask(order: Order): Promise<Totals> {
      child.send(order);
      return reply();
    },
    stop: () => child.kill(),
  };
}

/** The arguments with which `ssh` joins a throwaway server as a truecolor terminal. */
export function sshArguments(port: number): string[] {
  const options = [
    'StrictHostKeyChecking=no',
    'UserKnownHostsFile=/dev/null',
    'LogLevel=quiet',
    'SetEnv=COLORTERM=truecolor',
  ];
  return ['-tt', '-F', 'none', ...options.map((option) => `-o${option}`), '-p', `${port}`, 'bench@127.0.0.1'];
}

const END_FRAME = '\x1b[?2026l';
/** The two questions that matter here: synchronized output marks where frames end, and status acknowledges them. */
const ANSWERS = { '\x1b[?2026$p': '\x1b[?2026;2$y', '\x1b[5n': '\x1b[0n' };

/** The least of a terminal: it answers at once, and notes when each frame had wholly left the client. */
export class Stopwatch {
  readonly frameTimes: number[] = [];
  private readonly answer: (text: string) => void;
  /** The end of the last chunk, in which a sequence may have begun. */
  private tail = Buffer.alloc(0);

  constructor(answer: (text: string) => void) {
    this.answer = answer;
  }

  take(chunk: Buffer): void {
    const now = performance.now();
    const bytes = Buffer.concat([this.tail, chunk]);
    const each = (text: string, act: () => void): void => {
      const start = Math.max(this.tail.length - text.length + 1, 0);
      for (let at = bytes.indexOf(text, start); at >= 0; at = bytes.indexOf(text, at + 1)) act();
    };
    each(END_FRAME, () => this.frameTimes.push(now));
    for (const [question, answer] of Object.entries(ANSWERS)) each(question, () => this.answer(answer));
    this.tail = bytes.subarray(-16);
  }

  /** Frames a second between two times. */
  rate(from: number, to: number): number {
    return (this.frameTimes.filter((at) => at >= from && at < to).length * 1000) / (to - from);
  }
}
