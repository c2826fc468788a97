import type { Picture } from '../../engine/cells/picture.ts';
import type { ButtonNames } from '../../engine/input/bindings.ts';
import type { Sound } from '../../engine/sim/content.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import type { Settings } from './settings.ts';

/** A game, and the player through whose eyes it is seen. */
export interface View {
  readonly game: Simulation;
  readonly player: PlayerState;
  /** Music to play in place of the game's own. */
  readonly music?: Sound;
}

/** What a presenter shows. Drawing is expensive, so it happens only when the presenter asks for it. */
export interface FrameSource {
  /** Changes whenever a new picture would differ by more than animated scenery, such as flames and water. */
  readonly revision: number;
  readonly view?: View;
  /** Draws over the whole picture, with the scenery at the tick `clock`. Returns the tick at which the scenery next changes. */
  draw(picture: Picture, clock: number): number;
}

/** Totals of what has been sent, and the network's round trip time in milliseconds. */
export interface Traffic {
  readonly frames: number;
  readonly bytes: number;
  readonly roundTrip?: number;
}

export interface DialogItem {
  readonly label: string;
  readonly value?: string;
  readonly about?: string;
  /** Whether it has a previous and a next value, and whether it can be deleted. */
  readonly adjusts?: boolean;
  readonly removes?: boolean;
}

/** A menu, a question or a line of typing, as plain data. Its scene takes `item` events, or for a field a paste and Enter. */
export interface Dialog {
  readonly kind: 'menu' | 'question' | 'keypad' | 'field';
  readonly title: string;
  readonly lines: readonly string[];
  readonly items: readonly DialogItem[];
  readonly selected: number;
  /** A word for what Esc does, if it does anything. */
  readonly back?: string;
  readonly link?: string;
  readonly field?: { readonly hint: string; readonly longest: number };
  /** The row of the picture above which it should cover nothing. */
  readonly belowRow?: number;
}

/** A host's screen: a terminal, a canvas or a test's. */
export interface Presenter extends Traffic {
  /** The size in cells, which are also the unit of the mouse's position. */
  readonly columns: number;
  readonly rows: number;
  /** Called after each round of ticks. Shows a new picture, if there is one and the screen is ready for it. */
  present(source: FrameSource, now: number): void;
  /** Whether the connection to the screen has stalled, so that nobody knows which keys are still down. */
  isStalled?(now: number): boolean;
  /** Whether the keyboard is known to report no key releases. */
  readonly lacksKeyReleases?: boolean;
  /** The finest detail that the screen is known to draw. The first call starts asking, so a later one may know better. */
  finestDetail?(): Settings['detail'];
  /** The buttons that the player is using in place of a keyboard. */
  readonly buttons?: ButtonNames;
  /** Where a host has its own menus and fields, a scene that is being drawn calls this instead of drawing one. */
  showDialog?(dialog: Dialog): void;
  /** Forgets what the screen shows, so that the next frame is sent in full. */
  forget(): void;
  /** Called when the settings change, and when mouse events are turned on or off. */
  configure?(settings: Settings, pointer: boolean): void;
}
