import type { Point } from '../world/ray.ts';
import type { Kind } from './kinds.ts';

export const SOUNDS = [
  'door',
  'locked',
  'secret',
  'lift',
  'jump',
  'break',
  'place',
  'note',
  'pickup',
  'key',
  'heal',
  'talk',
  'swing',
  'shoot',
  'hit',
  'clang',
  'blast',
  'alert',
  'kill',
  'hurt',
  'death',
  'splash',
  'chirp',
  'prize',
  'win',
  'teleport',
] as const;
export type SoundName = (typeof SOUNDS)[number];

/**
 * What each type of event tells. `player`, `thing`, `target` and `by` are ids. A rule with events of its own adds them to
 * this interface from its own file.
 */
export interface GameEvents {
  /** `note` is the MIDI note of a `note` sound. */
  sound: Point & { sound: SoundName; note?: number };
  join: { player: number };
  leave: { player: number };
  respawn: { player: number };
  /** A player's feet have come to another cell or level. */
  enter: Point & { player: number };
  use: { player: number; thing?: number; block?: Point };
  /** The thing is still there while rules hear of this. */
  take: { player: number; thing: number; kind: string };
  attack: { player: number; tool: string };
  /** A shot, built in or the map's own, leaves along (dx, dy, dz). */
  shoot: { by: number; kind: string | Kind; damage: number; dx: number; dy: number; dz: number };
  /** `kind` is `player`, or a thing's. */
  hurt: { target: number; kind: string; by?: number; damage: number };
  death: { target: number; kind: string; by?: number };
  block: Point & { by?: number };
  /** One more of something that a player's records count, under the heading `list`. */
  tally: { player: number; list: string; name: string };
  end: { outcome: 'won' | 'lost' };
  /** A player has read the closing screen and pressed Space: go on to the next map, or start this one again. */
  continue: unknown;
}

export type GameEvent = { [Type in keyof GameEvents]: Readonly<{ type: Type } & GameEvents[Type]> }[keyof GameEvents];
