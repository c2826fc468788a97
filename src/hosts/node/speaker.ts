import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { SoundOutput } from '../../app/session/soundtrack.ts';
import type { Clip } from '../../engine/audio/mixer.ts';
import { SAMPLE_RATE } from '../../engine/audio/synthesizer.ts';
import { SoundDecoder } from './sound-decoder.ts';

const FFPLAY = `ffplay -nodisp -autoexit -probesize 32 -analyzeduration 0 -f s16le -sample_rate ${SAMPLE_RATE}`;

/**
 * Programs that play raw 16-bit stereo samples from standard input, with short buffers. Each is tried in turn until
 * one stays running. macOS has none of its own, since afplay only plays files; sox brings `play`.
 */
const PLAYERS = [
  `paplay --raw --format=s16le --rate=${SAMPLE_RATE} --channels=2 --latency-msec=40`,
  // Newer versions of PipeWire need --raw, and older ones refuse it.
  `pw-play --raw --format=s16 --rate=${SAMPLE_RATE} --channels=2 --latency=20ms -`,
  `pw-play --format=s16 --rate=${SAMPLE_RATE} --channels=2 --latency=20ms -`,
  `aplay -q -t raw -f S16_LE -r ${SAMPLE_RATE} -c 2 --buffer-time=60000`,
  `play -q --buffer 1024 -t raw -e signed -b 16 -L -r ${SAMPLE_RATE} -c 2 -`,
  // FFmpeg 5.1 replaced -channels by -ch_layout.
  `${FFPLAY} -ch_layout stereo -i -`,
  `${FFPLAY} -channels 2 -i -`,
];
export const NO_SOUND = 'No sound: it needs a working sox, paplay, pw-play, aplay or ffplay.';

/** Milliseconds that a program is given to start. Samples sent before it reads them would delay all that follow. */
const START_TIME = 400;

/**
 * The programs do not report their position, so a full pipe is the only sign that the sound card's clock is slower than
 * ours. Linux limits this pipe by its number of writes. Writes of this many bytes fill it at 0.2 s of sound, not at 0.8 s.
 */
const WRITE_SIZE = 128;
/** The milliseconds of sound that are left in a full pipe when it accepts more. */
const LEFT_AFTER_FULL = 50;

/** Pipes samples to a player program. It never waits, throws or prints. */
export class Speaker implements SoundOutput {
  private readonly decoder = new SoundDecoder();
  private player?: ChildProcess;
  private readonly notify: (text: string) => void;
  /** The times from which the program is taken to be reading, and up to which samples have been sent. */
  private readyAt = 0;
  private sentUntil = 0;

  constructor(notify: (text: string) => void) {
    this.notify = notify;
    this.start(0);
  }

  queued(): number | undefined {
    const now = performance.now();
    if (!this.player || now < this.readyAt) return undefined;
    if (!this.player.stdin?.writableLength) return (this.sentUntil - now) / 1000;
    // Nothing more is mixed until the program has caught up. That removes the delay, and skips no sound.
    this.sentUntil = now + LEFT_AFTER_FULL;
    return Infinity;
  }

  write(samples: Float32Array): void {
    this.sentUntil = Math.max(this.sentUntil, performance.now()) + (1000 * samples.length) / 2 / SAMPLE_RATE;
    const integers = new Int16Array(samples.length);
    for (let i = 0; i < samples.length; i++) integers[i] = Math.round(32767 * samples[i]);
    const bytes = new Uint8Array(integers.buffer);
    for (let i = 0; i < bytes.length; i += WRITE_SIZE) this.player?.stdin?.write(bytes.subarray(i, i + WRITE_SIZE));
  }

  decode(file: Uint8Array): Promise<Clip> {
    return this.decoder.decode(file);
  }

  /** Stops the player program. Should this process die first, the program ends with its input. */
  close(): void {
    const { player } = this;
    this.player = undefined;
    this.decoder.close();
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
    this.readyAt = performance.now() + START_TIME;
    player.unref();
    // A broken pipe means that the program has ended, which `exit` reports.
    (player.stdin as Socket | null)?.on('error', () => {}).unref();
  }
}
