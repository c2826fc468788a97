// The PROXY protocol, in which a balancer says whose connection it passes on: a line of text in version 1, and
// in version 2 a signature, a command, a family, a 16-bit length and then the addresses.

import { isIP, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { plainAddress } from './address.ts';

const V1_START = Buffer.from('PROXY ');
const V1_LONGEST = 107;
const V2_SIGNATURE = Buffer.from('\r\n\r\n\0\r\nQUIT\n');
const V2_HEAD = 16;
const [V2_LOCAL, V2_PROXY] = [0x20, 0x21];

interface ProxyHeader {
  readonly length: number;
  /** None for a balancer's own connection, such as a health check. */
  readonly address?: string;
}

function parseV1(bytes: Buffer): ProxyHeader | 'incomplete' | 'invalid' {
  const end = bytes.subarray(0, V1_LONGEST).indexOf('\r\n');
  if (end < 0) return bytes.length < V1_LONGEST ? 'incomplete' : 'invalid';
  const [, family, address = ''] = bytes.toString('latin1', 0, end).split(' ');
  if (family === 'UNKNOWN') return { length: end + 2 };
  return isIP(address) && family === `TCP${isIP(address)}` ? { length: end + 2, address } : 'invalid';
}

function parseV2(bytes: Buffer): ProxyHeader | 'incomplete' | 'invalid' {
  if (bytes.length < V2_HEAD) return 'incomplete';
  const length = V2_HEAD + bytes.readUInt16BE(14);
  if (bytes.length < length) return 'incomplete';
  const [command, family] = [bytes[12], bytes[13] >> 4];
  const size = family === 1 ? 4 : family === 2 ? 16 : 0;
  if (command === V2_LOCAL || (command === V2_PROXY && size === 0)) return { length };
  if (command !== V2_PROXY || length < V2_HEAD + 2 * size) return 'invalid';
  const source = bytes.subarray(V2_HEAD, V2_HEAD + size);
  return { length, address: ipaddr.fromByteArray([...source]).toString() };
}

export function parseProxyHeader(bytes: Buffer): ProxyHeader | 'incomplete' | 'invalid' {
  const begins = (start: Buffer): boolean => bytes.subarray(0, start.length).equals(start.subarray(0, bytes.length));
  const header = begins(V1_START) ? parseV1(bytes) : begins(V2_SIGNATURE) ? parseV2(bytes) : 'invalid';
  if (typeof header === 'string' || !header.address) return header;
  // The protocol has no zones, such as %eth0.
  const isValid = ipaddr.isValid(header.address) && !header.address.includes('%');
  return isValid ? { ...header, address: plainAddress(header.address) } : 'invalid';
}

/** Reads the PROXY header from a socket, and leaves the socket paused with the rest of its data unread. */
export function readProxyHeader(socket: Socket, done: (header: ProxyHeader | 'invalid') => void): void {
  let bytes = Buffer.alloc(0);
  socket.on('data', function take(chunk: Buffer) {
    bytes = Buffer.concat([bytes, chunk]);
    const header = parseProxyHeader(bytes);
    if (header === 'incomplete') return;
    socket.off('data', take).pause();
    if (header !== 'invalid' && header.length < bytes.length) socket.unshift(bytes.subarray(header.length));
    done(header);
  });
}
