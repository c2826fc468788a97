import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import type { UserEvent } from '../../engine/input/events.ts';
import type { TerminalEvent, TerminalReply } from './input/events.ts';
import { InputReader } from './input/reader.ts';
import { WIN32_INPUT } from './input/win32.ts';
import { Modes, RELEASE_FLAGS } from './modes.ts';
import { ASK_STATUS, LOCAL_RATE, Pacer, REMOTE_RATE } from './output/pacer.ts';
import type { Environment } from './probe/environment.ts';
import { askMode, type DisplayChoices, Probe, SYNCHRONIZED_OUTPUT } from './probe/probe.ts';

/** `colors` and `detail` are the player's first choices. */
export interface TerminalOptions extends Partial<DisplayChoices> {
  /** What the terminal sends. A TTY is put in raw mode. */
  readonly input: Readable & { readonly isRaw?: boolean; setRawMode?(raw: boolean): unknown };
  readonly output: Writable;
  /** The socket that `output` is compressed into, if it is ours, to measure each frame's compressed size. */
  readonly link?: Pick<Socket, 'bytesWritten' | 'cork' | 'uncork'>;
  /** The terminal's TERM, COLORTERM, NO_COLOR and locale. */
  readonly env?: Environment;
}

/** Milliseconds to wait for the last replies: long enough for a slow connection, short if nothing has ever answered. */
const DRAIN_WAIT = 3000;
const SILENT_DRAIN_WAIT = 500;

/** Milliseconds without input, and past the time for an acknowledgement, after which a connection counts as stalled. */
const STALL_TIME = 500;

const ASK_KEYBOARD = '\x1b[?u';
/** Every terminal answers this, and in order, so its reply means that no earlier one is still to come. */
const ASK_ATTRIBUTES = '\x1b[c';

const EMPTY = Buffer.alloc(0);
const BEGIN_FRAME = Buffer.from(`\x1b[?${SYNCHRONIZED_OUTPUT}h`);
const END_FRAME = Buffer.from(`\x1b[?${SYNCHRONIZED_OUTPUT}l`);
const ASK = Buffer.from(ASK_STATUS);

/** A terminal behind two streams. This sets its modes, finds out what it supports, and restores it at the end. */
export class Terminal {
  /** Whether key releases are being reported. */
  releases = false;
  readonly probe: Probe;
  pacer = new Pacer(LOCAL_RATE);
  private readonly options: TerminalOptions;
  private offersWin32 = false;
  private readonly modes = new Modes();
  private readonly reader = new InputReader(
    (event) => this.receive(event),
    () => this.unanswered > 0 || this.pacer.replyDue(performance.now()),
  );
  private readonly onData = (bytes: Buffer | string): void => {
    this.receivedAt = performance.now();
    this.reader.read(Buffer.from(bytes));
  };
  private receivedAt = -Infinity;
  /** Set while the terminal is ours. */
  private listener?: (event: UserEvent) => void;
  private pointer = false;
  private wasRaw = false;
  private hasReplied = false;
  /** How many `ASK_ATTRIBUTES` await their reply. */
  private unanswered = 0;
  private drained?: () => void;
  private closing = Promise.resolve();

  constructor(options: TerminalOptions) {
    this.options = options;
    const { colors = 'auto', detail = 'half' } = options;
    this.probe = new Probe(options.env ?? {}, { colors, detail });
  }

  /** Whether any query is still unanswered. */
  get awaitsReplies(): boolean {
    return this.unanswered > 0;
  }

  /** Whether a remote terminal has stopped answering, so that a key's release may be stuck on the way. */
  isStalled(now: number): boolean {
    return !this.pacer.local && now > this.receivedAt + STALL_TIME && this.pacer.isOverdue(now, STALL_TIME);
  }

  /** Whether a frame sent now would wait less than `early` ms behind others. It may send a ping instead. */
  ready(now: number, early: number): boolean {
    if (!this.listener || this.options.output.writableNeedDrain) return false;
    const next = this.pacer.next(now, early);
    if (next === 'probe') {
      this.pacer.send(now, 0);
      this.write(ASK);
    }
    return next === 'frame';
  }

  /** Takes the terminal over. A frame can be drawn at once: the slower part of the set-up follows it. */
  open(listener: (event: UserEvent) => void): void {
    const { input } = this.options;
    this.wasRaw = input.isRaw ?? false;
    input.setRawMode?.(true);
    input.on('data', this.onData).resume();
    this.listener = listener;
    this.pacer = this.options.env?.SSH_CONNECTION ? new Pacer(REMOTE_RATE) : new Pacer(LOCAL_RATE, 'local');
    this.pacer.send(performance.now(), 0);
    this.unanswered = 0;
    const keyboards = ASK_KEYBOARD + askMode(WIN32_INPUT);
    this.ask(this.modes.set('screen', 'noWrap') + ASK_STATUS + keyboards + this.probe.firstRound());
    setImmediate(() => {
      if (!this.listener) return;
      this.write(this.modes.set('hiddenCursor', 'focus', 'paste'));
      this.reportPointer(this.pointer);
    });
  }

  /** Turns mouse reports on or off. Until the slower part of the set-up is done, it is only noted. */
  reportPointer(wanted: boolean): void {
    this.pointer = wanted;
    if (this.modes.has('focus')) this.write(this.modes[wanted ? 'set' : 'clear']('mouse', 'wideMouse'));
  }

  choose(choices: DisplayChoices): void {
    this.probe.choose(choices);
    this.askMore();
  }

  /** Images that are in use are deleted when the terminal is given back. */
  useImages(used: boolean): void {
    if (used) this.modes.imageRemoval = this.probe.findings.imageProtocol?.removal ?? '';
    this.write(this.modes[used ? 'set' : 'clear']('images'));
  }

  /** Sends the parts of a frame in one write. */
  show(parts: readonly Uint8Array[], now: number): void {
    const [begin, end] = this.probe.marksFrames ? [BEGIN_FRAME, END_FRAME] : [EMPTY, EMPTY];
    const frame = Buffer.concat([begin, ...parts, end, ASK]);
    const { link } = this.options;
    const before = link?.bytesWritten ?? 0;
    // ssh2 writes each packet in three pieces, which would each be a system call and a TCP segment.
    link?.cork();
    this.write(frame);
    link?.uncork();
    // A frame that is held back, as during a key exchange, is taken to be as large as it looks.
    this.pacer.send(now, frame.length, (link?.bytesWritten ?? 0) - before || frame.length);
  }

  /** Gives the terminal back, and reads the replies still on their way so that they do not land in the shell. */
  close(): Promise<void> {
    if (!this.listener) return this.closing;
    this.restore();
    this.ask('');
    const { input, output } = this.options;
    this.closing = new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.drained = undefined;
        this.reader.stop();
        input.off('data', this.onData).off('close', finish).pause();
        if (!input.destroyed) input.setRawMode?.(this.wasRaw);
        resolve();
      };
      const wait = this.hasReplied ? DRAIN_WAIT : SILENT_DRAIN_WAIT;
      const timer = setTimeout(finish, input.readable && output.writable ? wait : 0);
      input.on('close', finish);
      this.drained = finish;
    });
    return this.closing;
  }

  /** Undoes the modes at once, for when the process cannot wait for `close`. */
  restore(): void {
    this.listener = undefined;
    this.releases = false;
    this.write(this.modes.restore());
  }

  /** Sends queries, and one more whose reply marks the end of theirs. */
  private ask(queries: string): void {
    this.unanswered++;
    this.write(queries + ASK_ATTRIBUTES);
  }

  private write(data: string | Buffer): void {
    if (data.length > 0 && this.options.output.writable) this.options.output.write(data);
  }

  private receive(event: TerminalEvent): void {
    if (
      event.type === 'key' ||
      event.type === 'mouse' ||
      event.type === 'wheel' ||
      event.type === 'stick' ||
      event.type === 'focus' ||
      event.type === 'paste'
    )
      this.listener?.(event);
    else this.handleReply(event);
  }

  private handleReply(reply: TerminalReply): void {
    this.hasReplied = true;
    if (reply.type === 'status') {
      this.pacer.acknowledge(performance.now());
    } else if (reply.type === 'attributes') {
      this.unanswered = Math.max(this.unanswered - 1, 0);
      this.askMore();
      if (this.unanswered === 0) this.drained?.();
    } else if (reply.type === 'keyboard') {
      if (this.listener) this.negotiateKeyboard(reply.flags);
    } else if (reply.type === 'mode' && reply.mode === WIN32_INPUT) {
      this.offersWin32 = reply.supported;
    } else if (reply.type === 'win32') {
      // Only a record proves that the mode works: on Windows itself, Node before 22.17 grants the mode but passes on no
      // records.
      this.releases = this.listener !== undefined;
    } else {
      this.probe.receive(reply);
    }
  }

  /** Goes on to the next round of queries, if the last has been answered. */
  private askMore(): void {
    if (!this.listener || this.awaitsReplies) return;
    if (this.offersWin32 && !this.modes.has('keyboard')) this.write(this.modes.set('win32Keys'));
    const queries = this.probe.nextRound();
    if (queries) this.ask(queries);
  }

  /** Asks for releases, then asks what was granted: some terminals know only a part of the protocol. */
  private negotiateKeyboard(flags: number): void {
    const request = this.modes.set('keyboard');
    if (request) this.ask(request + ASK_KEYBOARD);
    this.releases = (flags & RELEASE_FLAGS) === RELEASE_FLAGS;
  }
}
