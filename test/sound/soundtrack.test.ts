import { expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { Home } from '../../src/app/session/home.ts';
import { Soundtrack } from '../../src/app/session/soundtrack.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { withToml } from '../support/maps.ts';
import { memorySession } from '../support/sessions.ts';
import { amplitudeAt, channelsOf, peak, SECOND, silentWav } from './support.ts';

const SOUNDS = '[sounds]\ncalm = "room 0\\nflute: a4:40"\nwild = "room 0\\nflute: c5:40"';
const LEVEL = withToml(`angle = 0\nmusic = "calm"\n${SOUNDS}`, '####', '#@.#', '####');
const FILES = memoryFiles({
  'campaign.toml': 'music = "theme.notes"\nlevels = ["one.txt", "two.txt"]',
  'theme.notes': 'room 0\nflute: e5:40',
  'one.txt': LEVEL,
  'two.txt': LEVEL,
  'file.txt': withToml('music = "a.wav"', '####', '#@.#', '####'),
  'a.wav': silentWav(10),
});

/** A session whose sound is kept, and played by the session's own clock. */
function setUp(name = 'campaign.toml') {
  const { session, run, loop } = memorySession({ sound: true });
  const output = { written: [], until: 0, opened: 0 };
  const now = () => loop.clock.now() / 1000;
  const soundtrack = new Soundtrack(session, () => {
    output.opened++;
    return {
      queued: () => output.until - now(),
      write(samples) {
        output.until = Math.max(output.until, now()) + samples.length / 2 / SECOND;
        output.written.push(samples);
      },
      decode: () => Promise.reject(new Error('damaged')),
      close: () => output.opened--,
    };
  });
  const home = new Home(session, { stores: [memoryStore()], files: FILES, listeners: [soundtrack] });
  const map = loadMap(name, {}, FILES);
  const listen = (ticks: number) => {
    output.written = [];
    run(ticks);
    return channelsOf(output.written.flatMap((samples) => [...samples]));
  };
  /** The names of the pieces that are heard once any fade is over. */
  const playing = () => {
    run(100);
    const { left } = listen(6);
    const pieces = Object.entries({ calm: 440, wild: 523.25, theme: 659.26 });
    return pieces.flatMap(([piece, hertz]) => (amplitudeAt(left, hertz) > 0.01 ? piece : []));
  };
  return { session, home, map, soundtrack, output, now, run, listen, playing };
}

test('music follows the title, the level, an action, and a return to an earlier state', () => {
  const { session, home, map, playing } = setUp();
  session.start(home.title(map));
  expect(playing()).toEqual(['theme']);
  session.replace(home.begin(map));
  expect(playing()).toEqual(['calm']);
  const { room } = home.playing;
  const before = takeSnapshot(room.game);
  room.game.api.run([{ music: 'wild' }]);
  expect(playing()).toEqual(['wild']);
  const during = JSON.parse(JSON.stringify(takeSnapshot(room.game)));
  room.restore(before);
  expect(playing()).toEqual(['calm']);
  room.restore(during);
  expect(playing()).toEqual(['wild']);
  room.game.api.run([{ music: false }]);
  expect(playing()).toEqual([]);
});

test('a piece that two levels share goes on without a fade', () => {
  const [straight, changed] = [false, true].map((changes) => {
    const { session, home, map, run, listen } = setUp();
    session.start(home.begin(map));
    run(120);
    if (changes) home.playing.room.goTo(loadMap('two.txt', {}, FILES));
    return listen(20).left;
  });
  expect(peak(straight)).toBeGreaterThan(0.03);
  expect(peak(changed.map((value, i) => value - straight[i]))).toBe(0);
});

test('with music off there are still effects, from their side, and nothing is sent in between', () => {
  const { session, home, map, soundtrack, output, now, run, listen } = setUp();
  session.choose({ music: 0 });
  session.start(home.begin(map));
  expect(listen(30).left).toHaveLength(0);
  const { game } = home.playing.room;
  soundtrack.ticked(game, [], [{ type: 'sound', sound: 'note', note: 69, x: 1.5, y: 4.5, z: 0 }]);
  const { left, right } = listen(20);
  expect(amplitudeAt(right, 440)).toBeGreaterThan(Math.max(3 * amplitudeAt(left, 440), 0.05));
  expect(output.until - now()).toBeCloseTo(0.06, 2);
  run(180);
  expect(listen(30).left).toHaveLength(0);
});

test('more is queued after a gap, and the output is closed with the setting and with the session', async () => {
  const { session, home, map, output, now, run } = setUp();
  session.start(home.begin(map));
  run(10);
  output.until -= 0.2;
  run(2);
  expect(output.until - now()).toBeCloseTo(0.09, 2);
  const opened = [false, true].map((sound) => {
    session.choose({ sound });
    run();
    return output.opened;
  });
  await session.end();
  expect([...opened, output.opened]).toEqual([0, 1, 0]);
});

test('a file that cannot be decoded is one notice', async () => {
  const { session, home, map, run } = setUp('file.txt');
  session.start(home.begin(map));
  run(5);
  await expect.poll(() => [...session.problems]).toEqual(['The sound "a.wav" is left out: it could not be decoded.']);
});
