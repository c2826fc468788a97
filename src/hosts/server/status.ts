import type { Lobby } from '../../app/lobby/lobby.ts';
import { holdingsOf } from '../../engine/sim/player.ts';

/** Each is a `ServerPlayer` of the library. */
export function playersOf({ players }: Lobby) {
  return [...players].map(({ name, room, connection, account, session: { presenter, view } }) => ({
    name,
    room: room?.title ?? null,
    guest: connection.key === undefined,
    way: connection.transport,
    score: view ? holdingsOf(view.game, view.player).score : 0,
    kills: account.kills,
    deaths: account.deaths,
    roundTrip: presenter.roundTrip === undefined ? null : Math.round(presenter.roundTrip),
  }));
}

/** What `/status` gives. It has no address, key or code in it. `busy` is the share of its time that the server works. */
export function statusOf(lobby: Lobby, busy: number): object {
  const rooms = lobby.rooms.all.filter(({ size, info }) => size > 0 || !info.owner);
  return {
    version: 1,
    rooms: rooms.map(({ title, size, info }) => ({ name: title, private: Boolean(info.owner), players: size })),
    players: playersOf(lobby),
    load: { busy: Number(busy.toFixed(2)), memory: process.memoryUsage.rss(), uptime: Math.round(process.uptime()) },
  };
}
