import { cleanLine } from '../app/lobby/names.ts';
import { limitsOf, MOST_MAPS, RANGES } from '../hosts/server/limits.ts';
import { checkKeys, checkRange } from './checks.ts';
import { checkHostSettings, SETTING_NAMES, type SharedOptions } from './game.ts';
import { type GameMap, unwrap } from './maps.ts';

export interface ServeOptions extends SharedOptions {
  /** 127.0.0.1 and 2222 unless given. Port 0 takes any that is free. */
  readonly host?: string;
  readonly port?: number;
  /** A port for browsers, and their address for it if that is another, as behind a proxy. */
  readonly web?: number;
  readonly webUrl?: string;
  /** Files and a folder, as for the `serve` command. */
  readonly hostKey?: string;
  readonly authorizedKeys?: string;
  readonly admins?: string;
  readonly state?: string;
  readonly proxyProtocol?: boolean;
  readonly maxPlayers?: number;
  readonly maxPerAddress?: number;
  /** Private rooms. */
  readonly maxRooms?: number;
  /** Minutes without a key press after which a player is dropped. */
  readonly idle?: number;
  /** The most frames a second for each player. */
  readonly fps?: number;
  readonly solo?: boolean;
  readonly compression?: boolean;
  /** Gets one line for each join, leave, refusal, warning and act of an admin. */
  readonly log?: (line: string) => void;
}

export interface ServerPlayer {
  readonly name: string;
  /** The name of the map that they are in; null in the lobby. */
  readonly room: string | null;
  /** Whether they showed no key. */
  readonly guest: boolean;
  readonly way: 'ssh' | 'web';
  readonly score: number;
  readonly kills: number;
  readonly deaths: number;
  /** In milliseconds; null until their terminal has answered. */
  readonly roundTrip: number | null;
}

export interface Server {
  readonly port: number;
  /** The link for browsers, with its secret if there is one. */
  readonly url?: string;
  /** Who is on the server now. */
  readonly players: readonly ServerPlayer[];
  /** Tells every player. */
  say(text: string): void;
  /** Disconnects a player, who is told the reason. Returns whether there was one of that name. */
  kick(name: string, reason?: string): boolean;
  /** Gives every player's terminal back, saves, and stops. */
  close(): Promise<void>;
}

const OTHER_OPTIONS = 'host webUrl hostKey authorizedKeys admins state proxyProtocol solo compression log'.split(' ');

/** Starts a server for a map, or for several with a lobby, and resolves when it is listening. */
export async function serve(maps: GameMap | readonly GameMap[], options: ServeOptions = {}): Promise<Server> {
  const { serve } = await import('../hosts/server/server.ts');
  const list = [maps].flat();
  checkKeys('serve', options, [...SETTING_NAMES, ...Object.keys(RANGES), ...OTHER_OPTIONS]);
  checkRange('the number of maps', list.length, 1, MOST_MAPS, true);
  for (const [name, [least, most, whole]] of Object.entries(RANGES)) {
    const value = options[name as keyof typeof RANGES];
    if (value !== undefined) checkRange(name, value, least, most, whole);
  }
  const { rules: _, ...plain } = options;
  const { port, url, lobby, players, close } = await serve(list.map(unwrap), {
    ...plain,
    ...checkHostSettings(options),
    limits: limitsOf(options),
  });
  return {
    port,
    url,
    get players() {
      return players();
    },
    say: (text) => lobby.announce(cleanLine(String(text))),
    kick(name, reason = 'kicked') {
      const visitor = lobby.find(String(name));
      visitor?.caller.end(cleanLine(String(reason)) || 'kicked');
      return visitor !== undefined;
    },
    close,
  };
}
