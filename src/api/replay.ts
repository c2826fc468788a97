import { Playback } from '../engine/recording/playback.ts';
import { parseRecording } from '../engine/recording/reader.ts';
import { checkKeys, checkRange } from './checks.ts';
import { checkSettings, publish, type SharedOptions } from './game.ts';
import type { Game } from './game-types.ts';

declare const console: { warn(text: string): void };

export interface ReplayOptions extends Pick<SharedOptions, 'rules'> {
  /** Stops after this many ticks in all. */
  readonly ticks?: number;
}

/** Plays a recording's text, and returns its last game. Throws, naming the second, if play goes another way. */
export function replay(recording: string, options: ReplayOptions = {}): Game {
  checkKeys('replay', options, ['rules', 'ticks']);
  const playback = new Playback(parseRecording(recording), checkSettings({ rules: options.rules }).rules);
  playback.seek(checkRange('ticks', options.ticks ?? Infinity, 0, Infinity));
  if (playback.divergence) throw new Error([...playback.warnings, playback.divergence.message].join('\n'));
  for (const warning of playback.warnings) console.warn(warning);
  return publish(playback.game);
}
