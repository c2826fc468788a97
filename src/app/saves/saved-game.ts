// The one format in which a game is kept, by local play, a server and a page: a short JSON manifest, which names its
// parts by their hashes.

import { check } from '../../engine/schema/check.ts';
import { array, flag, number, oneOf, record, type Type } from '../../engine/schema/types.ts';
import type { PlayerId } from '../../engine/sim/player.ts';
import type { Room } from '../session/room.ts';
import {
  openEdits,
  openMap,
  openSnapshot,
  Part,
  type SavedMap,
  type SavedSnapshot,
  saveEdits,
  saveMap,
  saveSnapshot,
} from './parts.ts';
import { checkStored, count, label } from './stored-json.ts';

const FORMAT = 'raycast-term saved game';
const VERSION = 1;
/** The longest list in a manifest. A game that would pass it is refused when written, not only when read. */
const MAX_ITEMS = 100_000;

/** A moment of a level that the player can go back to. */
export interface Checkpoint {
  /** The key that was taken, or what a `checkpoint` action calls it. The start of the level has neither. */
  readonly key?: string;
  readonly name?: string;
  readonly ticks: number;
  readonly snapshot: SavedSnapshot;
}

/** How a level that was won went, for the totals at the end of a game. */
export interface LevelResult {
  readonly name: string;
  readonly seconds: number;
  readonly par?: number;
  readonly kills: number;
  readonly monsters: number;
  readonly secretsFound: number;
  readonly secrets: number;
}

/** What identifies a room of a server. */
export interface RoomInfo {
  readonly id: string;
  /** The id of the public room of the same map. */
  readonly like: string;
  /** Set for a private room. */
  readonly code?: string;
  /** The id of the account that opened it. A room with an owner and no code is that player's solo world. */
  readonly owner?: string;
  /** The address from which it was opened. */
  readonly network?: string;
}

/** What is known of a saved game without reading its parts. */
export interface GameSummary {
  /** The name of the game, which for a campaign is not that of its current level. */
  readonly title: string;
  readonly level: string;
  readonly ticks: number;
  /** Whether anything has been built, in any level. */
  readonly built: boolean;
  /** The tags by which it is found: of its first map, then of its current map and any others. */
  readonly tags: readonly string[];
  /** The id of the map that it began with. */
  readonly firstMap?: string;
  readonly room?: RoomInfo;
  /** Whether it is a run of a game that `--game` defined. Only that game's menus offer it. */
  readonly ownGame?: boolean;
  /** The ids of the rules that it had besides the built-in ones. A save never says where their code is. */
  readonly rules?: readonly string[];
}

export interface SavedGame extends GameSummary {
  readonly map: SavedMap;
  readonly firstMap: string;
  readonly snapshot: SavedSnapshot;
  /** The snapshot's players who are people, not bots. A local game has one, with no account. */
  readonly players: readonly { readonly id: PlayerId; readonly account?: string }[];
  /** The start of the level, and the last key taken in it. */
  readonly checkpoints: readonly Checkpoint[];
  /** Once a local run has left its first level: the levels that it has won, and the map that Play again begins with. */
  readonly results?: readonly LevelResult[];
  readonly start?: SavedMap;
  /** Whether the level has been played from its start at one difficulty, so that its time counts. */
  readonly timed: boolean;
  /** What was built in the levels that have been left. */
  readonly buildings: readonly { readonly map: SavedMap; readonly edits: readonly Part<number[]>[] }[];
  /** The places of absent players, by account, the longest absent first. Each is read only when its player returns. */
  readonly places: ReadonlyMap<string, Part>;
  /** On a server, who built what. */
  readonly buildLog?: readonly Part[];
}

/** The fields of a saved game that come from the room in which it is played. */
export function saveRoom({
  map,
  game,
  buildings,
  built,
}: Room): Pick<SavedGame, 'level' | 'ticks' | 'built' | 'map' | 'snapshot' | 'buildings' | 'rules'> {
  const rules = game.content.ownRules.map(({ id }) => id);
  return {
    ...(rules.length > 0 && { rules }),
    level: map.name,
    ticks: game.ticks,
    built,
    map: saveMap(map),
    snapshot: saveSnapshot(game),
    buildings: [...buildings.values()].map((each) => ({
      map: saveMap(each.map),
      edits: saveEdits(each.edits),
    })),
  };
}

/** The id of a rule that a saved game had, and that is not among `rules`. */
export const missingRule = (saved: GameSummary, rules: readonly { readonly id: string }[]): string | undefined =>
  saved.rules?.find((id) => !rules.some((rule) => rule.id === id));

/** The reverse of `saveRoom`: a room's map, and the options that make it go on where it was. */
export function openRoom(saved: SavedGame, open: (map: SavedMap) => Room['map'] = openMap) {
  return {
    map: open(saved.map),
    from: openSnapshot(saved.snapshot),
    buildings: saved.buildings.map(({ map, edits }) => ({ map: open(map), edits: openEdits(edits) })),
  };
}

/** Every part but the places. */
export function partsOf({
  map,
  start,
  snapshot,
  checkpoints,
  buildings,
  buildLog = [],
}: Omit<SavedGame, 'places'>): Part[] {
  const snapshots = [snapshot, ...checkpoints.map((each) => each.snapshot)];
  return [
    map.pack,
    ...(start ? [start.pack] : []),
    ...snapshots.flatMap(({ rest, edits, explored }) => [rest, ...edits, ...explored.flat()]),
    ...buildings.flatMap((each) => [each.map.pack, ...each.edits]),
    ...buildLog,
  ];
}

const list = <T>(type: Type<T>): Type<T[]> => array(type, MAX_ITEMS);

const resultType = record(
  { name: label, seconds: count, kills: count, monsters: count, secretsFound: count, secrets: count },
  { par: count },
);

const roomInfoType = record({ id: label, like: label }, { code: label, owner: label, network: label });

/** The schemas of a manifest and of its list of places. `read` gives a part's value by its hash. */
function typesOf(read: (hash: string) => unknown) {
  const part: Type<Part<never>> = (value, field) => {
    const hash = label(value, field) as string;
    return new Part(hash, () => read(hash) as never);
  };
  const map = record({ file: label, id: label, pack: part }, { given: label });
  const snapshot = record({ rest: part, edits: list(part), explored: list(list(part)) });
  const manifest = record(
    {
      format: oneOf([FORMAT]),
      version: number(VERSION, VERSION),
      savedAt: count,
      title: label,
      level: label,
      ticks: count,
      built: flag,
      tags: list(label),
      map,
      firstMap: label,
      snapshot,
      players: list(record({ id: count }, { account: label })),
      checkpoints: list(record({ ticks: count, snapshot }, { key: label, name: label })),
      timed: flag,
      buildings: list(record({ map, edits: list(part) })),
    },
    {
      room: roomInfoType,
      results: list(resultType),
      start: map,
      places: part,
      buildLog: list(part),
      ownGame: flag,
      rules: list(label),
    },
  );
  return { manifest, places: list(record({ account: label, place: part })) };
}

/** A manifest as it is read. `savedAt` is in milliseconds since 1970. */
export interface Manifest extends Omit<SavedGame, 'places'> {
  readonly savedAt: number;
  places(): Map<string, Part>;
}

/** Throws if the manifest is damaged or of a later version. It reads no parts. */
export function readManifest(value: unknown, read: (hash: string) => unknown): Manifest {
  const types = typesOf(read);
  const { places, ...manifest } = checkStored(types.manifest, value, 'game', VERSION);
  const rows = (): { account: string; place: Part }[] => (places ? check(types.places, places.get(), 'places') : []);
  return { ...manifest, places: () => new Map(rows().map(({ account, place }) => [account, place])) };
}

/** The manifest's text, and every part that it leads to. Throws if `readManifest` would refuse it. */
export function writeManifest({ places, ...game }: SavedGame, savedAt: number): { text: string; parts: Part[] } {
  const rows = [...places].map(([account, { hash }]) => ({ account, place: hash }));
  const index = rows.length > 0 ? [Part.of(rows)] : [];
  const text = JSON.stringify({ ...game, format: FORMAT, version: VERSION, savedAt, places: index[0] });
  readManifest(JSON.parse(text), () => rows);
  return { text, parts: [...partsOf(game), ...index, ...places.values()] };
}
