import { describe, expect, test } from 'vitest';
import { settingsWith } from '../../src/app/session/settings.ts';
import { Controls } from '../../src/engine/input/controls.ts';
import { ATTACK, BREAK, type Intent, JUMP, PLACE, RUN, SWITCH, USE } from '../../src/engine/sim/intent.ts';
import { Decoder } from '../../src/hosts/terminal/input/decoder.ts';

const TICK = 1000 / 60;
type Timed = [time: number, bytes: string];
type Tick = Intent & { time: number };

/** Sends bytes at their times, and returns the intent of each tick. */
function run(
  script: Timed[],
  { releases = false, mouse = false, sticky = false, building = false, tools = false } = {},
): Tick[] {
  const controls = new Controls(settingsWith({ mouse, sticky }));
  controls.armed = true;
  controls.choosesTools = tools;
  controls.building = building;
  const queue = script.toSorted((a, b) => a[0] - b[0]);
  let now = 0;
  const decoder = new Decoder((event) => {
    if (event.type === 'key') controls.key(releases ? event : { ...event, phase: 'typed' }, now);
    else if (event.type === 'stick') controls.stick = event;
    else if (event.type === 'mouse') controls.point(event, 100, 30);
  });
  return Array.from({ length: 600 }, (_, n) => {
    const time = n * TICK + 5;
    for (; queue[0]?.[0] <= time; queue.shift()) {
      now = queue[0][0];
      decoder.push(Buffer.from(queue[0][1]));
    }
    return { ...controls.intent(time), time };
  });
}

/** What a terminal without releases sends for a key that is down from one time to another. */
function hold(bytes: string, from: number, to: number, delay = 500, interval = 33): Timed[] {
  const script: Timed[] = [[from, bytes]];
  for (let time = from + delay; time <= to; time += interval) script.push([time, bytes]);
  return script;
}

const during = (ticks: Tick[], from: number, to = Infinity) => ticks.filter(({ time }) => time >= from && time < to);
const sum = (ticks: Tick[], field: keyof Intent) => ticks.reduce((total, tick) => total + tick[field], 0);
/** At 3 cells a second. */
const cells = (ticks: Tick[]) => (sum(ticks, 'walk') / 100) * (3 / 60);
const degrees = (ticks: Tick[]) => sum(ticks, 'turn') / 100;
const values = (ticks: Tick[], field: keyof Intent) => [...new Set(ticks.map((tick) => tick[field]))];
const count = (ticks: Tick[], button: number) => ticks.filter(({ buttons }) => buttons & button).length;
const lastTime = (script: Timed[]) => script[script.length - 1][0];

describe('without releases', () => {
  test('each turn tap is about 10°, and is over in a sixth of a second', () => {
    expect(degrees(run([[0, 'd']]))).toBeCloseTo(10, 0);
    expect(degrees(during(run([[0, 'A']]), 0, 167))).toBeCloseTo(-10, 0);
    expect(degrees(run([0, 160, 320, 480].map((time) => [time, '\x1b[C'])))).toBeCloseTo(40, 0);
  });

  describe.each([
    [250, 30],
    [500, 33],
    [500, 84],
    [660, 40],
  ])('with a repeat delay of %i ms and an interval of %i', (delay, interval) => {
    const first = hold('w', 0, 1500, delay, interval);

    test('a hold never stalls, before or after the delay has been learnt', () => {
      const ticks = run([...first, ...hold('w', 3000, 4500, delay, interval)]);
      for (const start of [0, 3000]) {
        expect(Math.min(...values(during(ticks, start, start + 1450), 'walk'))).toBeGreaterThanOrEqual(15);
        expect(values(during(ticks, start + delay + interval, start + 1450), 'walk')).toEqual([100]);
      }
    });

    test('a tap eases out over the learnt delay, and covers at most 0.6 cell', () => {
      const tap = during(run([...first, [3000, 'w']]), 3000);
      const speeds = tap.map(({ walk }) => walk);
      expect(speeds).toEqual(speeds.toSorted((a, b) => b - a));
      expect(cells(tap)).toBeGreaterThan(0.5);
      expect(cells(tap)).toBeLessThanOrEqual(0.6);
      expect(cells(during(tap, 3000 + delay + 80))).toBe(0);
    });

    test('motion stops within 150 ms of the last repeat', () => {
      expect(cells(during(run(first), lastTime(first) + 150 - TICK))).toBe(0);
      expect(degrees(during(run(hold('d', 0, 1500, delay, interval)), lastTime(first) + 150 - TICK))).toBe(0);
    });

    test('turning keeps a walk going until the turn key falls silent', () => {
      const turn = hold('a', 1510, 3000, delay, interval);
      const ticks = run([...first, ...turn]);
      expect(values(during(ticks, 1000, lastTime(turn)), 'walk')).toEqual([100]);
      expect(degrees(ticks)).toBeLessThan(-100);
      expect(cells(during(ticks, lastTime(turn) + 150))).toBe(0);
    });
  });

  test('a hiccup of the link is not learnt as the repeat delay', () => {
    const stalled = hold('w', 0, 2000).filter(([time]) => time < 1000 || time > 1200);
    expect(values(during(run([...stalled, ...hold('w', 4000, 5000)]), 4000, 5000), 'walk')).not.toContain(0);
  });

  test('S cancels a walk that a turn keeps going', () => {
    const ticks = run([...hold('w', 0, 1000), [1010, 'd'], [1200, 's'], ...hold('d', 1300, 2500)]);
    expect(values(during(ticks, 1010, 1200), 'walk')).toEqual([100]);
    expect(values(during(ticks, 1200), 'walk')).toEqual([0]);
  });

  test('a step followed by a turn stays a step', () => {
    expect(
      cells(
        run([
          [0, 'w'],
          [100, 'd'],
        ]),
      ),
    ).toBeLessThanOrEqual(0.6);
    expect(cells(run([[0, 'w'], ...hold('d', 300, 2000)]))).toBeLessThanOrEqual(0.6);
  });

  test('W and D pressed together and held walk in a curve', () => {
    expect(values(during(run([[0, 'w'], ...hold('d', 60, 2000)]), 650, 1950), 'walk')).toEqual([100]);
  });

  describe.each(['f', ' ', 'j', '\t'])('tapping %j', (key) => {
    const taps = (from: number, gap: number, count: number) =>
      Array.from({ length: count }, (_, n): Timed => [from + n * gap, key]);

    test.each([150, 400, 800, 1200])('every %i ms keeps a walk going, which soon ends after the last tap', (gap) => {
      const script = taps(1010, gap, 6);
      const ticks = run([...hold('w', 0, 1000), ...script]);
      const tapping = during(ticks, 1000, lastTime(script));
      expect(values(tapping, 'walk')).not.toContain(0);
      expect(cells(tapping) / ((3 * 5 * gap) / 1000)).toBeGreaterThan(gap > 1000 ? 0.75 : 0.95);
      expect(cells(during(ticks, lastTime(script)))).toBeLessThan(gap > 500 ? 3.3 : 2.3);
      expect(cells(during(ticks, lastTime(script) + 1300))).toBe(0);
    });

    test('once carries a walk on for about two cells, and not at all if W was let go first', () => {
      expect(cells(during(run([...hold('w', 0, 1000), [1010, key]]), 1010))).toBeCloseTo(2.2, 1);
      expect(cells(during(run([...hold('w', 0, 1000), ...taps(1200, 300, 5)]), 1150))).toBe(0);
    });
  });

  test('after a W that had no time to repeat, taps of F add a few steps, unless the player walks in taps', () => {
    const blows = (count: number) => Array.from({ length: count }, (_, n): Timed => [600 + 750 * n, 'f']);
    expect(cells(run([[0, 'w'], ...blows(1)]))).toBeCloseTo(0.57, 1);
    expect(cells(run([[0, 'w'], ...blows(10)]))).toBeCloseTo(5 * 0.57, 1);
    expect(cells(run([[0, 'w'], [300, 'w'], ...blows(10)]))).toBeLessThan(2 * 0.57);
  });

  test('a turn does not bring back a walk that is only coasting', () => {
    expect(cells(during(run([...hold('w', 0, 1000), [1010, 'f'], ...hold('d', 1800, 4000)]), 1800))).toBeLessThan(0.35);
  });

  test('a jump just after setting off is a running jump', () => {
    expect(
      values(
        during(
          run([
            [0, 'w'],
            [300, 'j'],
          ]),
          300,
          850,
        ),
        'walk',
      ),
    ).toEqual([100]);
  });

  test('a sidestep goes on under a turn, but not under a walk', () => {
    expect(values(during(run([...hold('e', 0, 1000), ...hold('a', 1010, 2000)]), 600, 1950), 'strafe')).toEqual([100]);
    expect(values(during(run([...hold('e', 0, 1000), ...hold('w', 1010, 2000)]), 1150), 'strafe')).toEqual([0]);
  });

  test('a tap of a button lasts one tick', () => {
    const ticks = run([
      [0, ' '],
      [300, '\t'],
      [600, 'F'],
      [900, 'j'],
    ]);
    expect([USE, SWITCH, ATTACK, JUMP].map((button) => count(ticks, button))).toEqual([1, 1, 1, 1]);
  });

  test('holding B acts on each repeat, F on every tick, and Space no more once it repeats', () => {
    expect(count(run(hold('b', 0, 1000)), BREAK)).toBe(hold('b', 0, 1000).length);
    expect(values(during(run(hold('f', 0, 1000)), 550, 1000), 'buttons')).toEqual([ATTACK]);
    expect(count(during(run(hold(' ', 0, 1000)), 530), USE)).toBe(0);
  });
});

describe('with releases', () => {
  const down = (time: number, code: string, modifiers = 1): Timed => [time, `\x1b[${code};${modifiers}u`];
  const up = (time: number, code: string, modifiers = 1): Timed => [time, `\x1b[${code};${modifiers}:3u`];
  const play = (...script: Timed[]) => run(script, { releases: true });

  test('keys act for as long as they are down, several at once', () => {
    const ticks = play(down(0, '119'), down(500, '100'), down(500, '102'), up(1500, '100'), up(2000, '119'));
    expect(cells(ticks)).toBeCloseTo(6);
    expect(values(during(ticks, 700, 1500), 'turn')).toEqual([233]);
    expect(degrees(during(ticks, 1500))).toBe(0);
    expect(values(during(ticks, 500), 'buttons')).toEqual([ATTACK]);
  });

  test('a press and release between two ticks moves for one', () => {
    expect(sum(play(down(6, '119'), up(8, '119')), 'walk')).toBe(100);
  });

  test('two keys for one direction are no faster, and either keeps it going', () => {
    expect(cells(play(down(0, '119'), [0, '\x1b[A'], up(500, '119'), [1000, '\x1b[1;1:3A']))).toBeCloseTo(3);
  });

  test.each([
    ['Caps Lock', '119', 65, '119'],
    ['Shift let go first', '119:87', 2, '119'],
    ['a Russian layout', '1094::119', 1, '1094::119'],
    ['a French layout', '122::119', 1, '122::119'],
  ])('W works with %s', (_, pressed, modifiers, released) => {
    expect(cells(play(down(0, pressed, modifiers), up(1000, released)))).toBeCloseTo(3);
  });

  test('a plain character, which no release follows, is still only a tap', () => {
    expect(cells(play([0, 'w']))).toBeLessThanOrEqual(0.6);
  });

  test('a repeat jumps again but does not use again', () => {
    const ticks = play(down(0, '32'), down(0, '106'), [500, '\x1b[32;1:2u\x1b[106;1:2u']);
    expect([count(ticks, USE), count(ticks, JUMP)]).toEqual([1, 2]);
  });
});

describe('with the mouse', () => {
  const move = (time: number, column: number, row = 15): Timed => [time, `\x1b[<35;${column};${row}M`];
  const play = (...script: Timed[]) => run(script, { mouse: true });

  test('A and D strafe, and the arrows still turn', () => {
    const ticks = play([0, 'a'], [1000, '\x1b[C']);
    expect(sum(ticks, 'strafe')).toBeLessThan(0);
    expect(degrees(ticks)).toBeCloseTo(10, 0);
  });

  test('the view follows the pointer from wherever it first is', () => {
    const ticks = play(move(0, 30), move(100, 55, 12));
    expect(degrees(ticks)).toBeCloseTo(240 / 4, 1);
    expect(sum(ticks, 'look') / 100).toBeCloseTo(60 / 10, 1);
  });

  test('at a side the turn goes on, until the pointer comes back or for half a circle', () => {
    expect(values(during(play(move(0, 97), move(10, 99)), 500, 1000), 'turn')).toEqual([233]);
    expect(degrees(during(play(move(0, 97), move(10, 99), [2000, '\x1b[<0;99;15M']), 1400))).toBe(0);
    expect(degrees(during(play(move(0, 3), move(10, 1), move(500, 4)), 500))).toBe(0);
  });

  test('the left button attacks while it is down, and the right one uses', () => {
    const ticks = play([0, '\x1b[<0;50;15M'], [500, '\x1b[<0;50;15m'], [600, '\x1b[<2;50;15M\x1b[<2;50;15m']);
    expect([count(ticks, ATTACK), count(ticks, USE)]).toEqual([30, 1]);
  });
});

test('where there is building, the left button breaks and the right one places', () => {
  const click = (button: number) => run([[0, `\x1b[<${button};50;15M`]], { mouse: true, building: true });
  expect([values(click(0), 'buttons'), values(click(2), 'buttons')]).toEqual([
    [BREAK, 0],
    [PLACE, 0],
  ]);
});

describe('with sticky keys', () => {
  test('a walk goes on through turns and attacks, until the key for back', () => {
    const ticks = run([[0, 'w'], ...hold('d', 500, 1500), [2000, 'f'], [4000, 's']], { sticky: true });
    expect([values(during(ticks, 0, 4000), 'walk'), values(during(ticks, 4000), 'walk')]).toEqual([[100], [0]]);
  });

  test('an attack goes on until its key is pressed again, also after being held', () => {
    const ticks = run([...hold('f', 0, 1000), [1500, 'a'], [3000, 'f']], { sticky: true });
    expect([values(during(ticks, 600, 3000), 'buttons'), values(during(ticks, 3000), 'buttons')]).toEqual([
      [ATTACK],
      [0],
    ]);
  });
});

describe('running', () => {
  const runs = (script: Timed[], options = {}) =>
    values(
      run(script, options).filter(({ walk }) => walk > 0),
      'buttons',
    ).map((buttons) => buttons === RUN);

  test('is a capital letter where keys have no releases, and R switches it on', () => {
    expect([runs([[0, 'w']]), runs([[0, 'W']]), runs([[0, 'rw']]), runs([[0, 'rW']])]).toEqual([
      [false],
      [true],
      [true],
      [false],
    ]);
  });

  test('lasts while Shift is down in the kitty protocol', () => {
    const script: Timed[] = [
      [0, '\x1b[57441;2u\x1b[119:87;2u'],
      [500, '\x1b[57441;1:3u'],
    ];
    expect(runs(script, { releases: true })).toEqual([true, false]);
  });
});

test('a digit chooses a tool where there are several, and is otherwise an arrow of the keypad', () => {
  const [chosen, moved] = [true, false].map((tools) => run([[0, '2']], { tools }));
  expect([values(chosen, 'tool'), sum(chosen, 'walk')]).toEqual([[1, undefined], 0]);
  expect(sum(moved, 'walk')).toBeLessThan(0);
});
