// Version 0.2 kept a local game as run-*.jsonl, and a server's room as room-*.json. Both are listed and read here as
// saved games. The old file stays until the game has been saved in the current format.

import type { MapPack } from '../../engine/maps/pack.ts';
import { array, flag, oneOf, record } from '../../engine/schema/types.ts';
import { hashValue } from '../../engine/sim/hash.ts';
import type { StoredSnapshot } from '../../engine/sim/snapshot.ts';
import { Part, type SavedSnapshot, saveExplored, splitSnapshot } from '../saves/parts.ts';
import type { GameSummary, SavedGame } from '../saves/saved-game.ts';
import type { Store } from '../saves/store.ts';
import { checkStored, count, label, opaque, parseJson } from '../saves/stored-json.ts';

/** The time in base 36, the tags of the first and the current map, and a random word. */
const RUN = /^run-([\da-z]{9})-(\w+)-(\w+)-\w+\.jsonl$/;
const ROOM = /^room-[^.]+$/;

/** The name of the file that a game of this id had in version 0.2, if it can have had one. */
export const oldSaveEntry = (id: string): string | undefined =>
  RUN.test(id) ? id : ROOM.test(id) ? `${id}.json` : undefined;

/** Such a run has no tag for the page that saved it, so any page that shares its store offers it. */
export const isOldRun = (id: string): boolean => RUN.test(id);

/** The ids of the old games in a store. */
export const oldSaves = (store: Store): string[] =>
  store.list().flatMap((name) => {
    const id = name.replace(/\.json$/, '');
    return oldSaveEntry(id) === name ? [id] : [];
  });

const snapshot = opaque<StoredSnapshot>();
const headerType = record({ format: oneOf(['raycast-term run']), version: count, title: label, ticks: count });
const runType = record({
  origin: label,
  file: label,
  snapshot,
  player: count,
  checkpoints: array(record({ snapshot }, { key: label }), 2),
  timed: flag,
});
const pairs = <A, B>() => array((value) => (Array.isArray(value) ? (value as [A, B]) : undefined), 10_000);
const roomType = record({
  format: oneOf(['raycast-term room']),
  version: count,
  first: label,
  level: record({ file: label, pack: opaque<MapPack>() }),
  snapshot,
  seats: pairs<number, string>(),
  places: pairs<string, { explored: string }>(),
});

function runSummary(id: string, text: string): GameSummary {
  const { title, ticks } = checkStored(headerType, parseJson(text.split('\n', 1)[0]), 'run', 1);
  return { title, level: title, ticks, built: false, tags: (RUN.exec(id) as string[]).slice(2) };
}

export function summarizeOldSave(
  store: Store,
  id: string,
): { id: string; savedAt: number; summary?: GameSummary; store: Store; entry: string } | undefined {
  const entry = oldSaveEntry(id);
  if (!entry || !store.list().includes(entry)) return undefined;
  const found = { id, savedAt: Number.parseInt(RUN.exec(id)?.[1] ?? '0', 36), store, entry };
  try {
    return RUN.test(id) ? { ...found, summary: runSummary(id, store.read(entry) as string) } : found;
  } catch {
    return found;
  }
}

function convertSnapshot(old: StoredSnapshot, players = old.state.players): SavedSnapshot {
  if (old.hash !== hashValue(old.state)) throw new Error('it is damaged');
  return splitSnapshot({ edits: old.state.edits, players }, (emptied) => {
    // Under rules 3, breaking a placed block gives its entry back. A saved game has no input to replay, so it can have that.
    const state = { ...old.state, ...emptied, rulesVersion: Math.max(old.state.rulesVersion, 3) };
    return { ...old, state, hash: hashValue(state) };
  });
}

const isBuiltIn = ({ state }: StoredSnapshot): boolean => state.edits.some((edit) => edit % 2 === 1);

/** Three lines of JSON: a header, the run, and the packed map. */
function convertRun(id: string, text: string): SavedGame {
  const summary = runSummary(id, text);
  const [, second = '', third = ''] = text.split('\n');
  const run = checkStored(runType, parseJson(second), 'run', 1);
  // `play(game)` left the library's own player, who has no name, standing beside the one that was played.
  const players = run.snapshot.state.players.filter(({ id, name }) => id === run.player || name !== '');
  return {
    ...summary,
    built: isBuiltIn(run.snapshot),
    map: { file: run.file, id: run.snapshot.map.id, pack: Part.of(parseJson(third) as MapPack) },
    firstMap: run.snapshot.map.id,
    snapshot: convertSnapshot(run.snapshot, players),
    players: [{ id: run.player }],
    checkpoints: run.checkpoints.map(({ key, snapshot }) => ({
      key,
      ticks: snapshot.state.ticks,
      snapshot: convertSnapshot(snapshot),
    })),
    timed: run.timed,
    buildings: [],
    places: new Map(),
  };
}

function convertRoom(text: string): SavedGame {
  const { first, level, snapshot, seats, places } = checkStored(roomType, parseJson(text), 'room', 1);
  const convertPlace = (place: { explored: string }): Part => {
    try {
      return Part.of({ ...place, explored: saveExplored(JSON.parse(place.explored)).flatMap((part) => part.get()) });
    } catch {
      // A damaged place is reported to its player, and does not cost the others their room.
      return Part.of(place);
    }
  };
  return {
    title: snapshot.map.name,
    level: snapshot.map.name,
    ticks: snapshot.state.ticks,
    built: isBuiltIn(snapshot),
    tags: [],
    map: { file: level.file, id: snapshot.map.id, pack: Part.of(level.pack) },
    firstMap: first,
    snapshot: convertSnapshot(snapshot),
    players: seats.map(([id, account]) => ({ id, account })),
    checkpoints: [],
    timed: false,
    buildings: [],
    places: new Map(places.map(([account, place]) => [account, convertPlace(place)])),
  };
}

export const readOldSave = (id: string, text: string): SavedGame =>
  RUN.test(id) ? convertRun(id, text) : convertRoom(text);
