import { reachFor } from '../sim/aim.ts';
import { setSlide } from '../sim/calls/blocks.ts';
import { useDoor } from '../sim/calls/doors.ts';
import { findPlayer, simulationOf } from '../sim/game.ts';
import { moverAt } from '../sim/movers.ts';
import type { PlayerState } from '../sim/player.ts';
import type { Rule } from '../sim/rule.ts';

/** What the use key does to the lift underfoot, or else to a door or a secret wall in reach. */
export const movers: Rule = {
  id: 'builtin:movers',
  usable(api, player: PlayerState) {
    const game = simulationOf(api);
    const under = { x: Math.floor(player.x), y: Math.floor(player.y), z: Math.floor(player.z - 0.5) };
    const lift = moverAt(game.world, under.x, under.y, under.z);
    if (lift?.plan.type === 'lift')
      return { verb: lift.slide.delivered && lift.slide.offset === lift.slide.target ? 'ride' : '', block: under };
    return reachFor(game, player, (block) => {
      const mover = moverAt(game.world, block.x, block.y, block.z);
      if (!mover || mover.plan.type === 'lift') return undefined;
      // A secret wall shows no prompt.
      return { verb: mover.plan.type === 'door' && mover.slide.target === 0 ? 'open' : '', block };
    });
  },
  on(event, api) {
    if (event.type !== 'use' || !event.block) return;
    const game = simulationOf(api);
    const mover = moverAt(game.world, event.block.x, event.block.y, event.block.z);
    const player = findPlayer(game, event.player);
    if (mover?.plan.type === 'lift') setSlide(game, mover, { delivered: false });
    else if (mover && player) useDoor(game, player, mover);
  },
};
