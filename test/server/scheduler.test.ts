import { expect, test } from 'vitest';
import { Scheduler } from '../../src/app/lobby/scheduler.ts';

/** Frames a second for players whose frames cost these milliseconds, and who each ask for one at every tick. */
function rates(costs: (number | ((frame: number) => number))[]) {
  const SECONDS = 20;
  let now = 0;
  let work: (() => void) | undefined;
  const scheduler = new Scheduler(
    () => now,
    (next) => {
      work = next;
    },
  );
  const players = costs.map((cost) => ({ cost, frames: 0 }));
  for (let tick = 0; now < SECONDS * 1000; ) {
    if (!work) now = Math.max(now, (tick * 1000) / 60);
    if (now >= (tick * 1000) / 60) {
      while (now >= (tick * 1000) / 60) tick++;
      for (const player of players) {
        scheduler.ask(player, () => {
          now += typeof player.cost === 'number' ? player.cost : player.cost(player.frames);
          player.frames++;
        });
      }
    }
    const next = work;
    work = undefined;
    next?.();
  }
  return players.map(({ frames }) => frames / SECONDS);
}

test('a cheap player gets every frame, and dear ones split the rest of the time', () => {
  const [cheap, ...dear] = rates([0.5, ...Array(8).fill(10)]);
  expect(cheap).toBeCloseTo(60, 0);
  for (const rate of dear) expect(rate).toBeCloseTo((1000 - 60 * 0.5) / 8 / 10, 0);
});

test('players who all cost too much get equal time', () => {
  const [first, second] = rates([10, 15]);
  expect((first * 10) / (second * 15)).toBeCloseTo(1, 1);
});

test('small windows in a crowd get equal turns, though some views cost more', () => {
  const crowd = rates([...Array(24).fill(0.5), ...Array(24).fill(1)]);
  for (const rate of crowd) expect(rate).toBeCloseTo(1000 / (24 * 0.5 + 24), 0);
});

test.each([1, 8])('%i players whose frames take three ticks leave another 50 a second, and are not starved', (n) => {
  const [cheap, ...dear] = rates([0.5, ...Array(n).fill(50)]);
  expect(cheap).toBeGreaterThan(50);
  expect(Math.min(...dear) * n).toBeGreaterThan(2);
});

test('a player alone is never held back', () => {
  expect(rates([50])[0]).toBeCloseTo(20, 0);
});

test('a cheap player is not held back because the machine stalls in some of their frames', () => {
  // The stalls alone lose two ticks in every 22.
  const [stalled] = rates([(frame) => (frame % 20 === 0 ? 50 : 0.5), 0.5, 50]);
  expect(stalled).toBeGreaterThan(50);
});
