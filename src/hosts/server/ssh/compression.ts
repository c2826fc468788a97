import { constants } from 'node:zlib';
import type { Pacer } from '../../terminal/output/pacer.ts';

/** Where an ssh2 connection keeps its compressor, once it has one. */
interface Internals {
  _protocol?: { _packetRW?: { write?: { _zlib?: { _handle?: { params?(level: number, strategy: number): void } } } } };
}

/** Huffman codes, with no search for repeats: a quarter of level 4's time. */
export const NO_SEARCH = 0;
/** The bytes as they are, in zlib's framing: next to no time. */
export const STORE = -1;
/** The size of a frame at those efforts, over its size at any other. */
const GROWTH = new Map([
  [STORE, 4],
  [NO_SEARCH, 2.2],
]);
/** The share of a link's time that such larger frames may come to take, and may keep. With one bound, the effort would flap. */
const ROOMY = 0.7;
const STILL_ROOMY = 0.8;

/**
 * The share of a link's time that is taken at this many bytes a millisecond. A player who rests sends little over any
 * link, and may set off at once: so it is never less than a moving frame at every fourth tick would take.
 */
export const useOf = ({ rate, load }: Pacer, sent: number): number => Math.max(sent / rate, load / 4);

/**
 * How hard to compress, as a zlib level or one of the two above, from the shares of their time that the server and one
 * player's link were busy at the `last` effort. Past half, a server trades bytes for time; on a full link, only down to
 * level 4.
 */
export function effortFor(serverUse: number, linkUse: number, last = 6): number {
  const use = linkUse / (GROWTH.get(last) ?? 1);
  const fits = (effort: number): boolean => use * (GROWTH.get(effort) ?? 1) <= (effort >= last ? STILL_ROOMY : ROOMY);
  const level = Math.min(Math.round(12 * (1 - serverUse)), 6);
  if (!fits(NO_SEARCH)) return Math.max(level, 4);
  // The time that storing saves is no reason to stop.
  return level <= (last === STORE ? 1 : NO_SEARCH) && fits(STORE) ? STORE : level;
}

/**
 * Sets how hard a connection compresses. ssh2 has no setting for this, so a version that is built differently is left
 * as it is. zlib wants a flush first, and ssh2 flushes after every packet.
 */
export function setEffort(connection: object, effort: number): void {
  const zlib = (connection as Internals)._protocol?._packetRW?.write?._zlib?._handle;
  if (effort === NO_SEARCH) zlib?.params?.(1, constants.Z_HUFFMAN_ONLY);
  else zlib?.params?.(effort === STORE ? constants.Z_NO_COMPRESSION : effort, constants.Z_DEFAULT_STRATEGY);
}
