import type { Picture } from '../../engine/cells/picture.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import type { View } from './presenter.ts';

/** One layer of what a player sees: play, the help, a menu. A session keeps a stack, and the top one has the input. */
export interface Scene {
  /** The game that it shows. It is drawn again whenever that changes. */
  readonly view?: View;
  /** Whether it draws over the whole picture, so that the scenes below need not be drawn. */
  readonly opaque?: boolean;
  /** Whether a game of the player's own goes on below it. Otherwise that stands still. */
  readonly live?: boolean;
  /** Whether it takes clicks, also from a player who does not look with the mouse. */
  readonly pointer?: boolean;
  /** A scene with no view is drawn again after each event. For any other change, call `session.invalidate`. */
  input(event: UserEvent, now: number): void;
  /** Called 60 times a second, whatever covers it. */
  tick?(now: number): void;
  /** `clock` is the time for flames and water, in ticks. */
  draw(picture: Picture, clock: number): void;
  /** The tick at which the flames and water that it last drew will next move. */
  readonly staleAt?: number;
  opened?(): void;
  /** Another scene has taken the input, so keys that are down will not be seen to come up. */
  covered?(): void;
  closed?(): void;
}
