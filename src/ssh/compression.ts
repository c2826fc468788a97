import { constants } from 'node:zlib';

/** On frames, this takes a third of the time of ssh2's level, 6, for 8% more bytes. */
const LEVEL = 4;

/** Where an ssh2 connection keeps its compressor, once it has one. */
interface Internals {
  _protocol?: { _packetRW?: { write?: { _zlib?: { _handle?: { params?(level: number, strategy: number): void } } } } };
}

/**
 * Makes a connection compress faster, and says whether it could. ssh2 has no setting for this, so a version that is
 * built differently is left as it is. Levels 4 to 9 share one algorithm, so the change needs no flush.
 */
export function compressFaster(connection: object): boolean {
  const zlib = (connection as Internals)._protocol?._packetRW?.write?._zlib?._handle;
  zlib?.params?.(LEVEL, constants.Z_DEFAULT_STRATEGY);
  return zlib?.params !== undefined;
}
