import { constants } from 'node:zlib';
import type { Pacer } from '../../terminal/output/pacer.ts';

/** Where an ssh2 connection keeps its compressor, once it has one. */
interface Ssh2Internals {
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
/**
 * The network utilization up to which those efforts are started, and kept. Two limits stop the effort from flapping.
 */
const MAX_USE_TO_SWITCH = 0.7;
const MAX_USE_TO_STAY = 0.8;

/**
 * The share of a connection's bandwidth that `sent` bytes a millisecond use. A resting player needs little but may
 * start moving at any time, so the result is at least what a moving frame at every fourth tick would use.
 */
export const networkUtilization = ({ rate, load }: Pacer, sent: number): number => Math.max(sent / rate, load / 4);

/**
 * How hard to compress, as a zlib level or one of the two above, given how busy the server and one player's connection
 * were (0 to 1) at the `last` effort. A server that is over half busy compresses less to save time, but not below
 * level 4 if the connection is full.
 */
export function effortFor(serverUse: number, networkUse: number, last = 6): number {
  const use = networkUse / (GROWTH.get(last) ?? 1);
  const fits = (effort: number): boolean =>
    use * (GROWTH.get(effort) ?? 1) <= (effort >= last ? MAX_USE_TO_STAY : MAX_USE_TO_SWITCH);
  const level = Math.min(Math.round(12 * (1 - serverUse)), 6);
  if (!fits(NO_SEARCH)) return Math.max(level, 4);
  // Storing itself lowers the server's load, so it takes one level more to switch back.
  return level <= (last === STORE ? 1 : NO_SEARCH) && fits(STORE) ? STORE : level;
}

/**
 * Sets how hard a connection compresses. ssh2 has no setting for this, so a version that is built differently is left
 * as it is. zlib wants a flush first, and ssh2 flushes after every packet.
 */
export function setEffort(connection: object, effort: number): void {
  const zlib = (connection as Ssh2Internals)._protocol?._packetRW?.write?._zlib?._handle;
  if (effort === NO_SEARCH) zlib?.params?.(1, constants.Z_HUFFMAN_ONLY);
  else zlib?.params?.(effort === STORE ? constants.Z_NO_COMPRESSION : effort, constants.Z_DEFAULT_STRATEGY);
}
