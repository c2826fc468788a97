import { rasterize } from '../../../engine/cells/raster.ts';
import { TICKS_PER_SECOND } from '../../../engine/sim/intent.ts';
import { require } from '../require.ts';
import { type Film, HOLD_SECONDS, stills } from './film.ts';

type Palette = number[][];

/** The part of gifenc that we use. It ships no types. */
interface Gifenc {
  quantize(rgba: Uint8Array, colors: number): Palette;
  nearestColorIndex(palette: Palette, color: number[]): number;
  GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    stream: { reset(): void };
  };
}

const gifenc = (): Gifenc => require('gifenc');

/** The index that leaves a pixel as the frame before had it. The palette has the others. */
const CLEAR = 255;
/** The disposal method that draws each frame over the last. */
const KEEP = 1;
/** Frames that the palette is chosen from. */
const SAMPLES = 40;
/** In hundredths of a second. Browsers slow a shorter delay to a tenth of a second; a longer one does not fit. */
const LEAST_DELAY = 2;
const MOST_DELAY = 0xffff;

/** One palette for the whole film, so that what does not change keeps its colour. */
function choosePalette(film: Film, scale: number): Palette {
  const fps = Math.min(film.fps, (SAMPLES * TICKS_PER_SECOND) / (film.to - film.from));
  // About one pixel for each of the view's, at a stride that also lands on the strokes of letters.
  const stride = scale * scale + 1;
  const samples = Array.from(stills({ ...film, fps, progress: undefined }), ({ grid }) => {
    const pixels = new Uint32Array(rasterize(grid, film.style, scale).rgba.buffer);
    return new Uint8Array(pixels.filter((_, i) => i % stride === 0).buffer);
  });
  return gifenc().quantize(new Uint8Array(Buffer.concat(samples)), CLEAR);
}

/** Turns each picture into palette indexes that are drawn over the picture before. */
class Indexer {
  private readonly palette: Palette;
  /** The index that each pixel shows. */
  private readonly shown: Uint8Array;
  /** The nearest index to each colour of 6 bits a channel, once it has been looked for. */
  private readonly nearest = new Uint8Array(1 << 18).fill(CLEAR);

  constructor(palette: Palette, pixels: number) {
    this.palette = palette;
    this.shown = new Uint8Array(pixels).fill(CLEAR);
  }

  index(rgba: Uint8Array): Uint8Array {
    const { shown } = this;
    const out = new Uint8Array(shown.length);
    for (let i = 0, run = CLEAR; i < out.length; i++) {
      const index = this.find(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]);
      // LZW packs runs well, so a run of one colour goes on even over pixels that could be left clear.
      if (index !== run) run = index === shown[i] ? CLEAR : index;
      out[i] = run;
      shown[i] = index;
    }
    return out;
  }

  private find(r: number, g: number, b: number): number {
    const key = ((r >> 2) << 12) | ((g >> 2) << 6) | (b >> 2);
    if (this.nearest[key] === CLEAR) this.nearest[key] = gifenc().nearestColorIndex(this.palette, [r, g, b]);
    return this.nearest[key];
  }
}

/** A film as the pieces of a looping GIF, with `scale` pixels each way for each of the view's. */
export function* toGif(film: Film, scale: number): Generator<Uint8Array> {
  const gif = gifenc().GIFEncoder();
  const [width, height] = [film.columns * scale, 2 * film.rows * scale];
  const palette = choosePalette(film, scale);
  const indexer = new Indexer(palette, width * height);
  const table = Array.from({ length: CLEAR + 1 }, (_, index) => palette[index] ?? [0, 0, 0]);
  let written = 0;

  /** Gives the bytes that show a frame until a time, in seconds. */
  function show(frame: Uint8Array, until: number): Uint8Array {
    const delay = Math.min(Math.max(Math.round(100 * until) - written, LEAST_DELAY), MOST_DELAY);
    const options = written === 0 ? { palette: table } : { transparent: true, transparentIndex: CLEAR };
    gif.stream.reset();
    gif.writeFrame(frame, width, height, { ...options, delay: 10 * delay, dispose: KEEP });
    written += delay;
    return gif.bytes();
  }

  // A frame is written once its delay is known, which is when the next different one comes.
  let waiting: Uint8Array | undefined;
  for (const { grid, seconds, last } of stills(film)) {
    const frame = indexer.index(rasterize(grid, film.style, scale).rgba);
    if (waiting && frame.some((index) => index !== CLEAR)) {
      yield show(waiting, seconds);
      waiting = undefined;
    }
    waiting ??= frame;
    if (last) yield show(waiting, seconds + HOLD_SECONDS);
  }
  gif.stream.reset();
  gif.finish();
  yield gif.bytes();
}
