import { isIP } from 'node:net';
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

/** Reads the list that `--trust-proxy` gives, and returns a test for whether an address is on it. */
export function trustedProxies(list?: string): (address: string) => boolean {
  const ranges = (list?.trim().split(/[\s,]+/) ?? []).map((text): [ipaddr.IPv4 | ipaddr.IPv6, number] => {
    if (isIP(text)) return [ipaddr.process(text), ipaddr.process(text).toByteArray().length * 8];
    if (isIP(text.split('/')[0]) && ipaddr.isValidCIDR(text)) return ipaddr.parseCIDR(text);
    throw new Error(`--trust-proxy needs addresses such as 127.0.0.1 or 10.0.0.0/8, not "${text}"`);
  });
  return (address) => ipaddr.isValid(address) && ipaddr.subnetMatch(ipaddr.process(address), { ranges }, '') !== '';
}

/**
 * The client's address. Each proxy adds the address that it heard from to the end of X-Forwarded-For, and the client may
 * have written the rest, so an entry counts only if a trusted proxy added it.
 */
export function forwardedAddress(peer: string, header: string, isProxy: (address: string) => boolean): string {
  const entries = header.split(',').map((entry) => entry.trim());
  let address = peer;
  while (isProxy(address) && isIP(entries.at(-1) ?? '')) address = entries.pop() as string;
  return address;
}
