import { defaultsOf, type OptionsOf } from '../../app/options/options.ts';

/** The limits that no option sets. Times are in milliseconds. */
const FIXED_LIMITS = {
  /** Extra connections allowed beyond `players`, for clients that are still logging in. */
  waiting: 100,
  /** The time allowed from connecting to playing. A client may spend it asking its user about the host key. */
  handshakeTime: 60_000,
  /** The time for which a player's client may send nothing, although it is pinged every `PING_INTERVAL`. */
  silenceTime: 60_000,
  /** A larger window gets a picture of this size in its corner. */
  columns: 320,
  rows: 100,
  /** Bytes from a client within one second, counted before and again after decompression. */
  inputRate: 64 * 1024,
  /** Bytes that a client may leave unread. */
  backlog: 4 * 1024 * 1024,
  /** The most authentication attempts that a client may make. */
  logins: 20,
};

/** Connections beyond `perAddress` that the web port takes, since a browser fetches a page's files side by side. */
export const FETCHES = 16;

/** How often a quiet client is asked whether it is there. */
export const PING_INTERVAL = 1500;

export type Limits = Readonly<
  typeof FIXED_LIMITS & Record<'players' | 'perAddress' | 'rooms' | 'roomsPerAddress' | 'idleTime', number>
>;

export function limitsOf(options: OptionsOf<'serve()'>): Limits {
  const { maxPlayers, maxPerAddress, maxRooms, maxRoomsPerAddress, idle } = { ...defaultsOf('serve()'), ...options };
  const rooms = { rooms: maxRooms, roomsPerAddress: maxRoomsPerAddress };
  return { ...FIXED_LIMITS, ...rooms, players: maxPlayers, perAddress: maxPerAddress, idleTime: idle * 60_000 };
}

export const MOST_MAPS = 50;
