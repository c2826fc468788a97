import type { Rule } from 'raycast-term';

/** Sixty are a second. */
const STREAK_TICKS = 120;

/** Anything picked up soon after the last thing earns a bonus, which grows while the streak lasts. */
export const streak: Rule = {
  id: 'streak',
  on(event, game) {
    if (event.type !== 'take') return;
    // What a rule keeps here is saved with the game.
    const run = game.memory('streak', { length: 0, until: 0 });
    run.length = game.ticks < run.until ? run.length + 1 : 0;
    run.until = game.ticks + STREAK_TICKS;
    if (run.length === 0) return;
    game.addScore(50 * run.length);
    game.say(`A streak! +${50 * run.length}`);
  },
};
