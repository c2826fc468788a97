import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { Mixer, SAMPLE_RATE } from '../../engine/audio/mixer.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';

/**
 * Programs that play raw 16-bit mono samples from standard input, with short buffers. Each is tried in turn until
 * one stays running. macOS has none of its own, since afplay only plays files; sox brings `play`.
 */
const PLAYERS = [
  `paplay --raw --format=s16le --rate=${SAMPLE_RATE} --channels=1 --latency-msec=40`,
  // Newer versions of PipeWire need --raw, and older ones refuse it.
  `pw-play --raw --format=s16 --rate=${SAMPLE_RATE} --channels=1 --latency=20ms -`,
  `pw-play --format=s16 --rate=${SAMPLE_RATE} --channels=1 --latency=20ms -`,
  `aplay -q -t raw -f S16_LE -r ${SAMPLE_RATE} -c 1 --buffer-time=60000`,
  `play -q --buffer 1024 -t raw -e signed -b 16 -L -r ${SAMPLE_RATE} -c 1 -`,
  `ffplay -nodisp -autoexit -probesize 32 -analyzeduration 0 -f s16le -sample_rate ${SAMPLE_RATE} -i -`,
];
export const NO_SOUND = 'No sound: it needs a working sox, paplay, pw-play, aplay or ffplay.';

/** Milliseconds. Samples are sent this far ahead of the clock, to outlast a slow frame. */
const LEAD = 60;
const FEED_EVERY = 15;
/**
 * Silence follows the last effect for this long, to push it through the player's buffer. Then nothing is sent, so
 * that whatever delay has built up drains away.
 */
const TAIL = 300;

/** Plays a game's sound events as its first player hears them. It never waits, throws or prints. */
export class Speaker {
  private readonly mixer = new Mixer();
  private player?: ChildProcess;
  private readonly notify: (text: string) => void;
  private timer?: NodeJS.Timeout;
  /** The times up to which samples have been sent, and at which the last one that was not silence fell. */
  private sentUntil = 0;
  private heardUntil = 0;

  constructor(notify: (text: string) => void) {
    this.notify = notify;
    this.start(0);
  }

  ticked(game: Simulation, _intents: unknown, events: readonly GameEvent[]): void {
    if (!this.player) return;
    this.mixer.hear(game.players[0], events);
    if (!this.timer && !this.mixer.silent) this.feed();
  }

  /** Stops the player program. Should this process die first, the program ends with its input. */
  close(): void {
    const { player } = this;
    this.player = undefined;
    clearTimeout(this.timer);
    player?.stdin?.destroy();
    if (player?.pid) player.kill('SIGKILL');
  }

  private start(index: number): void {
    this.player = undefined;
    if (index === PLAYERS.length) {
      this.notify(NO_SOUND);
      return;
    }
    const [program, ...flags] = PLAYERS[index].split(' ');
    let player: ChildProcess;
    try {
      player = spawn(program, flags, { stdio: ['pipe', 'ignore', 'ignore'], windowsHide: true });
    } catch {
      this.start(index + 1);
      return;
    }
    const next = (): void => {
      if (this.player === player) this.start(index + 1);
    };
    this.player = player.on('error', next).on('exit', next);
    player.unref();
    // A broken pipe means that the program has ended, which `exit` reports.
    (player.stdin as Socket | null)?.on('error', () => {}).unref();
  }

  private feed(): void {
    const now = performance.now();
    const from = Math.max(this.sentUntil, now);
    const count = Math.floor(((now + LEAD - from) * SAMPLE_RATE) / 1000);
    this.sentUntil = from + (count * 1000) / SAMPLE_RATE;
    if (!this.mixer.silent) this.heardUntil = this.sentUntil;
    const samples = this.mixer.take(count);
    const input = this.player?.stdin;
    // What a stuck player cannot take is dropped: it would only be late.
    if (input?.writableLength === 0) input.write(new Uint8Array(samples.buffer));
    this.timer =
      this.sentUntil < this.heardUntil + TAIL ? setTimeout(() => this.feed(), FEED_EVERY).unref() : undefined;
  }
}
