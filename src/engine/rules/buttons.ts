// What the use and switch keys do.

import { findUsable } from '../sim/aim.ts';
import { emit, set } from '../sim/calls/change.ts';
import { simulationOf } from '../sim/game.ts';
import { SWITCH, USE } from '../sim/intent.ts';
import { holdingsOf, type PlayerState } from '../sim/player.ts';
import type { Rule } from '../sim/rule.ts';

export const using: Rule = {
  id: 'builtin:using',
  eachPlayer(api, player: PlayerState) {
    const game = simulationOf(api);
    const usable = player.held & USE ? findUsable(game, player) : undefined;
    if (usable) emit(game, { type: 'use', player: player.id, thing: usable.thing, block: usable.block });
  },
};

/** One key serves for both: it goes through the blocks, and takes the next tool each time round. */
export const switching: Rule = {
  id: 'builtin:switching',
  eachPlayer(api, player: PlayerState) {
    const game = simulationOf(api);
    if (!(player.held & SWITCH)) return;
    set(game, player, 'block', (player.block + 1) % (game.map.palette.length || 1));
    if (player.block === 0) set(game, player, 'tool', (player.tool + 1) % (holdingsOf(game, player).tools.length || 1));
  },
};
