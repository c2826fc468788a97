import { isIP } from 'node:net';
import { hostname } from 'node:os';

/** What to tell players of an address that is listened on. */
export const reachableName = (address: string): string => (['0.0.0.0', '::'].includes(address) ? hostname() : address);

/** An IPv4 address as itself, also when it came through an IPv6 socket. */
export const plainAddress = (address: string): string => address.replace(/^::ffff:(?=\d+\.)/, '');

/** What limits and bans go by: an IPv4 address, or the first half of an IPv6 one, since a home has all of the rest. */
export function networkOf(address: string): string {
  if (isIP(address) !== 6) return address;
  const [head, tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
