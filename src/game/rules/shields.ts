import { makeSound, tell } from '../../engine/sim/calls/messages.ts';
import { isPlayer, type Rule } from '../../engine/sim/game.ts';
import type { Thing } from '../../engine/sim/things.ts';
import { bearing, turnTo } from '../../engine/world/math.ts';
import { WIND_UP, wake } from './monsters.ts';

/** Degrees to either side of its facing that a shield covers. */
const COVERS = 70;

/** Whether a monster's guard is down at this tick. */
export const isOpen = ({ action, since }: Thing, ticks: number): boolean =>
  action === 'hurt' || (action === 'attack' && ticks >= since + WIND_UP);

/** A monster with `shield` turns players' blows and shots from the front, except after it strikes. */
export const shields: Rule = {
  id: 'shields',
  damage(game, target, amount, by) {
    if (isPlayer(target) || !target.kind.shield || !by || !isPlayer(by) || isOpen(target, game.ticks)) return amount;
    if (Math.abs(turnTo(target.angle, bearing(by.x - target.x, by.y - target.y))) > COVERS) return amount;
    wake(game, target);
    makeSound(game, 'clang', target);
    tell(game, by, 'Blocked! Step back as it swings, then strike.');
    return 0;
  },
};
