// `Game`: all that a rule or a program can read and do. The built-in game has this and nothing more.

import type { Point } from '../world/ray.ts';
import type { Entity, GameMap, Input, Place, Player, Question, Thing } from './entities.ts';
import type { GameEvent, SoundName } from './events.ts';
import type { Kind, Tool } from './kinds.ts';

/** A game at one moment. It survives `JSON.stringify`; what else it holds is no part of the interface. */
export interface Snapshot {
  readonly version: number;
  readonly map: { readonly name: string };
}

/** What `update` can set. A field that the target does not have throws. */
export type Changes = Partial<
  Pick<Thing, 'x' | 'y' | 'z' | 'angle' | 'action' | 'awake' | 'readyAt' | 'owner'> &
    Pick<Player, 'health' | 'flashlight' | 'ammo' | 'armor' | 'own' | 'tool' | 'pressedAt' | 'usedAt'>
>;

/** The state of a game. Lists, players and things are copies, which a later step does not change. */
export interface GameValues {
  /** The map as it was read, whatever has happened since. */
  readonly map: GameMap;
  /** The map's name. */
  readonly name: string;
  /** The engine does nothing with it: the built-in game scales damage by it. A player can change it during play. */
  readonly difficulty: 'easy' | 'normal' | 'hard';
  /** The kinds of all the game's rules, by name in lower case. */
  readonly kinds: ReadonlyMap<string, Kind>;
  /** The first of `players`. It throws if there is none, as in `start` or on an empty server. */
  readonly player: Player;
  /** In the order in which they joined. */
  readonly players: readonly Player[];
  /** In the order in which they were made, with the dead. In a hook that runs often, `thingsNear` is far cheaper. */
  readonly things: readonly Thing[];
  /** There are 60 in a second. They go on counting after the end, when no hook but `on` and `draw` is called. */
  readonly ticks: number;
  /** Once it is `'won'` or `'lost'`, it stays so. */
  readonly outcome: 'playing' | 'won' | 'lost';
  /** The shared score. A player with an `own` score is not counted in it. */
  readonly score: number;
  /** Enemies that have died in this level, of any cause. Breakable props and removed things do not count. */
  readonly kills: number;
  /** The names of the keys that players share, in lower case. */
  readonly keys: readonly string[];
  /** The names of the tools that players share. The one in a player's hand is `(player.own ?? game).tools[player.tool]`. */
  readonly tools: readonly string[];
  /** What `count` actions have counted, by name. */
  readonly counters: Readonly<Record<string, number>>;
  /** The messages on the first player's screen, oldest first. */
  readonly messages: readonly string[];
  /** The lines that stay on the screen, by name. */
  readonly hud: Readonly<Record<string, string>>;
  /** What happened in the last `step`, and since. */
  readonly events: readonly GameEvent[];
}

/**
 * Queries, which change nothing. The players and things that they return, like those passed to hooks, are the game's
 * own: they are always up to date, and must not be written to or kept. Keep their ids.
 */
export interface GameQueries {
  /**
   * The player or thing with an id, or nothing if there is none, as when it has left or been removed. `T` is not checked:
   * where the id may be of either, use `isPlayer`.
   */
  find<T extends Entity = Entity>(id: number | undefined): T | undefined;
  /** The players within `reach` cells along both x and y, at any height, alive or dead. With no `reach`, all of them. */
  playersNear(place: Place, reach?: number): Player[];
  /** The things within `reach` cells along both x and y, at any height, alive or dead. */
  thingsNear(place: Place, reach: number): Thing[];
  /** A tool's stats as the players have it, which a map may have changed. Nothing for an unknown name. */
  tool(name: string): Tool | undefined;

  /** `'air'`, also outside the map, or a texture's name. Walls stand at z = 0. A door is there even when open. */
  block(x: number, y: number, z: number): string;
  /** The door in a block, if any. It is `open` once it has slid all the way, and `locked` if using it does nothing. */
  door(x: number, y: number, z?: number): { readonly open: boolean; readonly locked: boolean } | undefined;
  /** The height of a cell's floor, if that is within a step of `z`, safe to stand on, and has room above it. */
  floorAt(x: number, y: number, z: number): number | undefined;
  /** The first solid block along `direction`, within `reach` times its length. `distance` is in those lengths too. */
  trace(from: Point, direction: Point, reach: number): (Point & { distance: number; water: boolean }) | undefined;
  /**
   * Whether a body whose feet are at `place` can be seen, within `fov` degrees of view: all round, unless given. `viewer`
   * is an id, or a place to look from. A thing or a place sees whatever nothing solid hides, from eye to eye; bars and
   * windows are solid. A player's id sees the cells in their field of view, up to 14 away. Darkness hides nothing.
   */
  sees(viewer: number | (Point & Place), place: Point, fov?: number): boolean;
  /**
   * The light on a body whose feet are at a place, where 1 is daylight: that of lamps and the sky, or else that of one
   * player's flashlight. That is 0 if it is off, outside its cone or reach, or in a shadow. It shines through bars.
   */
  lightAt(place: Point, playerId?: number): number;
  /**
   * The centre of the next cell on the shortest walk to a goal, and the `steps` left, or nothing if there is no path
   * within 19 cells of the goal. It goes through unlocked doors, and round solid props and harmful floors.
   *
   * To share one search among many things, pass as `search` an object in `memory` that starts as `{}`. The result is cached
   * there for a second, or until the goal moves to another cell. With no `goal`, the path leads to the cached one.
   */
  path(from: Point, goal: Point | undefined, search?: object): (Point & { steps: number }) | undefined;
}

/**
 * Changes. A wrong argument throws, and changes nothing. A call on a player or thing that has since gone does nothing,
 * since any event may lead another rule to remove it.
 */
export interface GameCommands {
  /**
   * Creates a thing, facing south by default, and returns its id. `kind` is the name of a rule's kind, or a name or character
   * from the map's legend. A place inside a wall throws, and a projectile flies along `angle` and can hurt anyone. `kind`
   * can also be a `Kind` object, which is put at exactly that place, unchecked.
   */
  spawn(kind: string | Kind, place: Place): number;
  /**
   * Removes a thing, or a bot that `addPlayer` added. It throws for a human player. This is not a death, and a removed enemy
   * no longer counts among those to be killed.
   */
  remove(id: number): void;
  /**
   * Teleports a player or thing, which keeps its angle unless `place` has one. Throws if the place is inside a wall. With
   * `wanted`, it goes instead to the nearest free cell for which that is true, among the 400 nearest to `place` on foot. In a
   * multiplayer game, a player also keeps clear of the others if such a cell allows it. Returns whether it was moved.
   */
  move(id: number, place: Place, wanted?: (place: Point) => boolean): boolean;
  /**
   * One tick's walk of a thing, with collision, gravity and animation: straight toward a place, which it turns to face
   * and stops at, or along an angle without turning. It keeps off ledges and harmful floors. `speed` is its kind's
   * unless given. Returns whether it moved. A dead thing never does.
   */
  walk(id: number, toward: Place | number, speed?: number): boolean;
  /** Moves a player or a thing up to half a cell along an angle, with collision but no animation. Things keep off ledges. */
  push(id: number, angle: number, cells: number): void;
  /**
   * Sets fields directly, with no collision and no event. Any `action` but `stand` and `walk` plays once from its first
   * frame. Only a thing can be moved this way, and only a player can be given `health`, which is 1 to 100. `ammo` sets
   * only the counts that it names.
   */
  update(id: number, changes: Changes): void;
  /**
   * Damages a player or thing, after the rules' `damage` hooks. It does nothing to one with no health. `by` is the attacker's
   * id. `from` is where a player is shown that the hit came from, and defaults to the attacker's position.
   */
  hurt(id: number, amount: number, by?: number, from?: Point): void;
  /** Gives health back, up to 100 for a player and its kind's for a thing. The dead stay dead. */
  heal(id: number, amount: number): void;
  /** A player or a thing fires along `direction`. A thing's shots hurt players; a player's hurt things, and other players in versus. */
  shoot(id: number, shot: string | Kind, direction: Point, damage: number): void;

  /**
   * Gives the tool with that name, or else a key. Given an item's `traits`, it gives that item's `key` and `tool`. The player
   * with `playerId` switches to a new tool.
   */
  give(what: string | Kind, playerId?: number): void;
  /** Adds to the shared score. `points` is a whole number, which may be negative. */
  addScore(points: number): void;
  /** Adds a player, for a rule to play by its `control` hook, and returns their id. */
  addPlayer(name: string): number;
  /** Ends the game. It does nothing if the game has already ended. */
  end(outcome: 'won' | 'lost'): void;

  /** Sets a block to `'air'`, or to a texture that is built in or the map's. It throws where a door, lift or secret wall moves. */
  setBlock(x: number, y: number, z: number, name: string): void;
  /** Opens the door in a block for five seconds, as using it would. Returns false if it is locked, or there is none. */
  openDoor(x: number, y: number, z?: number): boolean;
  /**
   * Carries out a list of a map's actions, such as `[{ open: 'X' }]`: at once as far as the first `wait`, and the rest
   * in later ticks. They may name any character of the map. They act on one player, or on all if none is given.
   */
  run(actions: readonly Readonly<Record<string, unknown>>[], playerId?: number): void;

  /**
   * Shows a message to one player or to all, for `seconds` or else for long enough to read it. Three show at once.
   * It replaces a message with the same text, so 0 seconds removes that message.
   */
  say(text: string, playerId?: number, seconds?: number): void;
  /**
   * Opens a question box, with 1 to 20 `choices`, or a keypad for 1 to 9 `digits`. It stays until it gives an `answer`
   * event, and pauses a local game. It replaces the player's question of the same `id`, or waits for the others, of
   * which there may be 16.
   */
  ask(
    playerId: number,
    question: Pick<Question, 'id' | 'text' | 'title' | 'digits'> & { readonly choices?: readonly string[] },
  ): void;
  /** Keeps a line on every screen, until the same name is given other text or `''`. Lines are sorted by name. */
  setHud(name: string, text: string): void;
  /** Gives a `sound` event at a place, or else one at each player. The name is a built-in sound's, the map's or a rule's. */
  sound(name: SoundName, place?: Place): void;
  /** Sends an event. Every rule's `on` hook is called before this returns. */
  emit(event: Extract<GameEvent, { type: 'take' | 'attack' | 'tally' }>): void;

  /**
   * A number from 0 up to but not including 1, or else a whole one from `low` to `high`, both included. It comes from the
   * game's seed: `Math.random` would spoil snapshots and recordings.
   */
  random(): number;
  random(low: number, high: number): number;
  /**
   * An object that is kept with the game, made from a copy of `fresh` the first time. Whatever JSON cannot hold throws
   * within five seconds of play. With no `fresh` it makes nothing, so `draw` may call it. Names that begin with
   * `builtin:` are those of the built-in rules. With `carry`, later levels get it in place of `fresh`.
   * Restarting a level resets it to what it was when that level began.
   */
  memory<T extends object>(name: string, fresh: T, options?: { readonly carry?: boolean }): T;
  memory<T extends object>(name: string): T | undefined;
}

/** A game, with no clock of its own. */
export interface Game extends GameValues, GameQueries, GameCommands {
  /** Holds the first player's input for some ticks, 1 unless given, and returns the game. In a hook, it throws. */
  step(input?: Input, ticks?: number): Game;
  /** Once it is won, the game that its exit leads to, if there is one. A recording goes on in that. */
  next(): Game | undefined;
  /** The text of a recording so far. It throws unless the game was made with `recorded: true`. */
  recording(): string;
  /** The state as it is now, for `createGame`'s `from`. It throws if a memory holds what JSON cannot. */
  snapshot(): Snapshot;
  /** An independent copy, which is not recorded. */
  clone(): Game;
  /** Equal for two games exactly when their maps and states are. */
  hash(): string;
}
