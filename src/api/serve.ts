import { cleanLine } from '../app/lobby/names.ts';
import { checkOptions } from '../app/options/options.ts';
import { callable } from '../engine/schema/types.ts';
import type { GameMap } from '../engine/sim/entities.ts';
import type { RuleOptions } from './game.ts';
import { RULE_LIST, unwrap } from './maps.ts';
import type { BasicServeOptions } from './option-types.ts';

export interface ServeOptions extends BasicServeOptions, RuleOptions {
  /** Gets one line for each join, leave, refusal, warning and admin command. */
  readonly log?: (line: string) => void;
}

export interface ServerPlayer {
  readonly name: string;
  /** The name of the map that they are in; null in the lobby. */
  readonly room: string | null;
  /** Whether they connected without an SSH key. */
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
  /** Shows a message to every player. */
  say(text: string): void;
  /** Disconnects a player, who is told the reason. Returns whether there was one of that name. */
  kick(name: string, reason?: string): boolean;
  /** Restores every player's terminal, saves, and stops. */
  close(): Promise<void>;
}

/** Starts a server for a map, or for several with a lobby, and resolves when it is listening. */
export async function serve(maps: GameMap | readonly GameMap[], options: ServeOptions = {}): Promise<Server> {
  const { serve } = await import('../hosts/server/server.ts');
  const given = checkOptions('serve()', options, { rules: RULE_LIST, log: callable });
  const { port, url, lobby, players, close } = await serve([maps].flat().map(unwrap), given);
  return {
    port,
    url,
    get players() {
      return players();
    },
    say: (text) => lobby.announce(cleanLine(String(text))),
    kick(name, reason = 'kicked') {
      const player = lobby.find(String(name));
      player?.connection.end(cleanLine(String(reason)) || 'kicked');
      return player !== undefined;
    },
    close,
  };
}
