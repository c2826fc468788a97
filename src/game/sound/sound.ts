import type { Rule } from 'raycast-term/core';
import { CAMPAIGN_MUSIC } from './campaign-music.ts';
import { DESCENT_MUSIC } from './descent-music.ts';
import { EFFECTS } from './effects.ts';

export const sound: Rule = { id: 'builtin:sound', sounds: { ...EFFECTS, ...CAMPAIGN_MUSIC, ...DESCENT_MUSIC } };
