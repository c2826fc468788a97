// Where the built-in game is handed to the engine.

import { createContent, withRules } from '../engine/maps/content.ts';
import type { Files } from '../engine/maps/files.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import * as maps from '../engine/maps/load.ts';
import type { MapPack } from '../engine/maps/pack.ts';
import * as packs from '../engine/maps/pack.ts';
import type { ReadOptions } from '../engine/maps/schema/description.ts';
import { Playback } from '../engine/recording/playback.ts';
import type { Recording } from '../engine/recording/reader.ts';
import { building } from '../engine/rules/building.ts';
import { switching, using } from '../engine/rules/buttons.ts';
import { kit } from '../engine/rules/kit.ts';
import { movers } from '../engine/rules/movers.ts';
import { speech } from '../engine/rules/speech.ts';
import { triggers } from '../engine/rules/triggers/triggers.ts';
import type { Rule } from '../engine/sim/rule.ts';
import { descent } from '../game/descent/descent.ts';
import { fishing } from '../game/fishing/fishing.ts';
import { BUILTIN_GAME, sound } from '../game/index.ts';
import { armor, items } from '../game/items/items.ts';
import { monsters } from '../game/monsters/monsters.ts';
import { people } from '../game/people/people.ts';
import { breakables } from '../game/scenery/breakables.ts';
import { scenery } from '../game/scenery/scenery.ts';
import { versus } from '../game/versus/versus.ts';
import { knockback } from '../game/weapons/knockback.ts';
import { shots } from '../game/weapons/shots.ts';
import { weapons } from '../game/weapons/weapons.ts';
import { MIGRATIONS } from './migrations/versions.ts';

/** The date in Greenwich as a number, such as 20261226, so that everyone has the same floors on the same day. */
export const dailySeed = (date = new Date()): number => Number(date.toISOString().slice(0, 10).replaceAll('-', ''));

export const CONTENT = createContent({
  ...BUILTIN_GAME,
  // The game reads no clock, so the plain `descent` gets today's seed here.
  maps: {
    ...BUILTIN_GAME.maps,
    find: (name) => BUILTIN_GAME.maps.find(name === 'descent' ? `descent-${dailySeed()}` : name),
  },
  // Their order is part of how a game plays, so recordings depend on it: add new ones at the end.
  rules: [
    scenery,
    items,
    using,
    weapons,
    building,
    switching,
    fishing,
    monsters,
    people,
    speech,
    triggers,
    movers,
    shots,
    kit,
    versus,
    sound,
    descent,
    armor,
    breakables,
    knockback,
  ],
  migrations: MIGRATIONS,
});

/** These three are the engine's, for the built-in game unless they are given other content. */
export const loadMap = (nameOrPath: string, options?: ReadOptions, files?: Files, content = CONTENT): LoadedMap =>
  maps.loadMap(content, nameOrPath, options, files);

export const parseMap = (
  text: string,
  options?: ReadOptions & { file?: string },
  files?: Files,
  content = CONTENT,
): LoadedMap => maps.parseMap(content, text, options, files);

export const unpackMap = (pack: MapPack, content = CONTENT): LoadedMap => packs.unpackMap(content, pack);

/** `rules` are those that the recorded games had besides the built-in ones. */
export const playBack = (recording: Recording, rules?: readonly Rule[]): Playback =>
  new Playback(recording, withRules(CONTENT, rules));

/** The open world of a seed, read as a save in which nothing has been built yet. */
export const exploreMap = (seed: number): LoadedMap =>
  parseMap(`+++\n[terrain]\nseed = ${seed}\n+++\n`, { file: `explore-${seed}` });

export const isExploreMap = ({ file }: LoadedMap): boolean => /^explore--?\d+$/.test(file);
