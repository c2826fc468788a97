// A game as programs see it. The engine's own types are no part of the library's promise.

import type { Input } from './input.ts';
import type { Place } from './place.ts';

export interface Thing {
  readonly id: number;
  /** A built-in kind, such as `ogre` or `red-key`, or else the same as `name`. */
  readonly kind: string;
  /** As messages show it. */
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** 0 for all but a living monster. */
  readonly health: number;
}

export interface Player extends Required<Place> {
  readonly id: number;
  readonly name: string;
  readonly health: number;
}

interface Block {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** `player`, `thing`, `target` and `by` are ids. Later versions may add types and fields. */
export type GameEvent = Readonly<
  | { type: 'join' | 'leave' | 'respawn'; player: number }
  | ({ type: 'enter'; player: number } & Block)
  | { type: 'use'; player: number; thing?: number; block?: Block }
  | { type: 'take'; player: number; thing: number; kind: string }
  | { type: 'attack'; player: number; tool: string }
  | { type: 'hurt'; target: number; kind: string; by?: number; damage: number }
  | { type: 'death'; target: number; kind: string; by?: number }
  | ({ type: 'block'; by?: number } & Block)
  | { type: 'tally'; player: number; list: string; name: string }
  | ({ type: 'sound'; sound: string } & Block)
  | { type: 'end'; outcome: 'won' | 'lost' }
>;

/** A part of how a game plays. So that snapshots hold all of it, it keeps what it remembers in `game.memory`. */
export interface Rule {
  readonly id: string;
  /** At the end of each tick. */
  tick?(game: Game): void;
  /** At once, as each event happens. */
  on?(event: GameEvent, game: Game): void;
}

/** A game at one moment. It survives `JSON.stringify`; what else it holds is no part of the interface. */
export interface Snapshot {
  readonly version: number;
  readonly map: { readonly name: string };
}

/** A game, with no clock of its own. */
export interface Game {
  /** Its map's. */
  readonly name: string;
  /** The first of `players`. */
  readonly player: Required<Place> & { readonly health: number };
  /** There are several only in a rule given to `serve`. */
  readonly players: readonly Player[];
  readonly things: readonly Thing[];
  readonly ticks: number;
  readonly outcome: 'playing' | 'won' | 'lost';
  readonly score: number;
  readonly kills: number;
  readonly keys: readonly string[];
  readonly tools: readonly string[];
  /** What the map's `count` actions have counted, by name. */
  readonly counters: Readonly<Record<string, number>>;
  /** What the first player is being told, oldest first. */
  readonly messages: readonly string[];
  /** The lines that stay on the screen, by name. */
  readonly hud: Readonly<Record<string, string>>;
  /** What happened in the last `step`, and since. */
  readonly events: readonly GameEvent[];

  /** Holds an input for some ticks (1 unless given; 60 are a second), and returns the game. */
  step(input?: Input, ticks?: number): Game;

  /** `'air'`, or a texture's name. Level 0 is where walls stand. */
  block(x: number, y: number, z: number): string;
  setBlock(x: number, y: number, z: number, name: string): void;
  /** `kind` is built in, or the name or legend character of one of the map's own. Returns the new thing's id. */
  spawn(kind: string, place: Pick<Place, 'x' | 'y'> & Partial<Place>): number;
  /** These take the id of a thing or of a player. */
  move(id: number, place: Pick<Place, 'x' | 'y'> & Partial<Place>): void;
  hurt(id: number, amount: number): void;
  remove(id: number): void;
  heal(player: number, amount: number): void;
  /** A tool, or else a key of that name. */
  give(name: string): void;
  addScore(points: number): void;
  /** To everyone, or to one player. */
  say(text: string, player?: number): void;
  /** Keeps a line on the screen, until the same name is given other text or none. */
  setHud(name: string, text: string): void;
  end(outcome: 'won' | 'lost'): void;

  /** From 0 up to 1, by the game's seed. */
  random(): number;
  /** An object that is kept with the game, made from `fresh` the first time. It must be what JSON can hold. */
  memory<T extends object>(name: string, fresh: T): T;

  /** Once it is won, the game that its exit leads to, if there is one. A recording goes on in that. */
  next(): Game | undefined;
  /** The text of a recording so far, for `replay` or a file. */
  recording(): string;
  snapshot(): Snapshot;
  /** A copy that goes its own way. */
  clone(): Game;
  /** Equal for two games exactly when their maps and states are. */
  hash(): string;
}
