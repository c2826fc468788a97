import { rasterize } from '../../../engine/cells/raster.ts';
import { TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import { require } from '../require.ts';
import { drawFrames, HOLD_SECONDS, type Video } from './video.ts';

type GifPalette = number[][];

/** The part of gifenc that we use. It ships no types. */
interface Gifenc {
  quantize(rgba: Uint8Array, colors: number): GifPalette;
  nearestColorIndex(palette: GifPalette, color: number[]): number;
  GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    stream: { reset(): void };
  };
}

const gifenc = (): Gifenc => require('gifenc');

/** The index that leaves a pixel as the frame before had it. The palette has the others. */
const TRANSPARENT = 255;
/** The disposal method that draws each frame over the last. */
const KEEP = 1;
/** Frames that the palette is chosen from. */
const SAMPLES = 40;
/** The part of the progress bar that is given to choosing the palette. */
const PALETTE_SHARE = 0.2;
/** In hundredths of a second. Browsers slow a shorter delay to a tenth of a second; a longer one does not fit. */
const MIN_DELAY = 2;
const MAX_DELAY = 0xffff;

/** One palette for the whole video, so that what does not change keeps its colour. */
function choosePalette(video: Video, scale: number): GifPalette {
  const fps = Math.min(video.fps, (SAMPLES * TICKS_PER_SECOND) / (video.to - video.playback.ticks));
  const progress = (share: number): void => video.progress?.(share * PALETTE_SHARE);
  // About one pixel for each of the view's, at a stride that also lands on the strokes of letters.
  const stride = scale * scale + 1;
  const samples = Array.from(drawFrames({ ...video, playback: video.playback.clone(), fps, progress }), ({ grid }) => {
    const pixels = new Uint32Array(rasterize(grid, video.style, scale).rgba.buffer);
    const sample = new Uint32Array(Math.ceil(pixels.length / stride));
    for (let i = 0; i < sample.length; i++) sample[i] = pixels[i * stride];
    return new Uint8Array(sample.buffer);
  });
  return gifenc().quantize(new Uint8Array(Buffer.concat(samples)), TRANSPARENT);
}

/** Turns each picture into palette indexes that are drawn over the picture before. */
class Indexer {
  private readonly palette: GifPalette;
  private readonly search = gifenc().nearestColorIndex;
  /** The index that each pixel shows. */
  private readonly shown: Uint8Array;
  /** The nearest index to each colour of 6 bits a channel, once it has been looked for. */
  private readonly nearest = new Uint8Array(1 << 18).fill(TRANSPARENT);

  constructor(palette: GifPalette, pixels: number) {
    this.palette = palette;
    this.shown = new Uint8Array(pixels).fill(TRANSPARENT);
  }

  /** Returns undefined if the picture looks the same as the last. */
  index(rgba: Uint8Array): Uint8Array | undefined {
    const { shown } = this;
    const pixels = new Int32Array(rgba.buffer);
    const out = new Uint8Array(shown.length);
    let changes = 0;
    for (let i = 0, run = TRANSPARENT; i < out.length; ) {
      // Scaling repeats each colour, which is looked up only once.
      const pixel = pixels[i];
      const index = this.find(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]);
      do {
        // LZW packs runs well, so a run of one colour goes on even over pixels that could be left transparent.
        if (index !== run) run = index === shown[i] ? TRANSPARENT : index;
        changes |= run ^ TRANSPARENT;
        out[i] = run;
        shown[i++] = index;
      } while (i < out.length && pixels[i] === pixel);
    }
    return changes === 0 ? undefined : out;
  }

  private find(r: number, g: number, b: number): number {
    const key = ((r >> 2) << 12) | ((g >> 2) << 6) | (b >> 2);
    if (this.nearest[key] === TRANSPARENT) this.nearest[key] = this.search(this.palette, [r, g, b]);
    return this.nearest[key];
  }
}

/** A video as the pieces of a looping GIF, with `scale` pixels each way for each of the view's. */
export function* toGif(video: Video, scale: number): Generator<Uint8Array> {
  const gif = gifenc().GIFEncoder();
  const [width, height] = [video.columns * scale, 2 * video.rows * scale];
  const palette = choosePalette(video, scale);
  const indexer = new Indexer(palette, width * height);
  const table = Array.from({ length: TRANSPARENT + 1 }, (_, index) => palette[index] ?? [0, 0, 0]);
  let written = 0;

  /** Gives the bytes that show a frame until a time, in seconds. */
  function encodeFrame(frame: Uint8Array, until: number): Uint8Array {
    const delay = Math.min(Math.max(Math.round(100 * until) - written, MIN_DELAY), MAX_DELAY);
    const options = written === 0 ? { palette: table } : { transparent: true, transparentIndex: TRANSPARENT };
    gif.stream.reset();
    gif.writeFrame(frame, width, height, { ...options, delay: 10 * delay, dispose: KEEP });
    written += delay;
    return gif.bytes();
  }

  // A frame is written once its delay is known, which is when the next different one comes.
  let waiting: Uint8Array | undefined;
  const progress = (share: number): void => video.progress?.(PALETTE_SHARE + share * (1 - PALETTE_SHARE));
  for (const { grid, seconds, last } of drawFrames({ ...video, progress })) {
    const frame = indexer.index(rasterize(grid, video.style, scale).rgba);
    if (waiting && frame) {
      yield encodeFrame(waiting, seconds);
      waiting = undefined;
    }
    waiting ??= frame;
    if (last && waiting) yield encodeFrame(waiting, seconds + HOLD_SECONDS);
  }
  gif.stream.reset();
  gif.finish();
  yield gif.bytes();
}
