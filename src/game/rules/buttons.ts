// The two buttons that belong to no one rule.

import { findUsable } from '../../engine/sim/aim.ts';
import { emit, set } from '../../engine/sim/calls/change.ts';
import type { Rule } from '../../engine/sim/game.ts';
import { SWITCH, USE } from '../../engine/sim/intent.ts';
import { holdingsOf } from '../../engine/sim/player.ts';

export const using: Rule = {
  id: 'using',
  eachPlayer(game, player) {
    const usable = player.held & USE ? findUsable(game, player) : undefined;
    if (usable) emit(game, { type: 'use', player: player.id, thing: usable.thing, block: usable.block });
  },
};

/** One key serves for both: it goes through the blocks, and takes the next tool each time round. */
export const switching: Rule = {
  id: 'switching',
  eachPlayer(game, player) {
    if (!(player.held & SWITCH)) return;
    set(game, player, 'block', (player.block + 1) % (game.map.palette.length || 1));
    if (player.block === 0) set(game, player, 'tool', (player.tool + 1) % (holdingsOf(game, player).tools.length || 1));
  },
};
