import type { Point } from '../world/ray.ts';
import type { Kind } from './kinds.ts';

/** A built-in sound, or one of a map's or a rule's own. */
export type SoundName = string;

/** What each type of event tells. `player`, `thing`, `target` and `by` are ids. Later versions may add types and fields. */
export interface GameEvents {
  /** A player has come into the game, is about to leave it, or is back from the dead. */
  join: { player: number };
  leave: { player: number };
  respawn: { player: number };
  /** A player's feet have come to another cell or level. A teleport or a `move` gives none. */
  enter: Point & { player: number };
  /** On each tick that a player holds the use key at something. */
  use: { player: number; thing?: number; block?: Point };
  /** A player picks up an item, which is removed once the rules have heard of it. */
  take: { player: number; thing: number; kind: string };
  /** A player uses the tool in hand, before it hits anything. */
  attack: { player: number; tool: string };
  /** A shot is fired along (dx, dy, dz). If code spawned the shot, `by` is the shot itself. */
  shoot: { by: number; kind: string | Kind; damage: number; dx: number; dy: number; dz: number };
  /** `kind` is a thing's, or `'player'`. A fatal wound gives `hurt` and then `death`. */
  hurt: { target: number; kind: string; by?: number; damage: number };
  death: { target: number; kind: string; by?: number };
  /** A living player has pressed the key of an action in some rule's `keys`. Holding it gives no more. */
  key: { player: number; action: string };
  /** `choice` is an index into the question's choices. From a keypad it is the number typed, or −1 if the player left. */
  answer: { player: number; id: string; choice: number };
  /** A map's `signal` action: where its list was set off, and by whom, unless a timer did. */
  signal: Point & { name: string; player?: number };
  /** A `checkpoint` action, and the name that it gives. */
  checkpoint: { name?: string };
  /** A block has changed. `by` is the player who built or broke it. */
  block: Point & { by?: number };
  /** One more of something that a player's records count, under the heading `list`. */
  tally: { player: number; list: string; name: string };
  /** `note` is the MIDI note of a `note` sound. */
  sound: Point & { sound: SoundName; note?: number };
  end: { outcome: 'won' | 'lost' };
  /** A player has pressed use on the closing screen, so the host goes on to the next map or starts this one again. */
  continue: unknown;
}

export type GameEvent = { [Type in keyof GameEvents]: Readonly<{ type: Type } & GameEvents[Type]> }[keyof GameEvents];
