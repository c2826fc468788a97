import { expect, test } from 'vitest';
import { Random } from '../../src/engine/world/random.ts';
import { effortFor, networkUtilization, STORE } from '../../src/hosts/server/ssh/compression.ts';
import { DEFAULT_TOLERANCE } from '../../src/hosts/terminal/output/encoder.ts';
import { LOCAL_RATE, MAX_TOLERANCE, Pacer, REMOTE_RATE } from '../../src/hosts/terminal/output/pacer.ts';

const TICK = 1000 / 60;
/** Bytes a millisecond in one Mbit/s. */
const MBIT = 125;
const COMPRESSION = 5;
const NORMAL_FRAME = 18_000;

interface Link {
  rate: number;
  roundTrip: number;
  /** Each answer is up to this much late. */
  jitter?: number;
  /** Whether the pacer is kept from seeing compressed sizes, as behind sshd. */
  hidden?: boolean;
  mute?: boolean;
  /** Every frame's size, in place of a walking player's. */
  size?: number;
}

/** A player who walks all the time, behind a link with an endless queue. Change `link` between runs. */
function simulate(link: Link, pacer = new Pacer(REMOTE_RATE)) {
  const random = new Random(1);
  const answers: number[] = [];
  let [now, freeAt, answeredAt] = [0, 0, 0];

  /** Returns when the answer comes. */
  function send(size: number) {
    const bytes = size / COMPRESSION;
    freeAt = Math.max(freeAt, now) + bytes / link.rate;
    answeredAt = Math.max(answeredAt, freeAt + link.roundTrip + random.next() * (link.jitter ?? 0));
    if (!link.mute) answers.push(answeredAt);
    pacer.send(now, size, link.hidden ? size : bytes);
    return answeredAt;
  }
  send(0);

  /** `lag` is the 95th percentile of the time from a key to its frame, beyond the round trip. */
  function run(time: number) {
    const lags: number[] = [];
    let keys: number[] = [];
    let [frames, bytes] = [0, 0];
    for (const end = now + time; now < end; now += TICK) {
      while (answers[0] <= now) pacer.acknowledge(answers.shift() as number);
      keys.push(now - TICK);
      const next = pacer.next(now, TICK / 2);
      if (next === 'probe') send(0);
      if (next !== 'frame') continue;
      const typical = NORMAL_FRAME * (DEFAULT_TOLERANCE / pacer.tolerance) ** 0.35;
      const size = link.size ?? typical * (0.8 + 0.4 * random.next());
      const shownAt = send(size);
      if (!link.size) pacer.fit(size, TICK);
      lags.push(...keys.map((at) => shownAt - at - link.roundTrip));
      keys = [];
      frames++;
      bytes += size / COMPRESSION;
    }
    const lag = lags.sort((a, b) => a - b)[Math.floor(0.95 * lags.length)];
    return { fps: (1000 * frames) / time, lag, bytes, use: bytes / time / link.rate };
  }
  /** Stops the link for a time, from now. */
  const stall = (time: number) => {
    freeAt = now + time;
  };
  return { link, pacer, run, stall, answers };
}

/** A simulation that has had time to learn its link. */
function settled(link: Link, pacer?: Pacer) {
  const simulation = simulate(link, pacer);
  simulation.run(5000);
  return simulation;
}

const LINKS = [
  { rate: 10 * MBIT, roundTrip: 20, fps: 50, lag: 50 },
  { rate: MBIT, roundTrip: 100, fps: 25, lag: 120 },
  { rate: 0.256 * MBIT, roundTrip: 200, fps: 10, lag: 300 },
];

test.each(LINKS.flatMap((link) => [false, true].map((hidden) => ({ ...link, hidden }))))(
  'at $rate bytes a ms and $roundTrip ms it keeps $fps frames a second within $lag ms (compression hidden: $hidden)',
  (link) => {
    const { run, pacer } = settled(link);
    const { fps, lag } = run(20_000);
    expect(fps).toBeGreaterThan(link.fps);
    expect(lag).toBeLessThan(link.lag);
    expect(Math.abs((pacer.roundTrip as number) - link.roundTrip)).toBeLessThan(5);
  },
);

test('it finds the rate of a link that it fills, and does not drift in ten minutes', () => {
  const { run, pacer } = settled({ rate: 0.5 * MBIT, roundTrip: 80 });
  const first = run(20_000);
  run(600_000);
  const last = run(20_000);
  expect(last.use).toBeGreaterThan(0.9);
  expect(last.lag).toBeLessThan(first.lag + 20);
  expect(pacer.capacity / (0.5 * MBIT * COMPRESSION)).toBeCloseTo(1, 1);
});

test('a long, fast link is filled: every tick has a frame, at the best tolerance', () => {
  const { run, pacer } = settled({ rate: 20 * MBIT, roundTrip: 300 });
  expect(run(5000).fps).toBeGreaterThan(59);
  expect(pacer.tolerance).toBe(DEFAULT_TOLERANCE);
});

test('the tolerance gives way before the frame rate does, and by degrees', () => {
  // Sixty ordinary frames a second need 1.73 Mbit/s.
  const results = [3, 1.55, 1, 0.5, 0.25, 0.1].map((megabits) => {
    const { run, pacer } = settled({ rate: megabits * MBIT, roundTrip: 40 });
    return { fps: run(10_000).fps, tolerance: pacer.tolerance };
  });
  expect(results[1].fps).toBeGreaterThan(55);
  for (let i = 1; i < results.length; i++) expect(results[i].tolerance).toBeGreaterThan(results[i - 1].tolerance);
  expect([results[0].tolerance, results[5].tolerance]).toEqual([DEFAULT_TOLERANCE, MAX_TOLERANCE]);
});

test.each([20, 100])('3 s after a fall from 10 to 1 Mbit/s and %i ms, it is within the slower bounds', (roundTrip) => {
  const { run, link, pacer } = settled({ rate: 10 * MBIT, roundTrip: 20 });
  Object.assign(link, { rate: MBIT, roundTrip });
  expect(run(3000).lag).toBeLessThan(300);
  const { fps, lag } = run(2000);
  expect(fps).toBeGreaterThan(25);
  expect(lag).toBeLessThan(120);
  link.rate = 10 * MBIT;
  run(2000);
  expect(pacer.tolerance).toBe(DEFAULT_TOLERANCE);
});

test('jitter is not taken for a slow link', () => {
  const { run, pacer } = settled({ rate: 20 * MBIT, roundTrip: 40, jitter: 30 });
  expect(run(10_000).fps).toBeGreaterThan(50);
  expect(pacer.tolerance).toBeLessThan(2 * DEFAULT_TOLERANCE);
});

test('a first answer that was held up does not leave a standing queue', () => {
  const { run, answers } = simulate({ rate: MBIT, roundTrip: 100 });
  answers[0] += 600;
  run(2500);
  expect(run(2000).lag).toBeLessThan(120);
});

test('small frames do not make a slow link look fast', () => {
  const { run, link } = settled({ ...LINKS[2] });
  link.size = 300;
  run(30_000);
  link.size = undefined;
  expect(run(2000).lag).toBeLessThan(300);
});

test('a busy server does not take the slow link of a resting player for one that needs no compression', () => {
  const efforts = LINKS.map((link) => effortFor(1, networkUtilization(settled({ ...link }).pacer, 0)));
  expect(efforts.map((effort) => effort === STORE)).toEqual([true, false, false]);
  expect(efforts[2]).toBe(4);
});

test('a local terminal that is slower than was assumed is soon followed', () => {
  const { run } = simulate({ rate: 80, roundTrip: 1, hidden: true }, new Pacer(LOCAL_RATE));
  run(2000);
  const { lag, use } = run(5000);
  expect(lag).toBeLessThan(120);
  expect(use).toBeGreaterThan(0.8);
});

test('a stalled link is sent a window and then a trickle, and is played on again soon after', () => {
  const { run, stall } = settled({ ...LINKS[1] });
  stall(20_000);
  expect(run(2500).bytes).toBeLessThan(2 * MBIT * 100);
  // Less than the link clears in a second and a half.
  expect(run(17_500).bytes).toBeLessThan(1500 * MBIT);
  run(6000);
  const { fps, lag } = run(5000);
  expect(fps).toBeGreaterThan(25);
  expect(lag).toBeLessThan(120);
});

test('a lost answer is got over', () => {
  const { run, answers } = settled({ ...LINKS[0] });
  expect(answers.shift()).toBeDefined();
  run(6000);
  const { fps, lag } = run(5000);
  expect(fps).toBeGreaterThan(50);
  expect(lag).toBeLessThan(50);
});

test('a terminal that never answers gets every frame locally, a modest rate remotely, and is not waited for', () => {
  const local = settled({ rate: 100 * MBIT, roundTrip: 0, mute: true, hidden: true }, new Pacer(LOCAL_RATE));
  expect(local.run(5000).fps).toBeGreaterThan(59);
  expect(local.pacer.replyDue(10_000)).toBe(false);
  const { fps, use } = settled({ rate: MBIT, roundTrip: 100, mute: true }).run(20_000);
  expect(fps).toBeGreaterThan(10);
  expect(use).toBeLessThan(0.6);
});
