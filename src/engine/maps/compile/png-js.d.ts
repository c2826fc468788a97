/** The part of png-js that we use. It ships no types. */
declare module 'png-js' {
  export default class PNG {
    /** Reads the chunks, but does not inflate them. */
    constructor(bytes: Uint8Array);
    readonly width: number;
    readonly height: number;
    /** Bits in a sample, and colour samples in a pixel. */
    readonly bits: number;
    readonly colors: number;
    readonly interlaceMethod: number;
    readonly pixelBitlength: number;
    /** The compressed rows. */
    imgData: Uint8Array;
    decodePixelsSync(): Uint8Array;
    copyToImageData(rgba: Uint8Array, pixels: Uint8Array): void;
  }
}
