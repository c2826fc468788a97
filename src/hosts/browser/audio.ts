import type { SoundOutput } from '../../app/session/soundtrack.ts';
import { SAMPLE_RATE } from '../../engine/audio/synthesizer.ts';

/** Seconds. A buffer is scheduled at least this far ahead, since one that starts late leaves a click. */
const MARGIN = 0.015;

/** Plays samples through Web Audio, as buffers that follow one another to the sample. */
export function webAudio(): SoundOutput {
  let context: AudioContext | undefined;
  /** The sample of the context's clock at which the next buffer starts. */
  let next = 0;
  // A browser lets a page make sound only after a key or a touch.
  const allow = (): void => {
    context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    context.resume();
  };
  for (const type of ['keydown', 'pointerup']) addEventListener(type, allow);
  return {
    queued: () => (context?.state === 'running' ? next / SAMPLE_RATE - context.currentTime - MARGIN : undefined),
    write(samples) {
      if (!context) return;
      const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < channel.length; i++) channel[i] = samples[2 * i + side];
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      next = Math.max(next, Math.ceil((context.currentTime + MARGIN) * SAMPLE_RATE));
      source.start(next / SAMPLE_RATE);
      next += buffer.length;
    },
    async decode(file) {
      // The browser takes the bytes away from the caller, so it gets a copy.
      const buffer = await (context as AudioContext).decodeAudioData(file.slice().buffer);
      const channels = Array.from({ length: buffer.numberOfChannels }, (_, side) => buffer.getChannelData(side));
      return { channels, sampleRate: buffer.sampleRate };
    },
    // What is scheduled ends within a moment, and the context is kept for when sound is turned on again.
    close() {},
  };
}
