import type { Game, Rule } from 'raycast-term/core';
import { CAMPAIGN_MUSIC } from './campaign-music.ts';
import { DESCENT_MUSIC } from './descent-music.ts';
import { EFFECTS } from './effects.ts';

export const sound: Rule = { id: 'builtin:sound', sounds: { ...EFFECTS, ...CAMPAIGN_MUSIC, ...DESCENT_MUSIC } };

/** The sound that a thing or a weapon names, or else the usual one. A weapon may come from a map that had other sounds. */
export const soundOr = (game: Game, own: string | undefined, usual: string): string =>
  own !== undefined && game.hasSound(own) ? own : usual;
