import { playBack } from '../app/content.ts';
import { openRecording } from '../app/migrations/recordings.ts';
import { checkObject } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import type { Game } from '../engine/sim/interface.ts';
import type { RuleOptions } from './game.ts';
import { RULE_LIST } from './maps.ts';

declare const console: { warn(text: string): void };

export interface ReplayOptions extends RuleOptions {
  /** Stops after this many ticks in all. */
  readonly ticks?: number;
}

/**
 * Plays a recording's text, and returns its last game. Throws if the replay diverges, if one of the game's rules is not
 * given, or if the recording is cut short before `ticks`.
 */
export function replay(text: string, options: ReplayOptions = {}): Game {
  const { rules, ticks = Infinity } = checkObject('replay', options, { rules: RULE_LIST, ticks: number(0, Infinity) });
  const recording = openRecording(text);
  if (recording.cutShort && ticks > recording.ticks) {
    throw new Error(`${recording.cutShort}; to play what there is, give { ticks: ${recording.ticks} }`);
  }
  const playback = playBack(recording, rules);
  if (playback.missingRule) throw new Error(playback.missingRule);
  playback.seek(ticks);
  if (playback.divergence) throw new Error([...recording.warnings, playback.divergence.message].join('\n'));
  for (const warning of recording.warnings) console.warn(warning);
  return playback.game.api;
}
