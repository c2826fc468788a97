// The kitty graphics protocol: https://sw.kovidgoyal.net/kitty/graphics-protocol/

import type { Picture } from '../../../engine/cells/picture.ts';
import { require } from '../../node/require.ts';
import type { ImageProtocol, ImageQuirks } from './graphics.ts';

const command = (keys: string, payload = ''): string => `\x1b_G${keys}${payload && ';'}${payload}\x1b\\`;

/** Ids are shared with whatever else has shown images in the window, so ours are unlikely ones. */
const FIRST_ID = 0x726179;
/** The hint that an image need not be cached. A terminal that does not know it refuses the whole command. */
const TRANSIENT = ',N=1';

/** The capital frees the image's memory too. `q=2` asks for no reply. */
const remove = (id: number): string => command(`a=d,d=I,i=${id},q=2`);

/** The most base64 that one command may carry. */
const CHUNK = 4096;

/** Images alternate between two ids, so the old one stays visible until all of the new one has arrived. */
function encode(picture: Picture, rgb: Buffer, turn: number, { transient, overText }: ImageQuirks): Buffer {
  const { deflateSync }: typeof import('node:zlib') = require('node:zlib');
  const data = deflateSync(rgb, { level: 2, chunkSize: 1 << 17 }).toString('base64');
  const { columns, rows, pixels } = picture;
  const image = `a=T,i=${FIRST_ID + (turn & 1)},f=24,o=z,s=${pixels.width},v=${pixels.height}${transient ? TRANSIENT : ''}`;
  // A negative z-index is under text but over its backgrounds. Without a placement id, WezTerm lets text erase the
  // image.
  let keys = `${image},p=1,c=${columns},r=${rows},z=${overText ? 0 : -1},C=1,`;
  let text = '\x1b[H';
  for (let at = 0; at < data.length; at += CHUNK, keys = '') {
    text += command(`${keys}q=2,m=${at + CHUNK < data.length ? 1 : 0}`, data.slice(at, at + CHUNK));
  }
  return Buffer.from(text + remove(FIRST_ID + (~turn & 1)), 'latin1');
}

export const KITTY: ImageProtocol = {
  // It offers one black pixel, which is not stored.
  query: command(`a=q,i=${FIRST_ID},s=1,v=1,f=24`, 'AAAA'),
  isSupported: ({ acceptedImage }) => acceptedImage,
  encode,
  removal: remove(FIRST_ID) + remove(FIRST_ID + 1),
};
