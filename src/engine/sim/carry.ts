// What players take from one level to the next.

import { memoriesToCarry } from './calls/memory.ts';
import type { Simulation } from './game.ts';
import type { PlayerState } from './player.ts';
import type { Carried } from './state.ts';

/** The `carried` setting of the game that follows this one. Another try at this one keeps `game.carried`. */
export function carryOver(game: Simulation): Carried {
  const carry = game.map.kit?.carry ?? [];
  return {
    ...(carry.includes('tools') && { tools: [...game.tools], ownTools: { ...game.ownTools } }),
    ...(carry.includes('keys') && { keys: [...game.keys] }),
    ...(carry.includes('score') && { score: game.score }),
    ...(carry.includes('counters') && { counters: { ...game.counters } }),
    ...((carry.includes('ammo') || carry.includes('armor')) && {
      supplies: game.players.map(({ name, ammo, armor }) => ({
        name,
        ammo: carry.includes('ammo') ? ammo : {},
        armor: carry.includes('armor') ? armor : 0,
      })),
    }),
    ...(game.carriedMemories && { memories: memoriesToCarry(game) }),
  };
}

/** A player's `carriedHealth` in the game that follows this one. */
export const healthToCarry = ({ map }: Simulation, { health }: PlayerState): number =>
  map.kit?.carry?.includes('health') ? health : 0;

/** The map that a won game leads to, as its author wrote it. */
export const nextName = (game: Simulation): string | undefined => game.ending.next ?? game.map.next;
