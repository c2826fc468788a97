import type { Point } from '../world/ray.ts';
import type { Kind } from './kinds.ts';

/** A built-in sound, or one of a map's or a rule's own. */
export type SoundName = string;

/** The fields of each type of event. `player`, `thing`, `target` and `by` are ids. Later versions may add types and fields. */
export interface GameEvents {
  /** A player has come into the game, is about to leave it, or is back from the dead. */
  join: { player: number };
  leave: { player: number };
  respawn: { player: number };
  /** A player has moved to another cell, or up or down a block. A teleport or `game.move` does not send this. */
  enter: Point & { player: number };
  /** On each tick that a player holds Use while facing something usable. */
  use: { player: number; thing?: number; block?: Point };
  /** A player picks up an item, which is removed after every rule has had this event. */
  take: { player: number; thing: number; kind: string };
  /** A player uses the tool in hand, before it hits anything. */
  attack: { player: number; tool: string };
  /** A shot is fired along (dx, dy, dz). If code spawned the shot, `by` is the shot itself. */
  shoot: { by: number; kind: string | Kind; damage: number; dx: number; dy: number; dz: number };
  /** `kind` is a thing's, or `'player'`. A fatal wound gives `hurt` and then `death`. */
  hurt: { target: number; kind: string; by?: number; damage: number };
  death: { target: number; kind: string; by?: number };
  /** A living player has pressed a custom control from `Rule.keys`. Holding it down does not repeat the event. */
  key: { player: number; action: string };
  /** `choice` is an index into the question's choices. From a keypad it is the number typed, or −1 if the player cancelled. */
  answer: { player: number; id: string; choice: number };
  /** A map has run a `signal` action. It has the trigger's position, and the player who triggered it, unless a timer did. */
  signal: Point & { name: string; player?: number };
  /** A map has run a `checkpoint` action, with this name if it has one. */
  checkpoint: { name?: string };
  /** A block has changed. `by` is the player who built or broke it. */
  block: Point & { by?: number };
  /** Adds one to the count of `name` in the player's records, under the heading `list`. */
  tally: { player: number; list: string; name: string };
  /** `note` is the MIDI note of a `note` sound. */
  sound: Point & { sound: SoundName; note?: number };
  end: { outcome: 'won' | 'lost' };
  /** A player has pressed Use on the closing screen, so the host goes on to the next map or starts this one again. */
  continue: unknown;
}

export type GameEvent = { [Type in keyof GameEvents]: Readonly<{ type: Type } & GameEvents[Type]> }[keyof GameEvents];
