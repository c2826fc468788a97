import { Lobby, type LobbyOptions } from '../../app/lobby/lobby.ts';
import { Scheduler } from '../../app/lobby/scheduler.ts';
import { mapMessage, RemoteSession, sceneForAnyPlayer } from '../../app/net/remote-session.ts';
import { defaultsOf, type OptionsOf } from '../../app/options/options.ts';
import { saveMap } from '../../app/saves/parts.ts';
import type { Store } from '../../app/saves/store.ts';
import type { RoomOptions } from '../../app/session/room.ts';
import { withRules } from '../../engine/maps/content.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { isSlowToPack } from '../../engine/maps/pack.ts';
import { check } from '../../engine/schema/check.ts';
import { number } from '../../engine/schema/types.ts';
import { HOOKS, type Rule } from '../../engine/sim/rule.ts';
import { printable } from '../../engine/world/text.ts';
import { systemClock } from '../clock.ts';
import { guarded, guardedLoop } from '../node/errors.ts';
import { checkInstalled } from '../node/require.ts';
import type { DisplayOptions } from '../terminal/display.ts';
import { TerminalSession } from '../terminal/terminal-session.ts';
import { trustedProxies } from './address.ts';
import { Gate } from './gate.ts';
import { type Limits, limitsOf, MOST_MAPS } from './limits.ts';
import { type Autosave, keepSaving, linkSecret, openStores } from './saving.ts';
import type { ConnectionHost } from './socket-connection.ts';
import { playersOf, statusOf } from './status.ts';

export interface ServerConfig
  extends OptionsOf<'serve()'>,
    Pick<RoomOptions, 'rules'>,
    Pick<LobbyOptions, 'reload'>,
    Pick<DisplayOptions, 'quality'> {
  /** The title of the page for browsers. */
  readonly title?: string;
  /** For tests and benchmarks: limits in place of those that the options give. */
  readonly limits?: Partial<Limits>;
  /** Called with one printable line for each join, leave, refusal, warning and admin action. */
  readonly log?: (line: string) => void;
}

export interface RunningServer extends Pick<Autosave, 'save'> {
  readonly address: string;
  readonly port: number;
  /** The host key's SHA256 fingerprint. */
  readonly fingerprint: string;
  /** The link for browsers, with its secret if there is one. */
  readonly url?: string;
  readonly webPort?: number;
  readonly lobby: Lobby;
  players(): ReturnType<typeof playersOf>;
  /** Resolves when every terminal has been given back and all is saved. Rejects if something could not be. */
  close(): Promise<void>;
}

/** Serves maps. Resolves once players can connect. The process's signals and output are left alone. */
export async function serve(maps: readonly LoadedMap[], options: ServerConfig = {}): Promise<RunningServer> {
  check(number(1, MOST_MAPS, 1), maps.length, 'the number of maps');
  checkInstalled();
  const { stores, unlock } = await openStores(options.state);
  /** What to undo, last first. A server that cannot start whole must leave nothing listening. */
  const stops: (() => unknown)[] = [unlock];
  let closing: Promise<void> | undefined;
  async function stop(): Promise<void> {
    try {
      await stops.pop()?.();
    } finally {
      if (stops.length > 0) await stop();
    }
  }
  const close = (): Promise<void> => (closing ??= stop());
  // The error is thrown again once the terminals are back, where nothing catches it, so that its stack is shown.
  const fail = (error: unknown): void =>
    void queueMicrotask(() => closing ?? close().finally(() => Promise.reject(error)));
  try {
    return { ...(await start(maps, options, stores, stops, fail)), close };
  } catch (error) {
    await stop().catch(() => {});
    throw error;
  }
}

/** Gives a map the server's rules. Their `start` and `on` also run outside the loop, when someone joins or leaves. */
function withGuardedRules(map: LoadedMap, rules: ServerConfig['rules'], fail: (error: unknown) => void): LoadedMap {
  const guard = (rule: Rule): Rule => ({
    ...rule,
    ...Object.fromEntries(HOOKS.map((hook) => [hook, rule[hook]?.bind(rule)])),
    start: rule.start && guarded(rule.start.bind(rule), fail),
    on: rule.on && guarded(rule.on.bind(rule), fail),
  });
  const own = withRules(map.content, rules).ownRules;
  return own.length === 0 ? map : { ...map, content: withRules(map.content, own.map(guard)) };
}

async function start(
  maps: readonly LoadedMap[],
  options: ServerConfig,
  stores: readonly Store[],
  stops: (() => unknown)[],
  fail: (error: unknown) => void,
): Promise<Omit<RunningServer, 'close'>> {
  const defaults = defaultsOf('serve()');
  const {
    host: address = defaults.host,
    port = defaults.port,
    compression = defaults.compression,
    state,
    solo = false,
  } = options;
  // Node would take an empty address to mean every address.
  if (address.trim() === '') throw new Error('the address to listen on is empty');
  // These are loaded lazily, so that other commands start fast. They must not import the engine: see scripts/bundle.ts.
  const [{ defaultHostKeyFile, fingerprint, KeyFile, loadHostKey }, { sshTransport }, { webTransport }] =
    await Promise.all([import('./ssh/keys.ts'), import('./ssh/transport.ts'), import('./websocket/transport.ts')]);
  const log = (line: string): void => options.log?.(printable(line));
  const [authorizedKeys, admins] = [options.authorizedKeys, options.admins].map((file) =>
    file === undefined ? undefined : new KeyFile(file, (text) => log(`warning: ${text}`)),
  );
  const hostKey = loadHostKey(options.hostKey ?? defaultHostKeyFile());
  const isProxy = trustedProxies(options.trustProxy);
  const limits = { ...limitsOf(options), ...options.limits };
  const isAdmin = (key?: string): boolean => Boolean(key && admins?.has(key));
  const isTrusted = (key?: string): boolean => Boolean(key && authorizedKeys?.has(key)) || isAdmin(key);

  const { seed, peaceful, difficulty, mode } = options;
  const loop = guardedLoop(fail);
  const lobby = new Lobby({
    loop,
    maps: maps.map((map) => withGuardedRules(map, options.rules, fail)),
    solo,
    stores,
    persistent: state !== undefined,
    detail: options.detail,
    reload: options.reload,
    rules: { seed, peaceful, difficulty, mode, respawn: !solo },
    maxPlayers: limits.players,
    maxPerAddress: limits.perAddress,
    maxRooms: limits.rooms,
    maxRoomsPerAddress: limits.roomsPerAddress,
    randomBelow: (bound) => crypto.getRandomValues(new Uint32Array(1))[0] % bound,
    pause: () => new Promise((resolve) => setTimeout(resolve, 1)),
    log,
    isAdmin,
    isTrusted,
    sceneFor: sceneForAnyPlayer,
  });
  // Left to a room's first save or first browser, this would stall every player in every room.
  for (const map of lobby.rooms.public.map((room) => room.map).filter(isSlowToPack)) {
    saveMap(map);
    if (options.web !== undefined) mapMessage(map, map.content);
  }
  const { save, stop } = keepSaving(lobby);
  stops.push(stop);
  const gate = new Gate(
    { limits, log, isProxy, admit: admitter(lobby, options), admitRemote: remoteAdmitter(lobby) },
    options.proxyProtocol ?? false,
  );
  stops.push(() => {
    lobby.stopping = true;
    return gate.close();
  });

  const wantsKey = state !== undefined || admins !== undefined;
  const ssh = sshTransport(hostKey, compression, { wantsKey, admits: authorizedKeys && isTrusted });
  const status = (): object => statusOf(lobby, gate.load);
  const needsSecret = authorizedKeys && options.web !== undefined;
  const secret = needsSecret ? await linkSecret(state === undefined ? undefined : stores) : undefined;
  const web =
    options.web !== undefined &&
    webTransport({
      host: address,
      url: options.webUrl,
      title: options.title,
      secret,
      limits,
      status,
    });
  const bound = await gate.listen(address, port, 'ssh', ssh);
  const page = web && (await gate.listen(address, options.web, 'web', web.transport));
  return {
    address: bound.address,
    port: bound.port,
    fingerprint: fingerprint(hostKey),
    ...(page && { url: web.link(page), webPort: page.port }),
    lobby,
    save,
    players: () => playersOf(lobby),
  };
}

/** Gives each client that draws for itself a session that sends it state. */
function remoteAdmitter(lobby: Lobby): ConnectionHost['admitRemote'] {
  return (connection, channel, room) => {
    const onFault = ({ message }: Error): void => queueMicrotask(() => connection.end(message));
    const session = lobby.admit(
      connection,
      ({ name }) => new RemoteSession(lobby.options.loop, channel, { name, onFault }),
    );
    if (typeof session !== 'string' && room) session.enterByCode(room);
    return session;
  };
}

/** Gives each player a session whose frames go through the scheduler. */
function admitter(lobby: Lobby, { fps, quality }: ServerConfig): ConnectionHost['admit'] {
  const scheduler = new Scheduler(systemClock.now, (work) => setImmediate(work));
  return (connection, terminal) =>
    lobby.admit(connection, (options, greeting) => {
      // This stays on the terminal's own screen, to be read after the game.
      if (greeting) terminal.output.write(`${greeting}\r\n`);
      const session: TerminalSession = new TerminalSession(lobby.options.loop, {
        ...options,
        ...terminal,
        fps,
        quality,
        sharesHost: true,
        turn: (frame) => scheduler.ask(session, frame),
        // This is deferred, because the failing frame may be the session's very first.
        onFault: ({ message }) => queueMicrotask(() => connection.end(message)),
      });
      session.ended.then(() => scheduler.forget(session));
      return session;
    });
}
