import { type Command, Option } from 'commander';
import { UsageError } from '../api/checks.ts';
import { SETTINGS } from '../app/session/settings.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { headline } from '../engine/maps/problems.ts';
import type { MapOptions } from '../engine/maps/schema/description.ts';
import { MODES } from '../engine/sim/map.ts';
import { DIFFICULTIES } from '../engine/sim/state.ts';
import { printable } from '../engine/world/text.ts';
import { exploreMap, isExploreMap } from '../game/generate/explore.ts';
import { disk, loadMap } from '../hosts/node/disk.ts';
import { reachableName } from '../hosts/server/address.ts';
import { LIMITS, limitsOf, MINUTE, MOST_MAPS, RANGES } from '../hosts/server/limits.ts';
import { type ServeOptions, type Server, serve } from '../hosts/server/server.ts';
import { isForPeople, table } from '../hosts/terminal/kit.ts';
import { addMapOptions } from './map-options.ts';
import { detailOption, numberIn, parseSeed } from './options.ts';
import { printLine } from './outcome.ts';

type ServeFlags = ServeOptions & MapOptions & Parameters<typeof limitsOf>[0];

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** What is served, who can join, and how. */
export function welcome(
  maps: readonly string[],
  { address, port, fingerprint, url }: Pick<Server, 'address' | 'port' | 'fingerprint' | 'url'>,
  flags: ServeOptions,
): string[] {
  const where =
    /^(127\.|::1$)/.test(address) && !flags.proxyProtocol ? 'on this machine' : 'who can reach this address';
  const keys = flags.authorizedKeys ? `with a key from ${flags.authorizedKeys}` : 'with no password';
  const shared = maps.length > 1 ? 'a room for each map' : 'as one shared world';
  const serving = `${maps.join(', ')} on ${address} port ${port}, ${flags.solo ? 'a world for each player' : shared}`;
  const join = `ssh -p ${port} ${reachableName(address)}`;
  if (isForPeople(process.stdout)) {
    const rows = [
      ['Serving', serving],
      ['Open to', `anyone ${where}, ${keys}${url && flags.authorizedKeys ? ' or the secret link' : ''}`],
      ['Join with', join],
      ['Host key', fingerprint],
      ...(flags.state ? [['Kept in', flags.state]] : []),
      ['Stop with', 'Ctrl-C'],
    ];
    // Apart from the table, which would break a long link across lines.
    return [...table([{ style: 'cyan' }, {}], rows), ...(url ? ['', `  In a browser: ${url}`] : [])];
  }
  return [
    `Serving ${serving}.`,
    `Anyone ${where} can join, ${keys}:`,
    '',
    `  ${join}`,
    ...(url ? ['', `Or in a browser${flags.authorizedKeys ? ', by this secret link' : ''}:`, '', `  ${url}`] : []),
    '',
    ...(flags.state ? [`Rooms, names and bans are kept in ${flags.state}.`] : []),
    `The host key is ${fingerprint}. Ctrl-C stops the server.`,
  ].map(printable);
}

async function run(names: string[], flags: ServeFlags): Promise<void> {
  if (names.length > MOST_MAPS) throw new UsageError(`a server takes at most ${MOST_MAPS} maps`);
  if (flags.webUrl !== undefined && flags.web === undefined) throw new UsageError('--web-url needs --web');
  const load = (name: string): LoadedMap =>
    name === 'explore' && !disk.has(name) ? exploreMap(flags.seed ?? 0) : loadMap(name, flags);
  const maps = (names.length > 0 ? names : ['dungeon']).map(load);
  for (const warning of maps.flatMap(({ warnings }) => warnings)) console.error(headline(warning));
  if (flags.state === undefined && maps.some(({ palette }) => palette.length > 0)) {
    console.error('warning: without --state, what players build is not kept; it is saved to a new file on stopping');
  }
  const log = (line: string): void => printLine(`${new Date().toISOString()} ${line}`);
  const reload = (map: LoadedMap): LoadedMap =>
    isExploreMap(map) && !disk.has(map.file) ? map : loadMap(map.file, flags);
  const server = await serve(maps, { ...flags, limits: limitsOf(flags), log, reload });
  // The handlers stay: npm passes on a Ctrl-C that we also get directly, and that must not cut the closing short.
  const stopped = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  const titles = maps.map(({ name, campaign }) => campaign?.title ?? name);
  printLine(welcome(titles, server, flags).join('\n'));
  await stopped;
  await server.close();
}

function within(name: keyof typeof RANGES): (text: string) => number {
  const [least, most, whole] = RANGES[name];
  return numberIn(least, most, whole);
}

export function register(program: Command): void {
  const command = program
    .command('serve')
    .description('let others play together, over SSH or in a browser')
    .argument('[maps...]', 'map files, campaigns, packaged maps or "explore": a room for each (default: dungeon)')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <n>', 'the port to listen on, or 0 for any (default: 2222)', within('port'))
    .option('--web <port>', 'also let browsers join, on this port', within('web'))
    .option('--web-url <url>', "the page's address, if it has a name of its own or is behind TLS")
    .option('--state <folder>', 'keep rooms, places, names and bans here')
    .option('--host-key <file>', "the server's key, made if missing (default: in ~/.local/state/raycast-term)")
    .option('--authorized-keys <file>', 'admit only these public keys')
    .option('--admins <file>', 'let these public keys announce, kick, ban and restart')
    .option('--proxy-protocol', "take each connection's address from a balancer's PROXY header")
    .option('--solo', 'give each player a world of their own')
    .addOption(
      new Option('--mode <mode>', "play together or against each other (default: the map's own)").choices(MODES),
    )
    .addOption(new Option('--difficulty <level>', 'how hard the monsters are (default: normal)').choices(DIFFICULTIES))
    .addOption(detailOption(SETTINGS.detail.choices))
    .option('--peaceful', 'leave the monsters out')
    .option('--seed <n>', 'seed for everything random (default: 0)', parseSeed)
    .option('--fps <n>', 'the most frames a second for each player (default: 60)', within('fps'))
    .option('--no-compression', 'send frames uncompressed, to save CPU time')
    .option('--max-players <n>', 'the most players at once', within('maxPlayers'), LIMITS.players)
    .option(
      '--max-per-address <n>',
      'the most connections from one address',
      within('maxPerAddress'),
      LIMITS.perAddress,
    )
    .option('--max-rooms <n>', 'the most private rooms', within('maxRooms'), LIMITS.rooms)
    .option('--idle <minutes>', 'drop a player who presses no key', within('idle'), LIMITS.idleTime / MINUTE);
  addMapOptions(command)
    .addHelpText('after', '\nExample:\n  raycast-term serve dungeon town explore --state world --web 8080')
    .action(run);
}
