import { constants } from 'node:zlib';

/** Where an ssh2 connection keeps its compressor, once it has one. */
interface Internals {
  _protocol?: { _packetRW?: { write?: { _zlib?: { _handle?: { params?(level: number, strategy: number): void } } } } };
}

/** The least effort: Huffman codes, with no search for repeats. A quarter of level 4's time, for twice the bytes. */
const NO_SEARCH = 0;
/** A link that is used for more than this share of its time has no room for frames of twice the size. */
const ROOMY = 1 / 3;
/** The same for a link that has those larger frames already. With one bound for both, the effort would flap. */
const STILL_ROOMY = 0.8;

/**
 * How hard to compress, as a zlib level or `NO_SEARCH`, from the shares of their time that the server and one player's
 * link were busy at the `last` effort. Past half, a server trades bytes for time; on a full link, only down to level 4.
 */
export function effortFor(serverUse: number, linkUse: number, last?: number): number {
  const full = linkUse > (last === NO_SEARCH ? STILL_ROOMY : ROOMY);
  return Math.max(Math.min(Math.round(12 * (1 - serverUse)), 6), full ? 4 : NO_SEARCH);
}

/**
 * Sets how hard a connection compresses. ssh2 has no setting for this, so a version that is built differently is left
 * as it is. zlib wants a flush first, and ssh2 flushes after every packet.
 */
export function setEffort(connection: object, effort: number): void {
  const zlib = (connection as Internals)._protocol?._packetRW?.write?._zlib?._handle;
  if (effort === NO_SEARCH) zlib?.params?.(1, constants.Z_HUFFMAN_ONLY);
  else zlib?.params?.(effort, constants.Z_DEFAULT_STRATEGY);
}
