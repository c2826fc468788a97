import { Regions } from '../world/regions.ts';
import type { World } from '../world/world.ts';
import type { Content, Quirks } from './content.ts';
import { blockOf, unpackEdit } from './edits.ts';
import type { GameEvent } from './events.ts';
import type { Game } from './interface.ts';
import type { Tool } from './kinds.ts';
import { createWorld, type MapData } from './map.ts';
import { createMover, type Mover, slideMover } from './movers.ts';
import type { PlayerId, PlayerState } from './player.ts';
import { HOOKS, type Rule } from './rule.ts';
import type { State } from './state.ts';
import { type Lamp, type ThingState, Things } from './things.ts';

export type EntityState = PlayerState | ThingState;

type RuleHook = (typeof HOOKS)[number];

/** The notifications that keep a light cache up to date. */
export interface Watcher {
  lampChanged(before: Lamp | undefined, after: Lamp | undefined): void;
  /** `setBlock` has changed a block, whose material id `was` another. */
  blockSet?(block: Readonly<Record<'x' | 'y' | 'z' | 'id', number>>, was: number, by?: EntityState): void;
  /** A block of this cell lets more or less light through. */
  cellChanged(x: number, y: number): void;
}

/** The parts of a game that are not state: its map and rules, and indexes that can be rebuilt from the state. */
interface Context {
  readonly map: MapData;
  /** The map's, with any further rules that the game was given. */
  readonly content: Content;
  readonly quirks: Quirks;
  /** The same game, as rules and programs see it. */
  readonly api: Game;
  /** The rules of this mode that have each hook. */
  readonly rulesWith: Readonly<Record<RuleHook, readonly Rule[]>>;
  readonly world: World;
  readonly things: Things;
  /** By id, which is their place in the map's list; and by region. */
  readonly movers: readonly Mover[];
  readonly moversByRegion: Regions<Mover[]>;
  /** For each changed block, its place in `edits`. */
  readonly editIndex: Map<number, number>;
  /** What has happened since the last tick began. */
  readonly events: readonly GameEvent[];
  /** Goes up whenever something that might be seen changes, so that a view at rest need not be drawn. */
  readonly revision: number;
  /** Until this tick something is being animated, so that each tick is a change. */
  readonly animatedUntil: number;
  readonly watchers: Watcher[];
  /** The players whose input came from a rule's `control` hook in the last tick. */
  readonly controlled: PlayerId[];
  /** How many ticks and events are being handled at this moment, one inside another. */
  readonly depth: number;
}

/** A running game, as the engine holds it. */
export interface Simulation extends State, Context {}

/** Makes a game of a state, which becomes the game's own. */
export function assemble(
  map: MapData,
  content: Content,
  state: State,
  makeApi: (game: Simulation) => Game,
): Simulation {
  const { migrations } = content;
  const rules = content.rules
    .filter(({ mode = state.mode }) => mode === state.mode)
    .map((rule) => migrations.ruleOf(state.rulesVersion, rule));
  const world = createWorld(map);
  world.materials.push(...state.materials.flatMap((texture) => map.cube?.(texture) ?? []));
  for (const { x, y, z, id } of state.edits.map(unpackEdit)) world.set(x, y, z, id);
  const movers = map.movers.map((plan, id) => createMover(world, plan, id));
  const moversByRegion = new Regions<Mover[]>(map.width, map.height, () => []);
  for (const mover of movers) moversByRegion.get(mover.plan.x, mover.plan.y).push(mover);
  for (const [id, slide] of Object.entries(state.slides)) slideMover(world, movers[Number(id)], slide);
  const game = {
    map,
    content,
    quirks: migrations.quirksOf(state.rulesVersion),
    api: undefined as unknown as Game,
    rulesWith: Object.fromEntries(HOOKS.map((hook) => [hook, rules.filter((rule) => rule[hook])])) as Record<
      RuleHook,
      Rule[]
    >,
    world,
    things: new Things(map.width, map.height, state.entities),
    movers,
    moversByRegion,
    editIndex: new Map(state.edits.map((edit, index) => [blockOf(edit), index])),
    events: [],
    revision: 0,
    animatedUntil: state.ticks > 0 ? state.ticks + ANIMATION_TICKS : 0,
    watchers: [],
    controlled: [],
    depth: 0,
    // Last: V8 gives an object that begins with a spread a layout of its own, so each game would slow the others' code.
    ...state,
  };
  game.api = makeApi(game);
  return game;
}

/** The key under which a `Game` holds its simulation. */
export const SIMULATION = Symbol('simulation');

/** For the engine's own rules, and for hosts. */
export const simulationOf = (game: Game): Simulation => (game as Game & { [SIMULATION]: Simulation })[SIMULATION];

/** No wound, swing, death or ending is animated for longer. */
export const ANIMATION_TICKS = 60;

/** A game's state itself, not a copy. */
export function stateOf(game: Simulation): State {
  const {
    map,
    content,
    quirks,
    api,
    depth,
    rulesWith,
    world,
    things,
    movers,
    moversByRegion,
    editIndex,
    events,
    revision,
    animatedUntil,
    watchers,
    controlled,
    ...state
  } = game;
  return state;
}

/** A tool's stats: a map's version if the players have one, or else a rule's. */
export const toolOf = (game: Simulation, name: string): Tool | undefined =>
  Object.hasOwn(game.ownTools, name) ? game.ownTools[name] : game.content.tools.get(name);

export const findPlayer = (game: Simulation, id: number | undefined): PlayerState | undefined =>
  game.players.find((player) => player.id === id);

export const findEntity = (game: Simulation, id: number | undefined): EntityState | undefined =>
  game.things.get(id) ?? findPlayer(game, id);

/** The map that a won game leads to, as its author wrote it. */
export const nextName = (game: Simulation): string | undefined => game.ending.next ?? game.map.next;
