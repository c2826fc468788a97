import { openRecording } from '../app/migrations/recordings.ts';
import { Playback } from '../engine/recording/playback.ts';
import { checkObject } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import { publish, RULE_LIST, type RuleOptions, toEngineOptions } from './game.ts';
import type { Game } from './game-types.ts';

declare const console: { warn(text: string): void };

export interface ReplayOptions extends RuleOptions {
  /** Stops after this many ticks in all. */
  readonly ticks?: number;
}

/**
 * Plays a recording's text, and returns its last game. Throws if play goes another way, if one of the game's rules is not
 * given, or if the recording is cut short before `ticks`.
 */
export function replay(text: string, options: ReplayOptions = {}): Game {
  const { rules, ticks = Infinity } = checkObject('replay', options, { rules: RULE_LIST, ticks: number(0, Infinity) });
  const recording = openRecording(text);
  if (recording.cutShort && ticks > recording.ticks) {
    throw new Error(`${recording.cutShort}; to play what there is, give { ticks: ${recording.ticks} }`);
  }
  const playback = new Playback(recording, toEngineOptions({ rules }).rules);
  if (playback.missingRule) throw new Error(playback.missingRule);
  playback.seek(ticks);
  if (playback.divergence) throw new Error([...recording.warnings, playback.divergence.message].join('\n'));
  for (const warning of recording.warnings) console.warn(warning);
  return publish(playback.game);
}
