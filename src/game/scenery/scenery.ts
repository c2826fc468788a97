import type { Rule } from 'raycast-term/core';
import { LIGHTS } from './art/lights.ts';
import { MACHINES } from './art/machines.ts';
import { PROPS } from './art/props.ts';

const FIRE = '#ff9a40';

/** Lamps, props and the exit. They have data and art, and need no hooks. */
export const scenery: Rule = {
  id: 'builtin:scenery',
  kinds: {
    torch: { light: FIRE, lightRadius: 5, flicker: true },
    brazier: { light: FIRE, lightRadius: 6, flicker: true, solid: true },
    lamp: { light: '#ffe0a0', lightRadius: 6, solid: true },
    crystal: { light: '#50b0ff', lightRadius: 5, solid: true },
    mushroom: { light: '#40d080', lightRadius: 3 },
    light: { light: '#ffffff' },
    barrel: { solid: true },
    statue: { solid: true },
    table: { solid: true },
    tree: { solid: true },
    bush: { solid: true },
    well: { solid: true },
    flowers: {},
    bones: {},
    flag: {},
    sign: { solid: true, says: 'The paint has worn away.' },
    teleporter: { light: '#c060ff', lightRadius: 4 },
    spikes: {},
    exit: { exit: true, light: '#60ffb0', lightRadius: 4 },
  },
  sprites: { ...LIGHTS, ...PROPS, ...MACHINES },
};
