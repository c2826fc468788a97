// The built-in game, as it is handed to the engine. app/content.ts puts its rules in order among the engine's own.

import type { BaseGame, Rule } from 'raycast-term/core';
import { generateFloor } from './descent/floors.ts';
import { descentName, parseDescent } from './descent/names.ts';
import { PACKAGED } from './maps.generated.ts';
import { openWorld } from './open-world/open-world.ts';
import { CAMPAIGN_MUSIC } from './sound/campaign-music.ts';
import { DESCENT_MUSIC } from './sound/descent-music.ts';
import { EFFECTS } from './sound/effects.ts';
import { builtinTexture, TEXTURE_NAMES } from './textures/textures.ts';

/** The floors of the descent are packaged maps too, but are written only when read. */
const maps: BaseGame['maps'] = {
  names: Object.keys(PACKAGED).flatMap((file) => (file.endsWith('.txt') ? file.slice(0, -'.txt'.length) : [])),
  find(name) {
    const floor = parseDescent(name);
    return floor ? `${descentName(floor)}.txt` : [`${name}.txt`, `${name}.toml`].find((file) => file in PACKAGED);
  },
  read(file) {
    const floor = parseDescent(file.replace(/\.txt$/, ''));
    return floor ? generateFloor(floor) : PACKAGED[file];
  },
};

export const sound: Rule = { id: 'builtin:sound', sounds: { ...EFFECTS, ...CAMPAIGN_MUSIC, ...DESCENT_MUSIC } };

export const BUILTIN_GAME: Omit<BaseGame, 'rules'> = {
  textures: { names: TEXTURE_NAMES, get: builtinTexture },
  defaultLegend: {
    // Only `m` is a monster, so that the letters of another program's maze leave it calm.
    // biome-ignore format: several to a line
    things: {
      '>': 'exit', $: 'treasure', b: 'bones', c: 'chest', f: 'food', g: 'gem',
      h: 'potion', k: 'key', m: 'skeleton', t: 'torch', u: 'mushroom', w: 'sword',
    },
    otherLetter: 'flowers',
    loneCapital: 'flag',
    walls: ['stone', 'brick', 'moss', 'wood', 'sandstone', 'marble', 'metal', 'cobble', 'ice'],
    wallsByLetter: { R: '#b40000', G: '#328000', B: '#004080', Y: '#ffb800', O: '#ff5000' },
    synonyms: { enemy: 'skeleton', monster: 'skeleton', coin: 'treasure', goal: 'exit' },
    waterKey: 'fish',
  },
  startingTools: ['sword', 'wand'],
  maps,
  openWorld,
};
