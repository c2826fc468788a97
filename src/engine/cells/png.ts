import { encode } from 'fast-png';

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Four bytes a pixel, row by row. */
  readonly rgba: Uint8Array;
}

export const encodePng = ({ width, height, rgba }: Raster): Uint8Array =>
  encode({ width, height, data: rgba }, { zlib: { level: 6 } });
