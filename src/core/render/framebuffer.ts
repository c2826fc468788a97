/** The depth of a pixel that nothing covers yet. */
export const EMPTY = 1e9;

/** Pixels are stored column by column, as they are drawn: (x, y) is at `x × height + y`. */
export class Framebuffer {
  readonly width: number;
  readonly height: number;
  /** 0xRRGGBB. */
  readonly color: Int32Array;
  readonly depth: Float32Array;
  /** 1 where a thing or a player shows. Unlike the others it is row by row, as its readers are. */
  readonly figures: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.color = new Int32Array(width * height);
    this.depth = new Float32Array(width * height);
    this.figures = new Uint8Array(width * height);
  }
}
