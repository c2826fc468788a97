import { printable } from '../world/text.ts';
import { type Simulation, stateOf } from './game.ts';
import { hashValue } from './hash.ts';
import type { Snapshot } from './interface.ts';
import type { Kind } from './kinds.ts';
import { hasSprite, type MapData } from './map.ts';
import { makePlayer, type PlayerState } from './player.ts';
import { freshState, RULES_VERSION, type State } from './state.ts';
import { cloneThing, makeThing, type ThingState } from './things.ts';

const FORMAT = 'raycast-term snapshot';
const VERSION = 1;

/** A thing as its id, its kind's place in a list, where it began, and the fields in which it has changed since. */
type ThingRow = [
  id: number,
  kind: number,
  x: number,
  y: number,
  z: number,
  angle: number,
  changes: Partial<ThingState>,
];

/** A state whose things are packed, to save space. */
type PackedState = Omit<State, 'entities'> & { readonly kinds: Kind[]; readonly things: ThingRow[] };

/** A game at one moment, as a value that JSON can hold. */
export interface StoredSnapshot extends Snapshot {
  readonly format: typeof FORMAT;
  readonly map: { readonly name: string; readonly id: string };
  /** Of the state, so that damage to it is noticed. */
  readonly hash: string;
  readonly state: PackedState;
}

/** A deep copy of what JSON would keep of a plain value. */
function copy<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    // Most lists hold only numbers, and are done after the slice.
    const list = value.slice();
    for (let i = 0; i < list.length; i++) if (typeof list[i] === 'object') list[i] = copy(list[i]);
    return list as T;
  }
  const table: Record<string, unknown> = {};
  for (const key in value)
    if (value[key] !== undefined && typeof value[key] !== 'function') table[key] = copy(value[key]);
  return table as T;
}

/** The result shares its other objects with the game, so it must be copied before the next step. */
function pack(game: Simulation): PackedState {
  const { entities, ...rest } = stateOf(game);
  const kinds: Kind[] = [];
  // Kinds are told apart by content, but most are one object shared by many things.
  const places = new Map<Kind | string, number>();
  const placeOf = (kind: Kind): number => {
    const known = places.get(kind);
    if (known !== undefined) return known;
    const content = hashValue(kind);
    const place = places.get(content) ?? kinds.push(kind) - 1;
    places.set(kind, place).set(content, place);
    return place;
  };
  const things = entities.map((thing): ThingRow => {
    const { id, traits: kind, home } = thing;
    const fresh = makeThing(id, { kind, x: home.x, y: home.y, z: home.z, angle: home.angle });
    const changes: Record<string, unknown> = {};
    for (const key in thing) {
      const field = key as keyof ThingState;
      if (field !== 'home' && thing[field] !== fresh[field]) changes[field] = thing[field];
    }
    return [id, placeOf(kind), home.x, home.y, home.z, home.angle, changes];
  });
  // What a player has none of is left out, so that a game without ammunition or armour has no trace of them.
  const players = rest.players.map(({ ammo, armor, ...player }) => ({
    ...player,
    ...(Object.keys(ammo).length > 0 && { ammo }),
    ...(armor > 0 && { armor }),
  })) as PlayerState[];
  return { ...rest, players, kinds, things };
}

/** Each object is made as in a new game and then filled in, so that all keep one shape and a later field has a default. */
function unpack({ kinds, things, players, ...rest }: PackedState): State {
  const ownKinds = copy(kinds);
  return {
    ...freshState({}),
    ...copy(rest),
    players: players.map((player) => Object.assign(makePlayer(0, '', 0, player), copy(player))),
    entities: things.map(([id, kind, x, y, z, angle, changes]) =>
      Object.assign(makeThing(id, { kind: ownKinds[kind], x, y, z, angle }), copy(changes)),
    ),
  };
}

/** Equal for two games of one map exactly when their states are. */
export const hashGame = (game: Simulation): string => hashValue(pack(game));

/** A snapshot that lacks its hash, for a store that has hashes of its own. */
export function takeUnhashedSnapshot(game: Simulation): Omit<StoredSnapshot, 'hash'> {
  const { name, id = '' } = game.map;
  return { format: FORMAT, version: VERSION, map: { name, id }, state: copy(pack(game)) };
}

export function takeSnapshot(game: Simulation): StoredSnapshot {
  const { state, ...head } = takeUnhashedSnapshot(game);
  return { ...head, hash: hashValue(state), state };
}

/** A state that shares nothing changeable with the game's. */
export function copyState(game: Simulation): State {
  const { entities, players, ...rest } = stateOf(game);
  return {
    ...copy(rest),
    players: players.map((player) => ({ ...player, messages: [...player.messages], vision: copy(player.vision) })),
    entities: entities.map(cloneThing),
  };
}

/** The state in a snapshot of this map. Throws an Error that says why, if it is anything else. */
export function readSnapshot(value: unknown, map: MapData): State {
  const { format, version, map: of, hash, state } = (value ?? {}) as Partial<StoredSnapshot>;
  if (format !== FORMAT) {
    throw new Error(
      `this is not a snapshot of a game${typeof value === 'string' ? ': it is text, so parse it first' : ''}`,
    );
  }
  if (Number(version) > VERSION || Number(state?.rulesVersion) > RULES_VERSION) {
    throw new Error('this snapshot was made by a later version; upgrade raycast-term');
  }
  if (version !== VERSION || typeof of?.name !== 'string' || !state || hash !== hashValue(state)) {
    throw new Error('this snapshot is damaged: it is no longer as it was made');
  }
  if (of.id !== (map.id ?? '')) {
    const [theirs, ours] = [of.name, map.name].map((name) => printable(JSON.stringify(name)));
    const why = of.name === map.name ? `another version of the map ${ours}` : `the map ${theirs}, not ${ours}`;
    throw new Error(`this snapshot is of ${why}`);
  }
  const unpacked = unpack(state);
  map.content.migrations.upgradeState(unpacked, (name) => hasSprite({ map, content: map.content }, name));
  return unpacked;
}
