import { Playback } from '../engine/recording/playback.ts';
import { parseRecording } from '../engine/recording/reader.ts';
import { checkObject } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import { publish, RULE_LIST, type RuleOptions, toEngineOptions } from './game.ts';
import type { Game } from './game-types.ts';

declare const console: { warn(text: string): void };

export interface ReplayOptions extends RuleOptions {
  /** Stops after this many ticks in all. */
  readonly ticks?: number;
}

/** Plays a recording's text, and returns its last game. Throws, naming the second, if play goes another way. */
export function replay(recording: string, options: ReplayOptions = {}): Game {
  const { rules, ticks = Infinity } = checkObject('replay', options, { rules: RULE_LIST, ticks: number(0, Infinity) });
  const playback = new Playback(parseRecording(recording), toEngineOptions({ rules }).rules);
  playback.seek(ticks);
  if (playback.divergence) throw new Error([...playback.warnings, playback.divergence.message].join('\n'));
  for (const warning of playback.warnings) console.warn(warning);
  return publish(playback.game);
}
