import type { Pose } from '../sim/map.ts';
import type { Point } from '../world/ray.ts';
import type { Score } from './notes.ts';
import { REVERB_SECONDS, Reverb } from './reverb.ts';
import { BLOCK, BLOCK_SECONDS, panGains, SAMPLE_RATE, type SoundSource, Synthesizer } from './synthesizer.ts';

/** A decoded sound file, of one channel or two. */
export interface Clip {
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
}

export type Playable = Score | Clip;

/** Cells. A sound is half as loud at `HALF_AT`, and not played beyond `EARSHOT`. */
const HALF_AT = 5;
const EARSHOT = 30;
/** A sound straight to one side is still faintly in the other ear. */
const WIDEST_PAN = 0.8;
const MAX_EFFECTS = 16;
/** The oscillators that one score may have. An effect that joins a crowd gets fewer, which bounds the cost of a mix. */
const [OSCILLATORS, OSCILLATORS_IN_CROWD, CROWD] = [64, 12, 3];
/** Seconds that music takes to fade in or out, and that an effect takes when a louder one displaces it. */
const MUSIC_FADE = 1.5;
const EFFECT_FADE = 0.01;
/** Files are usually made as loud as can be, and notes are not. */
const CLIP_LEVEL = 0.5;
/** The limiter keeps peaks to this share of full scale, and recovers in this many samples. */
const CEILING = 0.9;
const RECOVERY = 0.3 * SAMPLE_RATE;

/** How loud a sound at a place is to a listener, from 0 to 1, and its pan, from −1 (left) to 1. */
export function locate(listener: Pose, { x, y, z }: Point): { gain: number; pan: number } {
  const [dx, dy] = [x - listener.x, y - listener.y];
  const distance = Math.hypot(dx, dy, z - listener.z);
  const angle = (listener.angle * Math.PI) / 180;
  // Within a cell, sounds move to the middle, where the listener's own are.
  const pan = (WIDEST_PAN * (dy * Math.cos(angle) - dx * Math.sin(angle))) / Math.max(distance, 1);
  return { gain: distance > EARSHOT ? 0 : 1 / (1 + distance / HALF_AT), pan };
}

/** Plays a clip at any sample rate, by Catmull-Rom interpolation. */
class ClipPlayer implements SoundSource {
  private readonly channels: Clip['channels'];
  private readonly loops: boolean;
  private readonly step: number;
  private position = 0;

  constructor({ channels, sampleRate }: Clip, loops: boolean, transpose: number) {
    this.channels = channels;
    this.loops = loops;
    this.step = (2 ** (transpose / 12) * sampleRate) / SAMPLE_RATE;
  }

  render(left: Float32Array, right: Float32Array): boolean {
    const { channels } = this;
    this.add(channels[0], left);
    this.add(channels[1] ?? channels[0], right);
    this.position += BLOCK * this.step;
    if (this.loops) this.position %= channels[0].length;
    return this.position < channels[0].length;
  }

  private add(samples: Float32Array, out: Float32Array): void {
    for (let i = 0; i < out.length; i++) {
      const position = this.position + i * this.step;
      const index = Math.floor(position);
      const t = position - index;
      const a = this.at(samples, index - 1);
      const b = this.at(samples, index);
      const c = this.at(samples, index + 1);
      const d = this.at(samples, index + 2);
      out[i] += CLIP_LEVEL * (b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
  }

  private at(samples: Float32Array, index: number): number {
    const isInside = index >= 0 && index < samples.length;
    const sample = isInside ? samples[index] : this.loops ? samples[(index + samples.length) % samples.length] : 0;
    // A file of floats may hold anything, and one NaN or infinity would silence the mix for good.
    return Math.abs(sample) < 4 ? sample : 0;
  }
}

/** A source in the mix. Its gain moves toward `target` by `speed` a block, and it is dropped when both are 0. */
interface MixerChannel {
  readonly source: SoundSource;
  readonly isMusic: boolean;
  readonly pan: readonly [left: number, right: number];
  readonly room: number;
  gain: number;
  target: number;
  speed: number;
}

function makeChannel(sound: Playable, isMusic: boolean, gain: number, pan = 0, transpose = 0, crowd = 0): MixerChannel {
  const isScore = 'notes' in sound;
  const oscillators = crowd < CROWD ? OSCILLATORS : OSCILLATORS_IN_CROWD;
  return {
    source: isScore
      ? new Synthesizer(sound, isMusic, transpose, oscillators)
      : new ClipPlayer(sound, isMusic, transpose),
    isMusic,
    pan: panGains(pan),
    room: isScore ? sound.room : 0,
    gain: isMusic ? 0 : gain,
    target: gain,
    speed: 0,
  };
}

function fade(channel: MixerChannel, target: number, seconds: number): void {
  channel.target = target;
  channel.speed = (Math.abs(target - channel.gain) * BLOCK_SECONDS) / seconds;
}

/** Mixes effects and music into stereo. It has no clock: time passes as samples are taken. */
export class Mixer {
  private readonly channels: MixerChannel[] = [];
  private music?: { readonly sound: Playable; readonly channel: MixerChannel };
  private readonly reverb = new Reverb();
  /** How much longer the room will echo. */
  private echoSeconds = 0;
  private limiterGain = 1;
  /** A block each: of one source, of the mix, and of what goes to the reverb. */
  private readonly sourceLeft = new Float32Array(BLOCK);
  private readonly sourceRight = new Float32Array(BLOCK);
  private readonly left = new Float32Array(BLOCK);
  private readonly right = new Float32Array(BLOCK);
  private readonly send = new Float32Array(BLOCK);

  get silent(): boolean {
    return this.channels.length === 0 && this.echoSeconds <= 0;
  }

  /** Starts an effect. `transpose` is in semitones. In a crowd, the quietest effect stops, or else the oldest. */
  play(sound: Playable, gain = 1, pan = 0, transpose = 0): void {
    if (gain === 0) return;
    const effects = this.channels.filter(({ isMusic, target }) => !isMusic && target > 0);
    if (effects.length >= MAX_EFFECTS) {
      const quietest = effects.reduce((least, each) => (each.gain < least.gain ? each : least));
      if (quietest.gain > gain || this.channels.length >= 2 * MAX_EFFECTS) return;
      fade(quietest, 0, EFFECT_FADE);
    }
    this.channels.push(makeChannel(sound, false, gain, pan, transpose, effects.length));
  }

  /** Fades to a piece, which loops, or to none. A piece that is playing already goes on. */
  setMusic(sound: Playable | undefined, gain = 1): void {
    const wanted = gain > 0 ? sound : undefined;
    if (wanted !== this.music?.sound) {
      // A map may change its music on every tick, so only one piece at a time is left to fade out slowly.
      for (const channel of this.channels) if (channel.isMusic && channel.target === 0) fade(channel, 0, EFFECT_FADE);
      if (this.music) fade(this.music.channel, 0, MUSIC_FADE);
      this.music = wanted && { sound: wanted, channel: makeChannel(wanted, true, 0) };
      if (this.music) this.channels.push(this.music.channel);
    }
    if (this.music && this.music.channel.target !== gain) fade(this.music.channel, gain, MUSIC_FADE);
  }

  /** Fills `out` with the next samples, from −1 to 1, left and right in turn. Its length is a multiple of 2 × `BLOCK`. */
  render(out: Float32Array): void {
    const { channels, left, right, send } = this;
    for (let offset = 0; offset < out.length; offset += 2 * BLOCK) {
      left.fill(0);
      right.fill(0);
      send.fill(0);
      let kept = 0;
      for (const channel of channels) if (this.addChannel(channel)) channels[kept++] = channel;
      if (kept < channels.length) channels.length = kept;
      if (this.echoSeconds > 0) this.reverb.render(send, left, right);
      this.echoSeconds -= BLOCK_SECONDS;
      this.limit(out, offset);
    }
  }

  /** Adds a channel's next block to the mix. Returns false once it has ended. */
  private addChannel(channel: MixerChannel): boolean {
    const { sourceLeft, sourceRight, left, right, send } = this;
    const { source, pan, room, target, speed } = channel;
    const goesOn = source.render(sourceLeft.fill(0), sourceRight.fill(0));
    let { gain } = channel;
    channel.gain = gain < target ? Math.min(gain + speed, target) : Math.max(gain - speed, target);
    const ramp = (channel.gain - gain) / BLOCK;
    for (let i = 0; i < left.length; i++) {
      gain += ramp;
      left[i] += sourceLeft[i] * gain * pan[0];
      right[i] += sourceRight[i] * gain * pan[1];
      send[i] += (sourceLeft[i] + sourceRight[i]) * gain * room * 0.5;
    }
    if (room > 0) this.echoSeconds = REVERB_SECONDS;
    return goesOn && (channel.gain > 0 || target > 0);
  }

  /** Writes the mix to `out`, turned down while it is too loud, since clipping it would distort. */
  private limit(out: Float32Array, offset: number): void {
    const { left, right } = this;
    let gain = this.limiterGain;
    for (let i = 0; i < left.length; i++) {
      const peak = Math.max(Math.abs(left[i]), Math.abs(right[i]));
      gain += (1 - gain) / RECOVERY;
      if (peak * gain > CEILING) gain = CEILING / peak;
      out[offset + 2 * i] = left[i] * gain;
      out[offset + 2 * i + 1] = right[i] * gain;
    }
    this.limiterGain = gain;
  }
}
