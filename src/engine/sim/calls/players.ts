import { distance, length, wrap } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { fits, footing } from '../body.ts';
import type { Simulation } from '../game.ts';
import { TICKS_PER_SECOND } from '../intent.ts';
import type { Pose } from '../map.ts';
import { moverAt } from '../movers.ts';
import { FULL_HEALTH, holdingsOf, makePlayer, type PlayerState } from '../player.ts';
import { updateVision } from '../sight.ts';
import type { Vision } from '../vision.ts';
import { emit, markChanged, nextSerial, set, writable } from './change.ts';

const GRACE_TICKS = 2 * TICKS_PER_SECOND;
/** The most cells that are tried in looking for a place to stand. */
const WIDEST_SEARCH = 400;
/** In cells: a player who would come in this near to another is put at least that far from all. */
const TOUCHING = 0.5;
const APART = 0.95;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export function addPlayer(
  game: Simulation,
  name: string,
  pose: Readonly<Pose> = game.map.start,
  carriedHealth = 0,
): PlayerState {
  let number = 0;
  while (game.players.some((other) => other.number === number)) number++;
  const player = makePlayer(nextSerial(game), name, number, freePose(game, pose));
  writable(player).carriedHealth = carriedHealth;
  switchFlashlight(game, player, game.map.flashlight?.on === true);
  updateVision(game, player);
  writable(game).players.push(player);
  markChanged(game);
  emit(game, { type: 'join', player: player.id });
  return player;
}

export function removePlayer(game: Simulation, player: PlayerState): void {
  if (!game.players.includes(player)) return;
  emit(game, { type: 'leave', player: player.id });
  writable(game).players.splice(game.players.indexOf(player), 1);
  markChanged(game);
}

/** Puts a player somewhere in the world, standing still. */
export function placePlayer(game: Simulation, player: PlayerState, { x, y, z, angle, pitch }: Readonly<Pose>): void {
  Object.assign(player, { x, y, z, angle: wrap(angle), pitch, rise: 0, eyeLag: 0, ground: undefined });
  updateVision(game, player);
  markChanged(game);
}

/** Off is stored as undefined, which leaves the hash of a game with no flashlight as it was. */
export function switchFlashlight(game: Simulation, player: PlayerState, on: boolean): void {
  set(game, player, 'flashlight', on || undefined);
}

export function revive(game: Simulation, player: PlayerState): void {
  placePlayer(game, player, freePose(game, game.checkpoint ?? game.map.start));
  Object.assign(player, { health: FULL_HEALTH, action: 'stand', ownLight: undefined });
  if (game.checkpoint) recover(game, player);
  emit(game, { type: 'respawn', player: player.id });
}

/**
 * Gives a living player who returns to a checkpoint at least half health and brief invulnerability, so that it is no
 * trap.
 */
export function recover(game: Simulation, player: PlayerState): void {
  writable(player).health = Math.max(player.health, FULL_HEALTH / 2);
  // A level that begins again must play as it did the first time.
  if (game.ticks > 0) writable(player).safeUntil = game.ticks + GRACE_TICKS;
  markChanged(game);
}

/** Makes this moment a checkpoint. A host that keeps snapshots hears of it, and a shared world revives its dead here. */
export function setCheckpoint(game: Simulation, { x, y, z, angle }: PlayerState, name?: string): void {
  writable(game).checkpoint = { x, y, z, angle, pitch: 0 };
  emit(game, { type: 'checkpoint', name });
}

/**
 * The pose itself, or the nearest with room if play has put something there: a secret wall, or another player. `self` is
 * whoever is to stand there, if they are already in the game. They make way for another player only to a wanted cell.
 */
export function freePose(
  game: Simulation,
  pose: Readonly<Pose>,
  self?: PlayerState,
  isWanted = (_: Point): boolean => true,
): Readonly<Pose> {
  const isApart = (place: Point, least = APART): boolean =>
    game.players.every((other) => other.id === self?.id || other.health <= 0 || distance(other, place) >= least);
  // Whatever stands there may block the way, hurt, or end the level.
  const isBare = ({ x, y }: Point): boolean =>
    game.things.near(x, y, 1).every((thing) => length(thing.x - x, thing.y - y) >= APART);
  if (game.respawn && !isApart(pose, TOUCHING)) {
    const place = nearestPlace(game, pose, (each) => isApart(each) && isBare(each) && isWanted(each));
    if (place) return { ...pose, ...place };
  }
  if ((game.ticks === 0 && game.edits.length === 0) || game.quirks.placesInWalls || fits(game.world, pose)) return pose;
  return { ...pose, ...nearestPlace(game, pose, () => true) };
}

/** The middle of the nearest cell that can be walked to from a place, has room to stand, and is wanted. */
export function nearestPlace(
  { world }: Simulation,
  from: Point,
  isWanted: (place: Point) => boolean,
): Point | undefined {
  const queue = [{ x: Math.floor(from.x), y: Math.floor(from.y), z: from.z }];
  for (const { x, y, z } of queue) {
    const place = { x: x + 0.5, y: y + 0.5, z };
    if (fits(world, place) && isWanted(place)) return place;
    const next = SIDES.map(([dx, dy]) => ({ x: x + dx, y: y + dy, z: footing(world, x + dx, y + dy, z) })).filter(
      (cell) => !Number.isNaN(cell.z) && !queue.some((known) => known.x === cell.x && known.y === cell.y),
    );
    // The track that a secret wall has slid along leads back to the rest of the map; behind it there may be only a nook.
    const isTrack = (cell: Point): number => Number(moverAt(world, cell.x, cell.y, Math.floor(cell.z)) !== undefined);
    if (queue.length < WIDEST_SEARCH) queue.push(...next.sort((a, b) => isTrack(b) - isTrack(a)));
  }
  return undefined;
}

/** Gives a player what they had before: in the last level, or when their connection dropped. `explored` is a vision's memory. */
export function restorePlayer(
  game: Simulation,
  player: PlayerState,
  kept: Partial<Pick<PlayerState, 'health' | 'tool' | 'block'>> & { readonly explored?: Vision['memory'] },
): void {
  const { health = player.health, tool = player.tool, block = player.block, explored = {} } = kept;
  Object.assign(player, {
    health,
    tool: tool % (holdingsOf(game, player).tools.length || 1),
    block: block % (game.map.palette.length || 1),
  });
  const { memory } = player.vision;
  for (const key of Object.keys(explored).map(Number)) {
    memory[key] = explored[key].map((levels, column) => levels | (memory[key]?.[column] ?? 0));
  }
  markChanged(game);
}
