import type { Image } from '../../world/texture.ts';
import type { Flip } from '../schema/description.ts';
import { MAX_IMAGE_SIDE } from '../schema/limits.ts';
import { decodePng } from './png.ts';
import { decodeXpm } from './xpm.ts';

export const isPng = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === '\x89PNG';

/**
 * Decodes a PNG or XPM file, or throws an Error that says what is wrong with it.
 * `admit` is called with the size before any decoding, and throws to refuse.
 */
export function decodeImage(bytes: Uint8Array, admit: (width: number, height: number) => void): Image {
  const check = (width: number, height: number): void => {
    if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_IMAGE_SIDE) {
      throw new Error(`it is ${width}x${height} pixels, and a side must be from 1 to ${MAX_IMAGE_SIDE}`);
    }
    admit(width, height);
  };
  if (isPng(bytes)) return decodePng(bytes, check);
  const text = new TextDecoder('latin1').decode(bytes);
  if (/XPM|static\s+(?:const\s+)?char/.test(text.slice(0, 2000))) return decodeXpm(text, check);
  throw new Error('it is neither a PNG nor an XPM image');
}

/** A copy of a rectangle that lies inside the image. */
export function crop(image: Image, left: number, top: number, width: number, height: number): Image {
  const texels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const from = (top + y) * image.width + left;
    texels.set(image.texels.subarray(from, from + width), y * width);
  }
  return { width, height, texels };
}

export function mirror(image: Image, flip?: Flip): Image {
  if (!flip) return image;
  const [width, height] = flip.diagonal ? [image.height, image.width] : [image.width, image.height];
  const texels = image.texels.map((_, i) => {
    const x = flip.x ? width - 1 - (i % width) : i % width;
    const y = flip.y ? height - 1 - Math.floor(i / width) : Math.floor(i / width);
    return image.texels[flip.diagonal ? x * image.width + y : y * image.width + x];
  });
  return { width, height, texels };
}

/** The image on a clear square, centred and standing on its bottom edge. */
export function standOnSquare({ width, height, texels }: Image): Image {
  const side = Math.max(width, height);
  const square = new Int32Array(side * side);
  for (let y = 0; y < height; y++) {
    square.set(texels.subarray(y * width, (y + 1) * width), (side - height + y) * side + ((side - width) >> 1));
  }
  return { width: side, height: side, texels: square };
}
