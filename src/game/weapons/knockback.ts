// Blows that push a body back, over a few ticks.

import { type Entity, type Game, isPlayer, math, type Point, type Rule } from 'raycast-term/core';

interface Push {
  readonly id: number;
  readonly angle: number;
  /** Cells still to go. */
  left: number;
}

/** The share of the remaining distance that is covered in each tick, and the most cells that this may be. */
const EASING = 0.22;
const FASTEST = 0.3;
/** Cells. */
const NEGLIGIBLE = 0.02;
/** A thing with more health than this is heavy, and goes less far in proportion. */
const LIGHT = 70;

export const knockback: Rule = {
  id: 'builtin:knockback',
  tick(game) {
    const pushes = game.memory<Push[]>(knockback.id) ?? [];
    for (let i = pushes.length - 1; i >= 0; i--) {
      const push = pushes[i];
      const cells = Math.min(push.left * EASING, FASTEST);
      push.left -= cells;
      if (push.left < NEGLIGIBLE) pushes.splice(i, 1);
      game.push(push.id, push.angle, cells);
    }
  },
};

/** Starts to slide a player or a thing along an angle. */
export function slide(game: Game, id: number, angle: number, cells: number): void {
  game.memory<Push[]>(knockback.id, []).push({ id, angle, left: cells });
}

/** Pushes a body away from where a blow came from. A thing that cannot walk stays where it is. */
export function knockBack(game: Game, body: Entity, from: Point, cells = 0): void {
  if (cells === 0 || (!isPlayer(body) && !body.traits.speed)) return;
  const weight = isPlayer(body) ? 1 : Math.max((body.traits.health ?? 0) / LIGHT, 1);
  slide(game, body.id, math.bearing(body.x - from.x, body.y - from.y), cells / weight);
}
