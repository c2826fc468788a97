import type { Command } from 'commander';
import { exploreMap, isExploreMap } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { headline } from '../engine/maps/problems.ts';
import { UsageError } from '../engine/schema/check.ts';
import { shownName } from '../engine/ui/panels.ts';
import { printable } from '../engine/world/text.ts';
import { disk, loadMap } from '../hosts/node/disk.ts';
import { reachableName } from '../hosts/server/address.ts';
import { type RunningServer, serve } from '../hosts/server/server.ts';
import { isForPeople, table } from '../hosts/terminal/kit.ts';
import { addFlags } from './flags.ts';
import { checkSubject, loadGame } from './game.ts';
import { printLine } from './outcome.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Milliseconds after the warning that nothing is saved: a Ctrl-C sooner is the same one again, and one later asks again. */
const CONFIRM_TIME = { from: 500, until: 30_000 };

/** Resolves when a signal stops the server. At a terminal, a server that cannot save needs a second Ctrl-C. */
function whenStopped({ save }: RunningServer): Promise<void> {
  let warnedAt = -Infinity;
  let checking = false;
  return new Promise((resolve) => {
    async function onSignal(signal: NodeJS.Signals): Promise<void> {
      if (signal !== 'SIGINT' || !process.stdin.isTTY) return resolve();
      const elapsed = performance.now() - warnedAt;
      if (checking || elapsed < CONFIRM_TIME.from) return;
      if (elapsed < CONFIRM_TIME.until) return resolve();
      checking = true;
      const failure = await save();
      if (!failure) return resolve();
      checking = false;
      warnedAt = performance.now();
      console.error(`\nThe server cannot save: ${printable(failure)}`);
      console.error('It is still running. Press Ctrl-C again to stop it and lose what is not saved.');
    }
    // The handlers stay: npm passes on a Ctrl-C that we also get directly, and that must not cut the closing short.
    for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  });
}

/** The lines printed at the start: what is served, who can join, and how. */
export function welcome(
  maps: readonly string[],
  { address, port, fingerprint, url }: Pick<RunningServer, 'address' | 'port' | 'fingerprint' | 'url'>,
  flags: OptionsOf<'serve'>,
): string[] {
  const where =
    /^(127\.|::1$)/.test(address) && !flags.proxyProtocol ? 'on this machine' : 'who can reach this address';
  const keys = flags.authorizedKeys ? `with an SSH key from ${flags.authorizedKeys}` : 'with no password';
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
    // The link is outside the table, which would break a long link across lines.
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

async function run(names: string[], flags: OptionsOf<'serve'>): Promise<void> {
  if (flags.webUrl !== undefined && flags.web === undefined) throw new UsageError('--web-url needs --web');
  checkSubject(names.length > 0, flags.game, false);
  const game = (await loadGame(flags.game))?.open(flags);
  const load = (name: string): LoadedMap =>
    name === 'explore' && !disk.has(name) ? exploreMap(flags.seed ?? 0) : loadMap(name, flags);
  const maps = game ? [game.map] : (names.length > 0 ? names : ['dungeon']).map(load);
  for (const warning of maps.flatMap(({ problems }) => problems)) console.error(headline(warning));
  const log = (line: string): void => printLine(`${new Date().toISOString()} ${line}`);
  const reload = (map: LoadedMap): LoadedMap =>
    isExploreMap(map) && !disk.has(map.file) ? map : loadMap(map.file, flags, map.content);
  const server = await serve(maps, { ...flags, log, reload, title: game?.title });
  const stopped = whenStopped(server);
  const titles = maps.map(({ name, campaign }) => game?.title ?? campaign?.title ?? shownName(name));
  printLine(welcome(titles, server, flags).join('\n'));
  await stopped;
  await server.close();
}

export function register(program: Command): void {
  addFlags(program.command('serve'), 'serve')
    .description('let others play together, over SSH or in a browser')
    .argument('[maps...]', 'map files, campaigns, packaged maps or "explore": a room for each (default: dungeon)')
    .addHelpText('after', '\nExample:\n  raycast-term serve dungeon town explore --state world --web 8080')
    .action(run);
}
