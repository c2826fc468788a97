import type { Color } from '../world/color.ts';
import type { Point } from '../world/ray.ts';
import { Regions } from '../world/regions.ts';
import type { Sprite } from '../world/sprite.ts';
import type { World } from '../world/world.ts';
import { blockOf, unpackEdit } from './edits.ts';
import type { GameEvent } from './events.ts';
import type { Intent } from './intent.ts';
import type { KindRows, Tool } from './kinds.ts';
import { createWorld, type GameMap, type Pose } from './map.ts';
import { createMover, type Mover, slideMover } from './movers.ts';
import type { Player } from './player.ts';
import type { State } from './state.ts';
import { type Lamp, type Thing, Things } from './things.ts';

/** A player or a thing. No two in a game have the same id. */
export type Entity = Player | Thing;

/** What Space would act on: a thing or a block. */
export interface Usable {
  /** For the prompt; empty to show none. */
  readonly verb: string;
  readonly thing?: number;
  readonly block?: Point;
}

/** Someone who can be aimed at: where they seem to be, and how the one who aims seems to stand. */
export interface Sighting {
  readonly target: Player;
  readonly at: Point;
  readonly from: Omit<Pose, 'pitch'>;
}

/** What a rule has drawn over one player's view, at points of the world. */
export interface Marks {
  /** The far end of a line from the tip of the tool in hand, which is held out meanwhile. */
  readonly lineTo?: Point;
  /** These two are aids, which a frame may go without. */
  readonly dots?: { readonly points: readonly Point[]; readonly color: Color };
  readonly label?: { readonly at: Point; readonly text: string };
}

/**
 * One part of how a game plays. A rule reads the game, changes it only through `calls/`, and keeps what it remembers in
 * `memory`. Each hook is called for all rules, in their order; `step` gives the order of the hooks.
 */
export interface Rule {
  readonly id: string;
  /** Rows that a built-in rule brings, by the names that maps use. */
  readonly kinds?: KindRows;
  readonly tools?: Readonly<Record<string, Tool>>;
  readonly sprites?: Readonly<Record<string, () => Sprite>>;
  /** Once, when a new game has its things and no players yet. */
  start?(game: Game): void;
  /** Each tick, before anyone moves. */
  early?(game: Game): void;
  /** What a player does whom the rule itself plays, such as a bot. */
  intent?(game: Game, player: Player): Intent | undefined;
  /** For each living player, who has just moved. `pressed` are the buttons of `player.held` that have just gone down. */
  eachPlayer?(game: Game, player: Player, pressed: number): void;
  /** Ten times a second, for each thing near a living player: a chance to wake it. */
  near?(game: Game, thing: Thing, player: Player): void;
  /** For each thing that is awake. */
  eachThing?(game: Game, thing: Thing): void;
  /** Each tick, last of all. */
  tick?(game: Game): void;
  /** At once, as each event happens. */
  on?(event: GameEvent, game: Game): void;
  /** The first rule to offer something decides what Space does. */
  usable?(game: Game, player: Player): Usable | undefined;
  /** The players whom a player's weapons strike, besides monsters. */
  rivals?(game: Game, player: Player): readonly Sighting[];
  /** How much of a wound is really taken. With 0, nothing happens. */
  damage?(game: Game, target: Entity, amount: number, by: Entity | undefined): number;
  /** Asked by whoever draws, so it must change nothing. */
  marks?(game: Game, player: Player): Marks | undefined;
}

const HOOKS = ['early', 'intent', 'eachPlayer', 'near', 'eachThing', 'tick', 'marks'] as const;
type Hook = (typeof HOOKS)[number];

/** How a cache of light keeps up with a game. */
export interface Watcher {
  lampChanged(before: Lamp | undefined, after: Lamp | undefined): void;
  /** A block of this cell lets more or less light through. */
  cellChanged(x: number, y: number): void;
}

/** All of a game that is not its state: what it is played on and by, and indexes that can be made again from those. */
interface Context {
  readonly map: GameMap;
  readonly rules: readonly Rule[];
  /** The rules that have each of the hooks that run every tick or frame. Most have few. */
  readonly rulesWith: Readonly<Record<Hook, readonly Rule[]>>;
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
}

export interface Game extends State, Context {}

/** Makes a game of a state, which becomes the game's own. */
export function assemble(map: GameMap, rules: readonly Rule[], state: State): Game {
  const world = createWorld(map);
  world.materials.push(...state.materials.flatMap((texture) => map.cube?.(texture) ?? []));
  for (const { x, y, z, id } of state.edits.map(unpackEdit)) world.set(x, y, z, id);
  const movers = map.movers.map((plan, id) => createMover(world, plan, id));
  const moversByRegion = new Regions<Mover[]>(map.width, map.height, () => []);
  for (const mover of movers) moversByRegion.get(mover.plan.x, mover.plan.y).push(mover);
  for (const [id, slide] of Object.entries(state.slides)) slideMover(world, movers[Number(id)], slide);
  return {
    map,
    rules,
    rulesWith: Object.fromEntries(HOOKS.map((hook) => [hook, rules.filter((rule) => rule[hook])])) as Record<
      Hook,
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
    // Last: V8 gives an object that begins with a spread a layout of its own, so each game would slow the others' code.
    ...state,
  };
}

/** No wound, swing, death or ending is animated for longer. */
export const ANIMATION_TICKS = 60;

/** A game's state itself, not a copy. */
export function stateOf(game: Game): State {
  const {
    map,
    rules,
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
    ...state
  } = game;
  return state;
}

export const isPlayer = (entity: Entity): entity is Player => !('kind' in entity);

export const findPlayer = (game: Game, id: number | undefined): Player | undefined =>
  game.players.find((player) => player.id === id);

export const findEntity = (game: Game, id: number | undefined): Entity | undefined =>
  findPlayer(game, id) ?? game.things.get(id);
