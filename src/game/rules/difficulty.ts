import { isPlayer, type Rule } from '../../engine/sim/game.ts';

/** What wounds are multiplied by. */
const WOUNDS = { easy: { players: 0.5, monsters: 1.25 }, hard: { players: 1.5, monsters: 0.8 } };

export const difficulty: Rule = {
  id: 'difficulty',
  damage: (game, target, amount) =>
    game.difficulty === 'normal'
      ? amount
      : Math.ceil(amount * WOUNDS[game.difficulty][isPlayer(target) ? 'players' : 'monsters']),
};
