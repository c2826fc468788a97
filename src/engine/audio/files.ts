// Checks a sound file by its headers, so that a map's faults are found without a decoder. Hosts do the decoding.

import { MAX_SOUND_SECONDS } from './notes.ts';

const MAX_SOUND_BYTES = 8 << 20;
const [LOWEST_RATE, HIGHEST_RATE] = [8000, 96_000];
/** The WAV encodings that every browser decodes: integers, floats, and the header that wraps either. */
const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
/** In bytes: the header of an Ogg page, and the longest page. */
const [PAGE_HEADER, MAX_PAGE] = [27, 65_307];

interface SoundHeader {
  readonly channels: number;
  readonly sampleRate: number;
  readonly samples: number;
}

const has = (bytes: Uint8Array, offset: number, text: string): boolean =>
  [...text].every((character, i) => bytes[offset + i] === character.charCodeAt(0));

function readWavHeader(bytes: Uint8Array, view: DataView): SoundHeader | undefined {
  let format: number | undefined;
  for (let chunk = 12; chunk + 8 <= bytes.length; ) {
    const [start, size] = [chunk + 8, view.getUint32(chunk + 4, true)];
    if (has(bytes, chunk, 'fmt ') && size >= 16) format = start;
    if (has(bytes, chunk, 'data') && format !== undefined) {
      if (![PCM, FLOAT, EXTENSIBLE].includes(view.getUint16(format, true))) {
        throw new Error('it is a compressed WAV file; save it as PCM, or as Ogg Vorbis');
      }
      // A program that writes to a pipe cannot fill in the size.
      const samples = Math.floor(Math.min(size || Infinity, bytes.length - start) / view.getUint16(format + 12, true));
      return { channels: view.getUint16(format + 2, true), sampleRate: view.getUint32(format + 4, true), samples };
    }
    chunk = start + size + (size % 2);
  }
  return undefined;
}

/** The first page holds the format, and the last one the number of samples. */
function readOggHeader(bytes: Uint8Array, view: DataView): SoundHeader | undefined {
  const packet = PAGE_HEADER + bytes[PAGE_HEADER - 1];
  if (!(packet + 16 <= bytes.length)) return undefined;
  if (!has(bytes, packet, '\x01vorbis')) throw new Error('it is an Ogg file, but not Vorbis; save it as Ogg Vorbis');
  for (let page = bytes.length - PAGE_HEADER; page >= Math.max(bytes.length - 2 * MAX_PAGE, 0); page--) {
    if (bytes[page] !== 0x4f || !has(bytes, page, 'OggS\0')) continue;
    const samples = Number(view.getBigInt64(page + 6, true));
    if (samples >= 0) return { channels: bytes[packet + 11], sampleRate: view.getUint32(packet + 12, true), samples };
  }
  return undefined;
}

export const isOgg = (bytes: Uint8Array): boolean => has(bytes, 0, 'OggS');
const isWav = (bytes: Uint8Array): boolean => has(bytes, 0, 'RIFF') && has(bytes, 8, 'WAVE');

/** Returns its length in seconds. Throws an Error that says why, if it cannot be played. */
export function checkSoundFile(bytes: Uint8Array): number {
  if (bytes.length > MAX_SOUND_BYTES) throw new Error(`it is over the limit of ${MAX_SOUND_BYTES >> 20} MB`);
  if (!isOgg(bytes) && !isWav(bytes)) throw new Error('it is neither WAV nor Ogg Vorbis; convert it to one of those');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const header = (isOgg(bytes) ? readOggHeader : readWavHeader)(bytes, view);
  if (!header || !(header.samples > 0 && header.samples < Infinity)) throw new Error('it is damaged or empty');
  const { channels, sampleRate, samples } = header;
  if (channels < 1 || channels > 2) throw new Error(`it has ${channels} channels; save it as mono or stereo`);
  if (sampleRate < LOWEST_RATE || sampleRate > HIGHEST_RATE) {
    throw new Error(`its sample rate is ${sampleRate} Hz, and must be from ${LOWEST_RATE} to ${HIGHEST_RATE}`);
  }
  if (samples / sampleRate > MAX_SOUND_SECONDS) throw new Error(`it is over the limit of ${MAX_SOUND_SECONDS} seconds`);
  return samples / sampleRate;
}
