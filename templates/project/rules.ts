import { type Game, math, type Rule, TICKS_PER_SECOND } from 'raycast-term';

const STREAK_TICKS = 2 * TICKS_PER_SECOND;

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

const ROD_TICKS = 5 * TICKS_PER_SECOND;

/** The tick at which each player's rod is ready again, by their id. */
const rods = (game: Game) => game.memory<Record<number, number>>('rods', {});

/** A key of the game's own, which tells how far the nearest treasure is, and a bar that fills until it works again. */
export const dowsing: Rule = {
  id: 'dowsing',
  keys: { dowse: 'r' },
  start: rods,
  on(event, game) {
    if (event.type !== 'key' || event.action !== 'dowse') return;
    const player = game.find(event.player);
    if (!player || game.ticks < (rods(game)[player.id] ?? 0)) return;
    rods(game)[player.id] = game.ticks + ROD_TICKS;
    const treasures = game.things.filter(({ kind }) => kind === 'treasure' || kind === 'gem');
    const nearest = Math.min(...treasures.map((thing) => math.distance(player, thing)));
    game.say(treasures.length > 0 ? `Paces to treasure: ${Math.round(nearest)}` : 'The rod is still.', player.id);
  },
  draw(game, player, ui) {
    const wait = Math.max((rods(game)[player.id] ?? 0) - game.ticks, 0);
    ui.bar(1, 0, 1 - wait / ROD_TICKS, { label: '{key:dowse} Rod', anchor: 'bottom-left' });
  },
};
