// In SSH the client's order of preference decides, and OpenSSH prefers no compression. So it compresses only if the
// server offers nothing else, but such an offer locks out clients that have no zlib, such as Paramiko and Go's.
// The server therefore reads the client's list of algorithms (KEXINIT, RFC 4253 section 7.1) before it sends its own.

import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

export const SOFTWARE_NAME = 'raycast-term';
const IDENTIFICATION = `SSH-2.0-${SOFTWARE_NAME}\r\n`;
/** The longest identification line and packet that the RFC requires a server to take, in bytes. */
const MAX_LINE = 255;
const MAX_PACKET = 35_000;
/** Milliseconds to wait for the list. Some clients send theirs only after the server's; OpenSSH never waits. */
const LIST_WAIT = 1000;

/**
 * Whether the client's first bytes offer zlib, or undefined if more are needed. Bad input is left for ssh2 to refuse.
 */
function offersZlib(bytes: Buffer): boolean | undefined {
  const start = bytes.indexOf('\n') + 1;
  if (start === 0) return bytes.length > MAX_LINE ? false : undefined;
  if (start > MAX_LINE || bytes.toString('latin1', 0, 8) !== 'SSH-2.0-') return false;
  if (bytes.length < start + 4) return undefined;
  const length = bytes.readUInt32BE(start);
  if (length > MAX_PACKET) return false;
  const packet = bytes.subarray(start + 4, start + 4 + length);
  // No algorithm of any other kind has this in its name.
  return packet.length < length ? undefined : packet.includes('zlib');
}

/** The socket as ssh2 expects to find it: with `received` still unread, and our identification not yet sent. */
function rewind(socket: Socket, received: Buffer): Duplex {
  const stream = new Duplex({
    read() {},
    write(chunk: Buffer, _encoding, done) {
      if (chunk.length !== IDENTIFICATION.length || chunk.toString('latin1') !== IDENTIFICATION) socket.write(chunk);
      done();
    },
    final(done) {
      socket.end();
      done();
    },
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  stream.push(received);
  socket
    .on('data', (chunk) => stream.push(chunk))
    .on('end', () => stream.push(null))
    .on('error', (error) => stream.destroy(error))
    .on('close', () => stream.destroy());
  return stream;
}

/** Greets a client, and calls `ready` with a stream for ssh2 once it is known whether the client offers zlib. */
export function detectZlib(socket: Socket, ready: (stream: Duplex, hasZlib: boolean) => void): void {
  let received = Buffer.alloc(0);
  let timer: NodeJS.Timeout | undefined;
  function finish(hasZlib: boolean): void {
    clearTimeout(timer);
    socket.off('data', read);
    if (!socket.destroyed) ready(rewind(socket, received), hasZlib);
  }
  function read(chunk: Buffer): void {
    received = Buffer.concat([received, chunk]);
    const hasZlib = offersZlib(received);
    if (hasZlib !== undefined) finish(hasZlib);
    else if (received.includes('\n') && !received.includes('-OpenSSH')) timer ??= setTimeout(finish, LIST_WAIT, false);
  }
  socket.on('data', read).once('close', () => clearTimeout(timer));
  socket.resume().write(IDENTIFICATION);
}
