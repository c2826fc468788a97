import type { Point } from '../world/ray.ts';
import type { SoundName } from './events.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import type { Player } from './player.ts';

export interface Message {
  readonly text: string;
  /** The tick at which it goes away. */
  readonly until: number;
  /** Who says it, if it is speech or a sign. */
  readonly speaker?: string;
}

const MOST_MESSAGES = 3;
/** Characters a second, for an unhurried reader. */
const READING_SPEED = 16;

/** Shows a player a message for as long as it takes to read. It replaces its own twin, and speech replaces speech. */
export function tell(game: Game, player: Player, text: string, speaker?: string): void {
  const { messages } = player;
  const twin = messages.findIndex((old) => old.text === text || (speaker !== undefined && old.speaker !== undefined));
  if (twin >= 0 || messages.length === MOST_MESSAGES) messages.splice(Math.max(twin, 0), 1);
  messages.push({
    text,
    speaker,
    until: game.ticks + Math.round((2 + text.length / READING_SPEED) * TICKS_PER_SECOND),
  });
  game.revision++;
}

/** Takes away a message that is no longer true. */
export function retract({ messages }: Player, text: string): void {
  const index = messages.findIndex((message) => message.text === text);
  if (index >= 0) messages.splice(index, 1);
}

export function announce(game: Game, text: string): void {
  for (const player of game.players) tell(game, player, text);
}

export function expireMessages(game: Game, { messages }: Player): void {
  for (let i = messages.length - 1; i >= 0; i--) {
    if (messages[i].until > game.ticks) continue;
    messages.splice(i, 1);
    game.revision++;
  }
}

export function makeSound(game: Game, sound: SoundName, { x, y, z }: Point, note?: number): void {
  game.events.push({ type: 'sound', sound, x, y, z, note });
}
