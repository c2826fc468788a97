import { DEFAULT_KEYMAP } from '../../input/bindings.ts';
import type { Point } from '../../world/ray.ts';
import type { SoundName } from '../events.ts';
import type { Simulation } from '../game.ts';
import { TICKS_PER_SECOND } from '../intent.ts';
import type { Message, PlayerState } from '../player.ts';
import { emit, markChanged, writable } from './change.ts';

const MOST_MESSAGES = 3;
/** Characters a second, for an unhurried reader. */
const READING_SPEED = 16;

const ticksToRead = (text: string): number =>
  Math.round((2 + DEFAULT_KEYMAP.fillKeys(text).length / READING_SPEED) * TICKS_PER_SECOND);

/** Whether a message is from this tick. */
export const isJustShown = (game: Simulation, { text, until }: Message): boolean =>
  until === game.ticks + ticksToRead(text);

/**
 * Shows a player a message for as long as it takes to read. It replaces an identical message, and speech replaces
 * speech.
 */
export function showMessage(
  game: Simulation,
  player: PlayerState,
  text: string,
  speaker?: string,
  ticks = ticksToRead(text),
): void {
  const { messages } = writable(player);
  const twin = messages.findIndex((old) => old.text === text || (speaker !== undefined && old.speaker !== undefined));
  if (twin >= 0 || messages.length === MOST_MESSAGES) messages.splice(Math.max(twin, 0), 1);
  messages.push({ text, speaker, until: game.ticks + ticks });
  markChanged(game);
}

export function showMessageToAll(game: Simulation, text: string): void {
  for (const player of game.players) showMessage(game, player, text);
}

/** Removes the messages that have expired, or no longer apply. */
export function retract(game: Simulation, player: PlayerState, isOver: (message: Message) => boolean): void {
  if (!player.messages.some(isOver)) return;
  writable(player).messages = player.messages.filter((message) => !isOver(message));
  markChanged(game);
}

/** Keeps a line on every player's screen, until the same name is given other text or none. */
export function setHud(game: Simulation, name: string, text: string): void {
  if ((game.hud[name] ?? '') === text) return;
  if (text) writable(game.hud)[name] = text;
  else delete writable(game.hud)[name];
  markChanged(game);
}

export function setMusic(game: Simulation, name: string): void {
  writable(game).music = name;
  markChanged(game);
}

export function makeSound(game: Simulation, sound: SoundName, { x, y, z }: Point, note?: number): void {
  emit(game, { type: 'sound', sound, x, y, z, note });
}
