import { pathToFileURL } from 'node:url';
import type { Worker } from 'node:worker_threads';
import { isOgg } from '../../engine/audio/files.ts';
import type { Clip } from '../../engine/audio/mixer.ts';
import { MAX_SOUND_SECONDS } from '../../engine/audio/notes.ts';
import { require } from './require.ts';

const [WAV_LIBRARY, OGG_LIBRARY] = ['@audio/decode-wav', '@wasm-audio-decoders/ogg-vorbis'];

/**
 * The worker's program. It is text so that it is the same in the sources, in the bundles and in a user's own bundle.
 * Vorbis is decoded in pieces, since a file's stated length may be wrong and minutes of silence take few bytes.
 */
const WORKER = `
const { parentPort } = require('node:worker_threads');

async function decodeOgg({ OggVorbisDecoder }, file) {
  const decoder = new OggVorbisDecoder();
  await decoder.ready;
  const pieces = [];
  let length = 0;
  for (let start = 0; start < file.length + 4096; start += 4096) {
    const piece = await (start < file.length ? decoder.decode(file.subarray(start, start + 4096)) : decoder.flush());
    if (piece.samplesDecoded <= 0) continue;
    pieces.push({ ...piece, offset: length });
    length += piece.channelData[0].length;
    if (length > ${MAX_SOUND_SECONDS + 1} * piece.sampleRate) throw new Error('too long');
  }
  decoder.free();
  const channelData = pieces[0].channelData.map(() => new Float32Array(length));
  for (const piece of pieces) channelData.forEach((all, n) => all.set(piece.channelData[n], piece.offset));
  return { channelData, sampleRate: pieces[0].sampleRate };
}

parentPort.on('message', async ({ id, library, file, ogg }) => {
  try {
    const module = await import(library);
    const { channelData: channels, sampleRate } = ogg ? await decodeOgg(module, file) : module.default(file);
    if (!channels[0].length) throw new Error('empty');
    parentPort.postMessage({ id, clip: { channels, sampleRate } }, [...new Set(channels.map(({ buffer }) => buffer))]);
  } catch {
    parentPort.postMessage({ id });
  }
});`;

/** Decodes sound files on a thread of its own. The thread, and each library, is loaded by the first file that needs it. */
export class SoundDecoder {
  private worker?: Worker;
  private readonly waiting = new Map<number, (clip?: Clip) => void>();
  private lastId = 0;

  decode(file: Uint8Array): Promise<Clip> {
    return new Promise((resolve, reject) => {
      const [id, ogg] = [++this.lastId, isOgg(file)];
      const library = pathToFileURL(require.resolve(ogg ? OGG_LIBRARY : WAV_LIBRARY)).href;
      this.worker ??= this.start();
      this.waiting.set(id, (clip) => (clip ? resolve(clip) : reject(new Error('the file cannot be decoded'))));
      // The thread keeps the process alive only while it has work.
      this.worker.ref();
      this.worker.postMessage({ id, library, file, ogg });
    });
  }

  /** Files that are still being decoded are forgotten. */
  close(): void {
    this.waiting.clear();
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const threads: typeof import('node:worker_threads') = require('node:worker_threads');
    const worker = new threads.Worker(WORKER, { eval: true, execArgv: [] });
    worker.on('message', ({ id, clip }: { id: number; clip?: Clip }) => {
      this.waiting.get(id)?.(clip);
      this.waiting.delete(id);
      if (this.waiting.size === 0) worker.unref();
    });
    worker.on('error', () => {
      for (const settle of this.waiting.values()) settle();
      this.close();
    });
    return worker;
  }
}
