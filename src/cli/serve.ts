import { hostname } from 'node:os';
import type { Command } from 'commander';
import type { MapOptions } from '../core/maps/load.ts';
import { headline } from '../core/maps/problems.ts';
import { printable } from '../core/world/text.ts';
import { loadMap } from '../hosts/node/disk.ts';
import { LIMITS } from '../hosts/ssh/limits.ts';
import { type ServeOptions, type Server, serve } from '../hosts/ssh/server.ts';
import { isForPeople, table } from '../hosts/terminal/kit.ts';
import { addMapOptions } from './map-options.ts';
import { integerIn, numberIn, parseSeed } from './options.ts';

interface ServeFlags extends ServeOptions, MapOptions {
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
  readonly idle: number;
}

const MINUTE = 60_000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What is served, who can join, and how. */
export function welcome(
  map: string,
  { address, port, fingerprint }: Omit<Server, 'close'>,
  flags: ServeOptions,
): string[] {
  const where = /^(127\.|::1$)/.test(address) ? 'on this machine' : 'who can reach this address';
  const keys = flags.authorizedKeys ? `with a key from ${flags.authorizedKeys}` : 'with no password';
  const world = flags.solo ? 'a world for each player' : 'as one shared world';
  const join = `ssh -p ${port} ${['0.0.0.0', '::'].includes(address) ? hostname() : address}`;
  if (isForPeople(process.stdout)) {
    const rows = [
      ['Serving', `${map} on ${address} port ${port}, ${world}`],
      ['Open to', `anyone ${where}, ${keys}`],
      ['Join with', join],
      ['Host key', fingerprint],
      ['Stop with', 'Ctrl-C'],
    ];
    return table([{ style: 'cyan' }, {}], rows);
  }
  return [
    `Serving ${map} on ${address} port ${port}, ${world}.`,
    `Anyone ${where} can join, ${keys}:`,
    '',
    `  ${join}`,
    '',
    `The host key is ${fingerprint}. Ctrl-C stops the server.`,
  ].map(printable);
}

async function run(name: string, flags: ServeFlags): Promise<void> {
  const map = loadMap(name, flags);
  for (const warning of map.warnings) console.error(headline(warning));
  const server = await serve(map, {
    ...flags,
    limits: { players: flags.maxPlayers, perAddress: flags.maxPerAddress, idleTime: flags.idle * MINUTE },
    log: (line) => console.log(`${new Date().toISOString()} ${line}`),
  });
  // The handlers stay: npm passes on a Ctrl-C that we also get directly, and that must not cut the closing short.
  for (const signal of STOP_SIGNALS) process.on(signal, () => server.close());
  console.log(welcome(map.name, server, flags).join('\n'));
}

export function register(program: Command): void {
  const command = program
    .command('serve')
    .description('let others play a map over SSH')
    .argument('[map]', 'a map file, or the name of a packaged map', 'dungeon')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'the port to listen on, or 0 for any (default: 2222)', integerIn(0, 65535))
    .option('--host-key <file>', "the server's key, made if missing (default: in ~/.local/state/raycast-term)")
    .option('--authorized-keys <file>', 'admit only these public keys')
    .option('--solo', 'give each player a world of their own')
    .option('--peaceful', 'leave the monsters out')
    .option('--seed <n>', 'seed for everything random (default: 0)', parseSeed)
    .option('--fps <n>', 'the most frames a second for each player (default: 60)', numberIn(1, 1000))
    .option('--no-compression', 'send frames as they are, for clients without zlib')
    .option('--max-players <n>', 'the most players at once', integerIn(1, 1000), LIMITS.players)
    .option('--max-per-address <n>', 'the most connections from one address', integerIn(1, 10_000), LIMITS.perAddress)
    .option('--idle <minutes>', 'drop a player who presses no key', numberIn(0.01, 1e6), LIMITS.idleTime / MINUTE);
  addMapOptions(command)
    .addHelpText('after', '\nExample:\n  raycast-term serve maps/dungeon.txt --authorized-keys friends.pub')
    .action(run);
}
