import type { Ammo, Kind } from '../../sim/kinds.ts';
import type { Carriable, Flashlight, Mode } from '../../sim/map.ts';
import type { Hook, Step, Timer } from '../../sim/triggers.ts';
import type { Surface } from '../../world/material.ts';
import type { Fog, Light, Sky } from '../../world/weather.ts';
import type { Grid } from '../grid.ts';
import type { Where } from '../problems.ts';

/** A texture or sprite as the author named it: built in, defined by the map, a colour or an image file. */
export interface Name {
  readonly name: string;
  readonly where: Where;
}

/** One texture for each face, in the order of the face constants. */
export type Faces = readonly Name[];

export const allOver = (name: string, where: Where): Faces => Array(6).fill({ name, where });

export type WrittenStep = Step & { readonly where: Where };

export interface WrittenTimer extends Timer {
  readonly steps: readonly WrittenStep[];
  readonly where: Where;
}

/** What one symbol of a grid stands for. docs/maps.md says what each key means. */
export interface Entry {
  readonly wall?: Faces;
  readonly height?: number;
  readonly levels?: readonly number[];
  readonly headroom?: number;
  readonly above?: readonly Faces[];
  readonly thin?: boolean;
  readonly solid?: boolean;
  readonly note?: number;
  /** Of the wall's top if one stands there, and of the floor otherwise. */
  readonly surface?: Surface;
  /** Written as the default legend's `waterKey`. */
  readonly water?: boolean;
  readonly floor?: Faces | false;
  readonly ceiling?: Faces | false;
  readonly door?: Faces;
  readonly lock?: string;
  readonly locked?: boolean;
  readonly secret?: boolean;
  readonly lift?: number;
  readonly thing?: Kind;
  /** The sprite that the author chose for the thing. */
  readonly sprite?: Name;
  /** The other sprites that its keys name, such as those of its tool and its shots. */
  readonly moreSprites?: readonly Name[];
  /** The sounds that its keys name. */
  readonly soundNames?: readonly Name[];
  /** Its `tool`, as written. */
  readonly tool?: Name;
  readonly on?: Readonly<Partial<Record<Hook, readonly WrittenStep[]>>>;
  readonly verb?: string;
  readonly start?: boolean;
  readonly angle?: number;
  /** Set for an entry from an included file. Its warnings are given only if the map uses it. */
  readonly included?: { readonly warnings: readonly (readonly [Where, string])[] };
  /** It is from an included file, and only code can bring it into this map. */
  readonly unused?: boolean;
}

/** How to mirror a picture: first about the diagonal from its top left, then left to right, then top to bottom. */
export interface Flip {
  readonly diagonal: boolean;
  readonly x: boolean;
  readonly y: boolean;
}

/** A texture cut from image files. */
export interface TexturePlan {
  readonly where: Where;
  /** Paths from the working folder, a frame each. */
  readonly files: readonly string[];
  /** Left, top, width and height of the first frame, in pixels. */
  readonly rect?: readonly number[];
  /** A colour that stands for no pixel. */
  readonly clear?: number;
  readonly flip?: Flip;
  /** Frames that may each be anywhere in any file. They take the place of `files` and `rect`. */
  readonly animation?: readonly Pick<TexturePlan, 'files' | 'rect'>[];
  readonly frames?: number;
  readonly seconds?: number;
  readonly glow?: boolean;
  /** The built-in texture to use, with a warning, if the files cannot be read. */
  readonly standIn?: string;
}

/** A sprite cut from a sheet: a column for each view and a row for each frame. Each action lists its rows. */
export interface SpritePlan {
  readonly where: Where;
  readonly file: string;
  /** As for a texture: the part of the file that is the sheet, its colour for no pixel, and its mirroring. */
  readonly rect?: readonly number[];
  readonly clear?: number;
  readonly flip?: Flip;
  /** As for a texture: the frames of a sprite that has one view. */
  readonly animation?: TexturePlan['animation'];
  readonly views?: number;
  readonly frames?: number;
  readonly seconds?: number;
  readonly glow?: boolean;
  readonly stand?: readonly number[];
  readonly walk?: readonly number[];
  readonly attack?: readonly number[];
  readonly hurt?: readonly number[];
  readonly die?: readonly number[];
  readonly standIn?: string;
}

/** A sound that is either a file, by its path from the map, or notes. `volume` is in percent. */
export interface SoundPlan {
  readonly where: Where;
  readonly file?: string;
  readonly notes?: { readonly text: string; readonly where: Where };
  readonly volume?: number;
}

export interface SkyImagePlan {
  readonly file: Name;
  readonly repeat: number;
  readonly horizon: number;
  /** The colours of the sky that the author left out. */
  readonly takes: readonly ('zenith' | 'horizon')[];
}

/** A block changed by a builder. */
export interface Change {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly material: Name;
}

export interface Storey {
  readonly level: number;
  readonly grid: Grid;
}

export interface MapSettings {
  readonly name?: string;
  readonly next?: Name;
  readonly par?: number;
  readonly sky?: Sky;
  readonly skyImage?: SkyImagePlan;
  readonly fog?: Fog;
  readonly flashlight?: Flashlight;
  readonly minimap?: boolean;
  readonly light?: Light;
  readonly sight?: number;
  readonly jump?: boolean;
  readonly build?: boolean;
  readonly mode?: Mode;
  readonly angle?: number;
  /** As `ReadOptions.walls`, which takes its place when given. */
  readonly walls?: string;
  readonly floor?: Faces;
  readonly ceiling?: Faces;
  /** Both by lower-case name. */
  readonly textures?: ReadonlyMap<string, TexturePlan>;
  readonly sprites?: ReadonlyMap<string, SpritePlan>;
  readonly sounds?: ReadonlyMap<string, SoundPlan>;
  readonly music?: Name;
  readonly timers?: readonly WrittenTimer[];
  readonly goal?: string;
  readonly tools?: readonly Name[];
  readonly health?: number;
  readonly ammo?: Ammo;
  readonly armor?: number;
  readonly carry?: readonly Carriable[];
  readonly changes?: readonly Change[];
  /** The seed of an open world, which takes the place of the grids. */
  readonly seed?: number;
}

/** What every reader makes of its format. */
export interface MapDescription extends MapSettings {
  /** The format, and how it was understood, for people. */
  readonly format: string;
  /** From the ground up. */
  readonly storeys: readonly Storey[];
  /** An entry for every symbol of the grids. */
  readonly legend: ReadonlyMap<string, Entry>;
  /** A start that the file gives in numbers, in cells. */
  readonly start?: { readonly x: number; readonly y: number; readonly where: Where };
  /** For each cell of the ground grid, 1 if it is empty space around what the author drew. */
  readonly outside?: Uint8Array;
}

export interface ReadOptions {
  /** The `READER_VERSION` to read it by. Only stored games need this; see `Report.applies`. */
  readonly readerVersion?: number;
  /** Exactly these characters are walls. Commas separate symbols longer than one character. */
  readonly walls?: string;
  /** The floor file and the texture manifest of a spreadsheet level, where they are not found by themselves. */
  readonly floors?: string;
  readonly manifest?: string;
  /** The name or number of one of the maps in a file that has several. */
  readonly level?: string;
  /** Characters to a cell, in a grid of characters. */
  readonly cellWidth?: number;
}
