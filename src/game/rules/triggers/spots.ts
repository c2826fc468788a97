// The cells that triggers know: finding them, and changing what they hold.

import { fits, RADIUS } from '../../../engine/sim/body.ts';
import { setBlock } from '../../../engine/sim/calls/blocks.ts';
import { moveTo } from '../../../engine/sim/calls/motion.ts';
import { nearestPlace, placePlayer } from '../../../engine/sim/calls/players.ts';
import { remove, setSprite, spawn } from '../../../engine/sim/calls/things.ts';
import { type Entity, type Game, isPlayer } from '../../../engine/sim/game.ts';
import { isMonster } from '../../../engine/sim/kinds.ts';
import type { Thing } from '../../../engine/sim/things.ts';
import type { Form } from '../../../engine/sim/triggers.ts';
import type { Point } from '../../../engine/world/ray.ts';
import { AIR } from '../../../engine/world/world.ts';
import { recall, triggersOf } from './memory.ts';

/** Feet less than this far above a cell's ground are in it, so that no jump clears a trigger. */
const OVERHEAD = 1.5;
/** How many more things than the map began with there may be, after which no more are made. */
export const MOST_SPAWNED = 2000;

export const isCrowded = (game: Game): boolean => game.entities.length >= game.map.things.length + MOST_SPAWNED;

export const symbolOf = (game: Game, spot: number): string =>
  recall(game).symbols[spot] ?? triggersOf(game).spots[spot].symbol;

const formOf = (game: Game, spot: number): Form => triggersOf(game).spots[spot].forms.get(symbolOf(game, spot)) as Form;

/** The spots that are now this symbol, in reading order from the ground up. */
export function spotsOf(game: Game, symbol: string): number[] {
  const { symbols } = recall(game);
  const drawn = (triggersOf(game).bySymbol.get(symbol) ?? []).filter((spot) => symbols[spot] === undefined);
  const changed = Object.keys(symbols).map(Number);
  return [...drawn, ...changed.filter((spot) => symbols[spot] === symbol)].sort((a, b) => a - b);
}

export function spotAt(game: Game, { x, y, z }: Point): number | undefined {
  const { spots, byCell } = triggersOf(game);
  return byCell
    .get(Math.floor(y) * game.map.width + Math.floor(x))
    ?.find((spot) => z >= spots[spot].z && z < spots[spot].top);
}

export function spotUnder(game: Game, body: Point): number | undefined {
  const spot = spotAt(game, body);
  return spot !== undefined && body.z < formOf(game, spot).z + OVERHEAD ? spot : undefined;
}

/** Where something stands in a spot. */
export function middleOf(game: Game, spot: number): Point {
  const { x, y } = triggersOf(game).spots[spot];
  return { x: x + 0.5, y: y + 0.5, z: formOf(game, spot).z };
}

/** The players and things whose middle is in a spot. */
export function bodiesOn(game: Game, spot: number): Entity[] {
  const { x, y } = middleOf(game, spot);
  return [...game.players, ...game.things.near(x, y, 0.5)].filter((body) => spotUnder(game, body) === spot);
}

/** Makes a symbol's thing. A peaceful game gets an unseen stand-in for a monster whose death would set something off. */
export function summon(game: Game, symbol: string, at: Point): Thing | undefined {
  const role = triggersOf(game).roles.get(symbol);
  if (!role?.thing || isCrowded(game)) return undefined;
  const isLeftOut = game.peaceful && isMonster(role.thing);
  if (isLeftOut && !role.on.death) return undefined;
  const kind = isLeftOut ? { name: role.thing.name, symbol } : role.thing;
  return spawn(game, { kind, x: at.x, y: at.y, z: at.z, angle: role.angle });
}

/** The things that are part of a spot, such as its lamp. Those that walk or fight are their own. */
function fixtures(game: Game, spot: number): Thing[] {
  const { x, y, z, top } = triggersOf(game).spots[spot];
  const symbol = symbolOf(game, spot);
  return game.things
    .near(x + 0.5, y + 0.5, 0)
    .filter(
      ({ kind, home }) => kind.symbol === symbol && !kind.speed && !isMonster(kind) && home.z >= z && home.z < top,
    );
}

export function switchThing(game: Game, thing: Thing, on: boolean): void {
  const role = triggersOf(game).roles.get(thing.kind.symbol ?? '');
  if (role?.spriteOn) setSprite(game, thing, on ? role.spriteOn : role.thing?.sprite);
}

/** Shows a spot's `NAME-on` art until the tick `until` at least; or, with none, its plain art again. */
export function switchSpot(game: Game, spot: number, until?: number): void {
  const { on } = recall(game);
  const before = blocksOf(game, spot);
  if (until === undefined) delete on[spot];
  else on[spot] = until;
  rebuild(game, spot, before);
  for (const thing of fixtures(game, spot)) switchThing(game, thing, until !== undefined);
}

export function become(game: Game, spot: number, symbol: string): void {
  const { symbols, on } = recall(game);
  const before = blocksOf(game, spot);
  for (const thing of fixtures(game, spot)) remove(game, thing);
  delete on[spot];
  if (symbol === triggersOf(game).spots[spot].symbol) delete symbols[spot];
  else symbols[spot] = symbol;
  rebuild(game, spot, before);
  const middle = middleOf(game, spot);
  const isNear = ({ x, y }: Point): boolean => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y)) < 0.5 + RADIUS;
  const things = game.things.near(middle.x, middle.y, 1).filter(({ kind }) => kind.sprite);
  for (const body of [...game.players, ...things]) if (isNear(body)) free(game, body, middle.z);
  summon(game, symbol, middle);
}

function blocksOf(game: Game, spot: number): readonly number[] {
  const { blocks, blocksOn = blocks } = formOf(game, spot);
  return recall(game).on[spot] === undefined ? blocks : blocksOn;
}

/** Sets only the blocks that differ from those `before`, and so reads none: each read would pack the region again. */
function rebuild(game: Game, spot: number, before: readonly number[]): void {
  const { x, y, z, top } = triggersOf(game).spots[spot];
  const after = blocksOf(game, spot);
  for (let i = 0; i < Math.max(before.length, after.length) && z - 1 + i < top; i++) {
    if ((before[i] ?? AIR) !== (after[i] ?? AIR)) setBlock(game, { x, y, z: z - 1 + i }, after[i] ?? AIR);
  }
}

/** Whoever a new wall has closed on is lifted to its top if that is low, or else put beside it. */
function free(game: Game, body: Entity, top: number): void {
  if (fits(game.world, body)) return;
  const lifted = { x: body.x, y: body.y, z: top };
  const place = top - body.z < 1 && fits(game.world, lifted) ? lifted : nearestPlace(game, body, () => true);
  if (place && isPlayer(body)) placePlayer(game, body, { ...place, angle: body.angle, pitch: body.pitch });
  else if (place) moveTo(game, body, place.x, place.y, place.z);
}
