// What a game hands to the engine, which has no kinds, art or maps of its own.

import type { Sprite } from '../world/sprite.ts';
import type { Texture } from '../world/texture.ts';
import type { Terrain } from '../world/world.ts';
import type { GameMap } from './entities.ts';
import type { Kind, Tool } from './kinds.ts';
import type { KindDefinition, LegendField, Rule } from './rule.ts';

/** What the characters and names that a map does not explain stand for. */
export interface DefaultLegend {
  /** Kinds by character. */
  readonly things: Readonly<Record<string, string>>;
  /** The kind of any other lower-case letter, and of a capital that occurs once. */
  readonly otherLetter: string;
  readonly loneCapital: string;
  /** Wall textures for the digits from 1, and for capitals; and those of some capitals in particular. */
  readonly walls: readonly string[];
  readonly wallsByLetter: Readonly<Record<string, string>>;
  /** Kinds by the words that people use for them in map editors. */
  readonly synonyms: Readonly<Record<string, string>>;
  /** The legend field that marks a floor as water. Saved worlds have it in the names of their blocks. */
  readonly waterKey: string;
}

/** A world that is generated from a seed. `palette` has the ids of the materials that players may place. */
export interface OpenWorld extends Terrain, Pick<GameMap, 'name' | 'start' | 'things'> {
  readonly palette: readonly number[];
  /** The material id and height of a cell's bare ground, without making any blocks. A map that is zoomed out shows this. */
  landAt(x: number, y: number): { readonly id: number; readonly z: number };
}

/** An effect or a piece of music, which has been checked. */
export interface Sound {
  /** For messages. */
  readonly name: string;
  /** Notes, or the bytes of a WAV or Ogg Vorbis file. */
  readonly data: string | Uint8Array;
  /** 1 plays it as it is. */
  readonly volume: number;
}

/** A whole game, apart from the engine. */
export interface BaseGame {
  /** Their order is part of how a game plays. */
  readonly rules: readonly Rule[];
  readonly textures: { readonly names: readonly string[]; get(name: string): Texture | undefined };
  readonly defaultLegend: DefaultLegend;
  /** What players start with on a map that has enemies. The first lends its picture to any tool that has none. */
  readonly startingTools: readonly string[];
  /** The maps that come with the package. `find` gives the file that a name stands for, and `read` a file's text. */
  readonly maps: {
    readonly names: readonly string[];
    find(name: string): string | undefined;
    read(file: string): string | undefined;
  };
  openWorld(seed: number, kinds: ReadonlyMap<string, Kind>): OpenWorld;
}

/** Departures from how the engine plays, for a stored game that depends on them. A new game has none. */
export interface Quirks {
  /** A player who has just been placed cannot jump until the next tick. */
  readonly noJumpWhenPlaced: boolean;
  /** A player is put down where they are asked to be, even inside a wall. */
  readonly placesInWalls: boolean;
  /** A block that is placed and broken again still counts as a changed block. */
  readonly countsUndoneEdits: boolean;
  /** A jump or a drop can end on a floor that blocks, such as deep water. */
  readonly landsOnBlockingFloors: boolean;
}

/** The parts of a state that an upgrade reads or changes. */
interface OldState {
  readonly rulesVersion: number;
  readonly mode: string;
  readonly hud: Record<string, string>;
  readonly ruleData: Readonly<Record<string, unknown>>;
  readonly players: readonly { readonly id: number; isBot: true | undefined }[];
  readonly carried?: { readonly ownTools?: Record<string, Tool> };
}

/** How stored games differ from new ones. The engine only carries their version numbers, and asks here what they mean. */
export interface Migrations {
  /** Brings a snapshot's state up to date, in place. */
  upgradeState(state: OldState, hasSprite: (name: string) => boolean): void;
  quirksOf(rulesVersion: number): Quirks;
  /** The rule that is played in place of this one, which is usually the same. */
  ruleOf(rulesVersion: number, rule: Rule): Rule;
  /** The first `READER_VERSION` to have a convention of reading maps. See `Report.applies`. */
  readerVersionOf(convention: string): number;
}

/** A base game with a program's rules added, and the tables of all the rules joined. Names are in lower case. */
export interface Content extends BaseGame {
  /** Those of `rules` that a program added. */
  readonly ownRules: readonly Rule[];
  readonly kinds: ReadonlyMap<string, Kind>;
  /** The names of the kinds that are shots. */
  readonly shots: readonly string[];
  /** By `Kind.base`. */
  readonly thinks: ReadonlyMap<string | undefined, KindDefinition['think']>;
  /** The rules' custom controls, each with its default keyboard key. */
  readonly actions: Readonly<Record<string, string>>;
  readonly legendFields: Readonly<Record<string, LegendField>>;
  readonly tools: ReadonlyMap<string, Tool>;
  /** Each paints once, and then returns the same sprite. */
  readonly sprites: ReadonlyMap<string, () => Sprite>;
  readonly sounds: ReadonlyMap<string, Sound>;
  readonly migrations: Migrations;
}

/** The names of the legend fields that make or change a tool. */
export const toolKeys = ({ legendFields }: Content): string[] =>
  Object.keys(legendFields).filter((name) => legendFields[name].type === 'tool');

/** The stats that a kind has for its `tool`, if it has its own. */
export function ownToolOf(content: Content, kind: Partial<Kind> = {}): Tool | undefined {
  const key = toolKeys(content).find((name) => name in kind);
  return key === undefined ? undefined : (kind as Record<string, Tool>)[key];
}
