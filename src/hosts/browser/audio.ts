import type { RoomListener } from '../../app/session/room.ts';
import { Mixer, SAMPLE_RATE } from '../../engine/audio/mixer.ts';

/** Samples made at a time, until the effects of a tick have died away. */
const BATCH = 2048;

/** Plays each tick's sounds through WebAudio, as the first player hears them. */
export function webAudio(isOn: () => boolean): RoomListener {
  let context: AudioContext | undefined;
  // A browser lets a page make sound only once it has been touched.
  const allow = (): void => {
    context ??= new AudioContext();
    context.resume();
  };
  for (const type of ['keydown', 'pointerup']) addEventListener(type, allow);
  return {
    ticked({ players: [listener] }, _, events) {
      if (!context || !isOn()) return;
      const mixer = new Mixer();
      mixer.hear(listener, events);
      const batches: Int16Array[] = [];
      while (!mixer.silent) batches.push(mixer.take(BATCH));
      if (batches.length === 0) return;
      const buffer = context.createBuffer(1, batches.length * BATCH, SAMPLE_RATE);
      const samples = buffer.getChannelData(0);
      for (let i = 0; i < samples.length; i++) samples[i] = batches[Math.floor(i / BATCH)][i % BATCH] / 0x8000;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start();
    },
  };
}
