// The cells that triggers know: finding them, and changing what they hold.

import { fits, RADIUS } from '../../sim/body.ts';
import { materialId, setBlock } from '../../sim/calls/blocks.ts';
import { moveTo } from '../../sim/calls/motion.ts';
import { nearestPlace, placePlayer } from '../../sim/calls/players.ts';
import { remove, setSprite, spawn } from '../../sim/calls/things.ts';
import { isPlayer } from '../../sim/entities.ts';
import type { EntityState, Simulation } from '../../sim/game.ts';
import { hashValue } from '../../sim/hash.ts';
import { isEnemy, isKillable } from '../../sim/kinds.ts';
import type { ThingState } from '../../sim/things.ts';
import type { Form, Role, Spot } from '../../sim/triggers.ts';
import type { Point } from '../../world/ray.ts';
import { AIR } from '../../world/world.ts';
import { triggerState, triggersOf } from './memory.ts';

/** Feet less than this far above a cell's ground are in it, so that no jump clears a trigger. */
const OVERHEAD = 1.5;
/** How many more things than the map began with there may be, after which no more are made. */
export const MOST_SPAWNED = 2000;

export const isCrowded = (game: Simulation): boolean => game.entities.length >= game.map.things.length + MOST_SPAWNED;

export function spotOf(game: Simulation, id: number): Spot {
  const { spots, extra } = triggersOf(game);
  return spots[id] ?? extra.spot(id);
}

export const symbolOf = (game: Simulation, spot: number): string =>
  triggerState(game).symbols[spot] ?? spotOf(game, spot).symbol;

export function roleOfSymbol(game: Simulation, symbol: string): Role | undefined {
  const { roles, extra } = triggersOf(game);
  return roles.get(symbol) ?? extra.role(symbol);
}

function formOf(game: Simulation, id: number): Form {
  const { extra } = triggersOf(game);
  const [spot, symbol] = [spotOf(game, id), symbolOf(game, id)];
  const known = spot.forms.get(symbol);
  if (known) return known;
  const { blocks, blocksOn, z } = extra.form(spot, symbol);
  const inGame = (block: number): number => block && (materialId(game, extra.materials[block - 1].name) ?? AIR);
  return { blocks: blocks.map(inGame), blocksOn: blocksOn?.map(inGame), z };
}

/** Picks the things of a symbol. Only a map with actions marks them with it, so in any other they go by their data. */
export function isOfSymbol(game: Simulation, symbol: string): (thing: ThingState) => boolean {
  if (game.map.triggers) return ({ traits }) => traits.symbol === symbol;
  const kind = roleOfSymbol(game, symbol)?.thing;
  return ({ name, traits }) => name === kind?.name && hashValue(traits) === hashValue(kind);
}

/** The spots that are now this symbol, in reading order from the ground up. */
export function spotsOf(game: Simulation, symbol: string): number[] {
  const { symbols } = triggerState(game);
  const { bySymbol, extra } = triggersOf(game);
  const drawn = (bySymbol.get(symbol) ?? extra.drawnAs(symbol)).filter((spot) => symbols[spot] === undefined);
  const changed = Object.keys(symbols).map(Number);
  return [...drawn, ...changed.filter((spot) => symbols[spot] === symbol)].sort((a, b) => a - b);
}

/** Of the cells that only code has named, this finds those that have become another symbol. */
export function spotAt(game: Simulation, place: Point): number | undefined {
  const { byCell, extra } = triggersOf(game);
  const [x, y] = [Math.floor(place.x), Math.floor(place.y)];
  const holds = (id: number): boolean => isIn(spotOf(game, id), place);
  const { symbols } = triggerState(game);
  return byCell.get(y * game.map.width + x)?.find(holds) ?? extra.at(x, y).find((id) => id in symbols && holds(id));
}

const isIn = (spot: Spot, { x, y, z }: Point): boolean =>
  Math.floor(x) === spot.x && Math.floor(y) === spot.y && z >= spot.z && z < spot.top;

export function spotUnder(game: Simulation, body: Point): number | undefined {
  const spot = spotAt(game, body);
  return spot !== undefined && body.z < formOf(game, spot).z + OVERHEAD ? spot : undefined;
}

/** Where something stands in a spot. */
export function middleOf(game: Simulation, spot: number): Point {
  const { x, y } = spotOf(game, spot);
  return { x: x + 0.5, y: y + 0.5, z: formOf(game, spot).z };
}

/** The players and things whose middle is in a spot. */
export function bodiesOn(game: Simulation, spot: number): EntityState[] {
  const { x, y, z } = middleOf(game, spot);
  const bodies = [...game.players, ...game.things.near(x, y, 0.5)];
  return bodies.filter((body) => isIn(spotOf(game, spot), body) && body.z < z + OVERHEAD);
}

/** Makes a symbol's thing. A peaceful game gets an unseen stand-in for an enemy whose death would set something off. */
export function spawnSymbol(game: Simulation, symbol: string, at: Point): ThingState | undefined {
  const role = roleOfSymbol(game, symbol);
  if (!role?.thing || isCrowded(game)) return undefined;
  const isLeftOut = game.peaceful && isEnemy(role.thing);
  if (isLeftOut && !role.on.death) return undefined;
  const kind = isLeftOut ? { name: role.thing.name, symbol } : role.thing;
  return spawn(game, { kind, x: at.x, y: at.y, z: at.z, angle: role.angle });
}

/** The things that are part of a spot, such as its lamp. Those that walk or fight are their own. */
function fixtures(game: Simulation, spot: number): ThingState[] {
  const { x, y, z, top } = spotOf(game, spot);
  return game.things
    .near(x + 0.5, y + 0.5, 0)
    .filter(isOfSymbol(game, symbolOf(game, spot)))
    .filter(({ traits, home }) => !traits.speed && !isKillable(traits) && home.z >= z && home.z < top);
}

export function switchThing(game: Simulation, thing: ThingState, on: boolean): void {
  const role = triggersOf(game).roles.get(thing.traits.symbol ?? '');
  if (role?.spriteOn) setSprite(game, thing, on ? role.spriteOn : role.thing?.sprite);
}

/** Shows a spot's `NAME-on` art until the tick `until` at least; or, with none, its plain art again. */
export function switchSpot(game: Simulation, spot: number, until?: number): void {
  const { on } = triggerState(game);
  const before = blocksOf(game, spot);
  if (until === undefined) delete on[spot];
  else on[spot] = until;
  rebuild(game, spot, before);
  for (const thing of fixtures(game, spot)) switchThing(game, thing, until !== undefined);
}

export function become(game: Simulation, spot: number, symbol: string): void {
  const { symbols, on } = triggerState(game);
  const before = blocksOf(game, spot);
  for (const thing of fixtures(game, spot)) remove(game, thing);
  delete on[spot];
  if (symbol === spotOf(game, spot).symbol) delete symbols[spot];
  else symbols[spot] = symbol;
  rebuild(game, spot, before);
  const middle = middleOf(game, spot);
  const isNear = ({ x, y }: Point): boolean => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y)) < 0.5 + RADIUS;
  const things = game.things.near(middle.x, middle.y, 1).filter(({ traits }) => traits.sprite);
  for (const body of [...game.players, ...things]) if (isNear(body)) free(game, body, middle.z);
  spawnSymbol(game, symbol, middle);
}

function blocksOf(game: Simulation, spot: number): readonly number[] {
  const { blocks, blocksOn = blocks } = formOf(game, spot);
  return triggerState(game).on[spot] === undefined ? blocks : blocksOn;
}

/** Sets only the blocks that differ from those `before`, and so reads none: each read would pack the region again. */
function rebuild(game: Simulation, spot: number, before: readonly number[]): void {
  const { x, y, z, top } = spotOf(game, spot);
  const after = blocksOf(game, spot);
  for (let i = 0; i < Math.max(before.length, after.length) && z - 1 + i < top; i++) {
    if ((before[i] ?? AIR) !== (after[i] ?? AIR)) setBlock(game, { x, y, z: z - 1 + i }, after[i] ?? AIR);
  }
}

/** Whoever a new wall has closed on is lifted to its top if that is low, or else put beside it. */
function free(game: Simulation, body: EntityState, top: number): void {
  if (fits(game.world, body)) return;
  const lifted = { x: body.x, y: body.y, z: top };
  const place = top - body.z < 1 && fits(game.world, lifted) ? lifted : nearestPlace(game, body, () => true);
  if (place && isPlayer(body)) placePlayer(game, body, { ...place, angle: body.angle, pitch: body.pitch });
  else if (place) moveTo(game, body, place.x, place.y, place.z);
}
