import type { Picture } from '../../engine/cells/picture.ts';
import type { Game } from '../../engine/sim/game.ts';
import type { Player } from '../../engine/sim/player.ts';
import type { Settings } from './settings.ts';

/** A game, and the player through whose eyes it is seen. */
export interface View {
  readonly game: Game;
  readonly player: Player;
}

/** What a presenter shows. Drawing is the dear part, so it is the presenter that asks for it. */
export interface Subject {
  /** Changes whenever a new picture would differ by more than flames, water and the like. */
  readonly revision: number;
  readonly view?: View;
  /** Draws over the whole picture, with that scenery as at the tick `clock`. Returns the tick at which it next moves. */
  draw(picture: Picture, clock: number): number;
}

/** Totals of what has been sent, and the link's round trip in milliseconds. */
export interface Traffic {
  readonly frames: number;
  readonly bytes: number;
  readonly roundTrip?: number;
}

/** A host's screen: a terminal, a canvas or a test's. */
export interface Presenter extends Traffic {
  /** The size in cells, which the pointer's place is counted in. */
  readonly columns: number;
  readonly rows: number;
  /** Called after each round of ticks. Shows a new picture, if there is one and the screen is ready for it. */
  present(subject: Subject, now: number): void;
  /** Whether the connection to the screen has stalled, so that nobody knows which keys are still down. */
  isStalled?(now: number): boolean;
  /** Makes the next frame a whole one. */
  forget(): void;
  /** Called when settings change, and when the mouse is wanted or no longer. */
  configure?(settings: Settings, pointer: boolean): void;
}
