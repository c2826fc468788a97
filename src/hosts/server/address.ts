import { hostname } from 'node:os';
import ipaddr from 'ipaddr.js';

/** The host name to give players, for an address that the server listens on. */
export const reachableName = (address: string): string => (['0.0.0.0', '::'].includes(address) ? hostname() : address);

/** An address in its canonical form. An IPv4 address that came through an IPv6 socket becomes plain IPv4. */
export const plainAddress = (address: string): string =>
  ipaddr.isValid(address) ? ipaddr.process(address).toString() : address;

/**
 * What limits and bans apply to: an IPv4 address, or an IPv6 address's /64 network, since one home has all of that.
 * Bans are stored with this text, so its form must not change.
 */
export function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const prefix = ipaddr.IPv6.parse(address).parts.slice(0, 4);
  return `${prefix.map((part) => part.toString(16)).join(':')}::/64`;
}
