import type { Lobby } from '../../app/lobby/lobby.ts';
import { holdingsOf } from '../../engine/sim/player.ts';

export interface PlayerStatus {
  readonly name: string;
  /** The name of the map that they are in; null in the lobby. */
  readonly room: string | null;
  /** Whether they came without a key. */
  readonly guest: boolean;
  readonly way: 'ssh' | 'web';
  /** In their present game, where all share one unless it is versus. */
  readonly score: number;
  readonly kills: number;
  readonly deaths: number;
  /** In milliseconds; null until their terminal has answered. */
  readonly roundTrip: number | null;
}

export function playersOf({ visitors }: Lobby): PlayerStatus[] {
  return [...visitors].map(({ name, venue, caller, person, session: { presenter, view } }) => ({
    name,
    room: venue?.title ?? null,
    guest: caller.key === undefined,
    way: caller.way,
    score: view ? holdingsOf(view.game, view.player).score : 0,
    kills: person.kills,
    deaths: person.deaths,
    roundTrip: presenter.roundTrip === undefined ? null : Math.round(presenter.roundTrip),
  }));
}

/** What `/status` gives. It has no address, key or code in it. `busy` is the share of its time that the server works. */
export function statusOf(lobby: Lobby, busy: number): object {
  const rooms = lobby.venues.all.filter(({ size, listing }) => size > 0 || !listing.owner);
  return {
    version: 1,
    rooms: rooms.map(({ title, size, listing }) => ({ name: title, private: Boolean(listing.owner), players: size })),
    players: playersOf(lobby),
    load: { busy: Number(busy.toFixed(2)), memory: process.memoryUsage.rss(), uptime: Math.round(process.uptime()) },
  };
}
