import type { PackedSprite } from '../world/sprite.ts';
import type { Fade, Fog, Light, Sky } from '../world/weather.ts';
import type { Ammo, Tool } from './kinds.ts';
import type { Mode, Pose } from './map.ts';
import type { Slide } from './movers.ts';
import type { PlayerState } from './player.ts';
import type { ThingState } from './things.ts';

/** Raised by any change that makes the same input play differently. app/migrations/ keeps what each earlier one did. */
export const RULES_VERSION = 3;

export type Outcome = 'playing' | 'won' | 'lost';
export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** The sprites and sounds of carried tools that this level does not have, by lower-case name. */
export interface CarriedArt {
  readonly sprites: Readonly<Record<string, PackedSprite>>;
  /** `data` is notes, or the bytes of a file. */
  readonly sounds: Readonly<
    Record<string, { readonly data: string | { readonly base64: string }; readonly volume: number }>
  >;
}

/**
 * What players bring from the last level, besides each one's `carriedHealth`. It is a setting of the game, so snapshots
 * and recordings hold it.
 */
export interface Carried {
  readonly tools?: readonly string[];
  /** The stats of the tools that a map made or changed. */
  readonly ownTools?: Readonly<Record<string, Tool>>;
  readonly art?: CarriedArt;
  readonly keys?: readonly string[];
  readonly score?: number;
  readonly counters?: Readonly<Record<string, number>>;
  /** Each player's own, by their name, since ids change from level to level. */
  readonly supplies?: readonly { readonly name: string; readonly ammo: Ammo; readonly armor: number }[];
  /** The memories that rules made with `carry`, by their keys in `ruleData`. */
  readonly memories?: Readonly<Record<string, unknown>>;
}

export interface Fades {
  readonly sky?: Fade<Sky>;
  readonly light?: Fade<Required<Light>>;
  readonly fog?: Fade<Fog>;
}

/** What is chosen before a game begins. */
export interface GameSettings {
  readonly seed: number;
  /** Leaves out whatever can be killed. */
  readonly peaceful: boolean;
  /** For a shared world: the dead come back, and the game is never lost. */
  readonly respawn: boolean;
  readonly difficulty: Difficulty;
  /** Whether players are on one side. */
  readonly mode: Mode;
  /** The `RULES_VERSION` that the game began under. */
  readonly rulesVersion: number;
  readonly carried: Carried | undefined;
}

/** All that affects play or the picture, apart from the map. It is plain data, which only `calls/` changes. */
export interface State extends GameSettings {
  readonly ticks: number;
  /** How many random numbers have been drawn. */
  readonly draws: number;
  /** The counter that gives ids and ordering numbers: the last value used. */
  readonly serial: number;
  readonly outcome: Outcome;
  /** The tick at which the game was won or lost. */
  readonly endedAt: number;
  /** What the closing screen says, and the map that follows in place of the usual one. */
  readonly ending: { readonly text?: string; readonly next?: string };
  readonly players: readonly PlayerState[];
  /** Every thing, in the order of their ids. */
  readonly entities: readonly ThingState[];
  /** The ids of the things and movers that a tick has work to do for, in the order in which they woke. */
  readonly awake: readonly number[];
  readonly awakeMovers: readonly number[];
  /** By id, the movers that have ever moved or been triggered. */
  readonly slides: Readonly<Record<number, Slide>>;
  /** The blocks that differ from the map, as `packEdit` gives them. */
  readonly edits: readonly number[];
  /** The textures of the blocks that rules have added, whose ids follow the map's own. */
  readonly materials: readonly string[];
  /** How many times a player has changed a block. */
  readonly editCount: number;
  /** Players share their keys, tools and score. */
  readonly keys: readonly string[];
  readonly tools: readonly string[];
  /** The stats of the tools that a map made or changed. */
  readonly ownTools: Readonly<Record<string, Tool>>;
  readonly counters: Readonly<Record<string, number>>;
  readonly score: number;
  readonly kills: number;
  readonly secrets: number;
  readonly totals: { readonly kills: number; readonly secrets: number };
  /** Lines that stay on every player's screen, such as a goal or a countdown, by a name of their own. */
  readonly hud: Readonly<Record<string, string>>;
  /** The music that an action has put in place of the map's. The empty name is silence. */
  readonly music: string | undefined;
  /** The last change that an action made to each. It is undefined until then, so that it is in no other game's hash. */
  readonly fades: Fades | undefined;
  /** What each rule remembers, by its id. */
  readonly ruleData: Readonly<Record<string, unknown>>;
  /** The keys of those memories that go on to the next level. */
  readonly carriedMemories: readonly string[] | undefined;
  /** Where the dead of a shared world come back, once a `checkpoint` action has run. */
  readonly checkpoint: Readonly<Pose> | undefined;
}

export function freshState(settings: Partial<GameSettings>): State {
  const memories = settings.carried?.memories;
  return {
    seed: settings.seed ?? 0,
    peaceful: settings.peaceful ?? false,
    respawn: Boolean(settings.respawn) || settings.mode === 'versus',
    difficulty: settings.difficulty ?? 'normal',
    mode: settings.mode ?? 'coop',
    rulesVersion: settings.rulesVersion ?? RULES_VERSION,
    carried: settings.carried,
    ticks: 0,
    draws: 0,
    serial: 0,
    outcome: 'playing',
    endedAt: 0,
    ending: {},
    players: [],
    entities: [],
    awake: [],
    awakeMovers: [],
    slides: {},
    edits: [],
    materials: [],
    editCount: 0,
    keys: [],
    tools: [],
    ownTools: {},
    counters: {},
    score: 0,
    kills: 0,
    secrets: 0,
    totals: { kills: 0, secrets: 0 },
    hud: {},
    music: undefined,
    fades: undefined,
    ruleData: memories ? JSON.parse(JSON.stringify(memories)) : {},
    carriedMemories: memories && Object.keys(memories),
    checkpoint: undefined,
  };
}
