import { describe, expect, test } from 'vitest';
import { memoryStore } from '../../src/app/saves/store.ts';
import { DESTINATIONS, Home } from '../../src/app/session/home.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { loadMap } from '../../src/engine/maps/load.ts';
import { Playback } from '../../src/engine/recording/playback.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { recordInMemory } from '../../src/engine/recording/writer.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { builtBlocks } from '../../src/engine/sim/edits.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { remembers } from '../../src/engine/sim/vision.ts';
import { exploreMap } from '../../src/game/generate/explore.ts';
import { png } from '../support/maps.ts';
import { memorySession } from '../support/sessions.ts';

const corridor = (middle: string, header = '') =>
  `+++\nname = "Hall"\n${header}\n[legend]\nk = { thing = "red-key" }\n+++\n${'#'.repeat(middle.length)}\n${middle}\n${'#'.repeat(middle.length)}\n`;
const FILES = {
  '/long.txt': corridor(`#@.k${'.'.repeat(40)}#`),
  '/short.txt': corridor('#@..>#'),
  '/yard.txt': corridor('#@..#', 'build = true'),
};

/** One sitting of a player who keeps their things in `texts`. */
function sit(texts = new Map(), { files = FILES, store = memoryStore(texts), listeners = [], ...options } = {}) {
  const screen = memorySession(options);
  const { session, run } = screen;
  const home = new Home(session, { store, files: memoryFiles(files), listeners });
  const key = (name: string, phase) => session.input({ type: 'key', key: name, base: name, ctrl: false, phase });
  return {
    ...screen,
    home,
    texts,
    get game() {
      return session.view.game;
    },
    begin(map) {
      session.start(home.begin(typeof map === 'string' ? loadMap(map, {}, memoryFiles(files)) : map));
      return this;
    },
    resume() {
      session.start(home.resume(home.progress.saves.list()[0]));
      return this;
    },
    title() {
      session.start(home.title(loadMap('/long.txt', {}, memoryFiles(files))));
      return this;
    },
    hold(name: string, ticks: number) {
      key(name, 'press');
      run(ticks);
      key(name, 'release');
    },
    die() {
      hurt(session.view.game, session.view.player, 1000);
      run(61);
    },
    quit: () => session.end().then(() => home.progress.idle),
  };
}

const saves = (texts: Map<string, string>) => [...texts.keys()].filter((name) => name.startsWith('run-')).sort();

describe('a saved run', () => {
  test.each([
    ['the dungeon', () => loadMap('dungeon')],
    ['an arena with bots', () => loadMap('arena')],
    ['an open world', () => exploreMap(3)],
  ])('of %s goes on exactly as it was left', async (_, map) => {
    const first = sit().begin(map());
    first.hold('w', 100);
    first.press('n');
    first.hold('d', 20);
    first.run(300);
    const [hash, cells] = [hashGame(first.game), first.grid().planes];
    await first.quit();
    const second = sit(first.texts).resume();
    // The scenes alone, which open any panel that is due.
    second.session.tick(0);
    expect(hashGame(second.game)).toBe(hash);
    expect(Buffer.from(second.grid().planes.buffer).equals(Buffer.from(cells.buffer))).toBe(true);
  });

  test('outlives its map’s file, and keeps what was built before a restart', async () => {
    const first = sit().begin('/yard.txt');
    first.press('b');
    first.die();
    first.press('enter');
    await first.quit();
    expect(builtBlocks(sit(first.texts, { files: {} }).resume().game)).toEqual([{ x: 4, y: 1, z: 0, id: 0 }]);
  });

  describe('of a map with an image, which has changed since', () => {
    const hall = (middle) => corridor(middle).replace('[legend]', '[legend]\nW = { wall = "art/w.png" }');
    const image = png(64, 64, (x, y) => Math.imul(x + 64 * y, 0x9e3779b1 + x) >>> 8);
    const files = { '/game/a.txt': hall('#@......W'), '/game/art/w.png': image };
    const changed = { ...files, '/game/a.txt': hall('#..@W') };
    async function saved(mapRoom?) {
      const texts = new Map();
      const store = { ...memoryStore(texts), mapRoom };
      const first = sit(texts, { files, store }).begin('/game/a.txt');
      first.hold('w', 60);
      await first.quit();
      return { texts, again: (files) => sit(texts, { files, store }) };
    }

    test.each([undefined, 1000])('goes on, and is saved again, with room for %s bytes of it', async (room) => {
      const { texts, again } = await saved(room);
      expect(texts.get(saves(texts)[0]).includes('base64')).toBe(room === undefined);
      for (const x of [4.5, 7.5]) {
        const next = again(changed).resume();
        expect(next.session.view.player.x).toBeCloseTo(x);
        next.hold('w', 60);
        await next.quit();
        expect([...next.session.problems]).toEqual([]);
      }
    });

    test.each([
      [1000, { '/game/a.txt': '#@#' }, 'it needs art/w.png'],
      [10, changed, 'another version of the map'],
    ])('is kept and refused, if with room for %s bytes it lacks what has changed', async (room, now, why) => {
      const { texts, again } = await saved(room);
      const kept = new Map(texts);
      expect(() => again(now).resume()).toThrow(why);
      expect(texts).toEqual(kept);
      expect(again(files).resume().session.view.player.x).toBeCloseTo(4.5);
    });
  });

  test('is made every half minute, in place of the one before', async () => {
    const { run, home, texts } = sit().begin('/long.txt');
    const savedAfter = async (ticks: number) => {
      run(ticks);
      await home.progress.idle;
      return saves(texts).map((name) => home.progress.saves.summary(name).ticks);
    };
    expect([await savedAfter(1799), await savedAfter(2), await savedAfter(1800)]).toEqual([[], [1800], [3600]]);
  });

  test('is offered when its map is started afresh, and is left as it is', async () => {
    const first = sit().begin('/long.txt');
    first.hold('w', 120);
    await first.quit();
    const kept = new Map(first.texts);
    const idle = sit(first.texts).begin('/long.txt');
    idle.run(30);
    await idle.quit();
    expect(first.texts).toEqual(kept);

    const second = sit(first.texts).begin('/long.txt');
    expect(second.text().split('\n')[0]).toContain('Saved run here (0:02): press P to continue it.');
    second.hold('w', 20);
    expect(second.session.view.player.x).toBeCloseTo(2.5);
    second.press('p');
    second.click('Continue the saved run');
    expect(second.session.view.player.x).toBeCloseTo(7.5);
    await second.quit();
    expect(saves(first.texts)).toHaveLength(2);
  });

  test('that two games carry on from at once becomes two', async () => {
    const first = sit().begin('/long.txt');
    await first.quit();
    const both = [sit(first.texts).resume(), sit(first.texts).resume()];
    for (const [i, each] of both.entries()) each.hold('w', 20 * (i + 1));
    for (const each of both) await each.quit();
    const { progress } = sit(first.texts).home;
    const places = saves(first.texts).map((name) => progress.saves.read(name).snapshot.state.players[0].x.toFixed(1));
    expect(places.sort()).toEqual(['2.5', '3.5']);
  });

  test.each([
    ['cut short', (text) => text.slice(0, 900), 'damaged'],
    ['empty', () => '', 'damaged'],
    ['altered', (text) => text.replace('"health":100', '"health":900'), 'damaged'],
    ['of a later version', (text) => text.replace('"version":1', '"version":2'), 'later version'],
  ])('that is %s is reported and kept', async (_, spoil, why) => {
    const { texts, quit } = sit().begin('/long.txt');
    await quit();
    const [name] = saves(texts);
    texts.set(name, spoil(texts.get(name)));
    const kept = new Map(texts);
    const second = sit(texts).title();
    second.press('enter');
    expect(second.text()).toContain('That did not work');
    await second.quit();
    expect([...second.session.problems]).toEqual([expect.stringMatching(`${name}.*${why}`)]);
    expect(texts).toEqual(kept);
  });

  test('that cannot be written is one notice, and does not cost the one before', async () => {
    const { texts, quit } = sit().begin('/long.txt');
    await quit();
    const kept = new Map(texts);
    let tries = 0;
    const store = { ...memoryStore(texts), write: () => Promise.reject(new Error(`no room ${++tries}`)) };
    const second = sit(texts, { store }).resume();
    second.run(3700);
    await second.quit();
    expect([tries, [...second.session.problems], texts]).toEqual([3, ['Progress is not being saved. no room 1'], kept]);
  });

  test('is deleted only when the player has said so twice', async () => {
    const texts = new Map();
    for (const map of ['/long.txt', '/short.txt']) await sit(texts).begin(map).quit();
    const { click, press } = sit(texts).title();
    click('Saved runs');
    press('delete', 'enter');
    expect(saves(texts)).toHaveLength(2);
    press('delete', 'down', 'enter');
    expect(saves(texts)).toHaveLength(1);
  });
});

describe('after death', () => {
  async function fall() {
    const first = sit().begin('/long.txt');
    first.hold('w', 600);
    first.die();
    await first.quit();
    const second = sit(first.texts).resume();
    second.run();
    return second;
  }

  test('the last key taken is offered first, with the explored map kept', async () => {
    const player = await fall();
    expect(player.text()).toContain('> Back to the red key');
    player.press(' ');
    const { x, health, vision } = player.session.view.player;
    expect([Math.round(x), health, player.game.keys, remembers(vision, 40, 1)]).toEqual([3, 100, ['red'], true]);
    expect(player.text()).not.toContain('You died');
  });

  test('Esc opens the menu, and a second one comes back to the offer', async () => {
    const player = await fall();
    player.press('escape');
    expect(player.text()).toContain('Settings');
    player.press('escape');
    expect(player.session.running).toBe(true);
    expect(player.text()).toContain('> Back to the red key');
  });

  test('the level can be begun again, and the key is then no checkpoint', async () => {
    const player = await fall();
    player.click('Start the level again');
    const { x, vision } = player.session.view.player;
    expect([x, player.game.keys, remembers(vision, 40, 1)]).toEqual([1.5, [], true]);
    player.run(5);
    player.die();
    expect(player.text()).toContain('> Start the level again');
  });
});

test('the best time is kept and shown, and a finished run is not', async () => {
  const texts = new Map();
  for (const dawdle of [180, 60, 300]) {
    const player = sit(texts).begin('/short.txt');
    player.run(dawdle);
    player.hold('w', 70);
    if (dawdle === 60) expect(player.text()).toContain('A new best time! It was 0:03.');
    await player.quit();
  }
  const { click, text } = sit(texts).title();
  expect(text()).not.toContain('Continue');
  click('Records');
  expect(text()).toMatch(/Hall +0:01/);
});

test('a fish that is caught is counted', async () => {
  const pond = '+++\n[legend]\nr = { thing = "rod" }\n"~" = { floor = "water", fish = true }\n+++\n@r~~~~~~';
  const player = sit(undefined, { files: { ...FILES, '/pond.txt': pond } }).begin('/pond.txt');
  player.hold('w', 10);
  player.press('f');
  for (let n = 0; n < 2000 && !player.session.view.player.messages.some(({ text }) => /bite/.test(text)); n++)
    player.run();
  player.hold('f', 3);
  player.press('p');
  player.click('Records');
  expect(player.text()).toMatch(/> [A-Z][a-z ]+ +× 1/);
  expect(player.text()).toContain('Caught with the rod.');
});

test('damaged records are reported, and not written over', async () => {
  const player = sit(new Map([['records.json', '{"times"']])).begin('/short.txt');
  player.hold('w', 70);
  await player.quit();
  expect([player.texts.get('records.json'), player.session.problems.size]).toEqual(['{"times"', 1]);
});

test('a change of difficulty applies at once', () => {
  const { session, run } = sit().begin('/long.txt');
  session.choose({ difficulty: 'easy' });
  run();
  hurt(session.view.game, session.view.player, 20);
  expect(session.view.player.health).toBe(90);
});

test('sticky keys are mentioned once ever, and only where keys have no releases', async () => {
  const texts = new Map();
  const told = ['hold', 'press', 'press'].map((how) => {
    const player = sit(texts).begin('/long.txt');
    player.run(200);
    if (how === 'hold') player.hold('w', 1);
    else player.press('w');
    return player.text().includes('Sticky');
  });
  expect(told).toEqual([false, true, false]);
});

test('the title’s view is live, and leads to a game that Esc then leaves', () => {
  const { run, grid, click, press, session } = sit().title();
  const before = [...grid().fg];
  run(120);
  expect([...grid().fg]).not.toEqual(before);
  click('The town');
  expect(session.view.game.map.name).toBe(loadMap('town').name);
  press('escape');
  expect(session.running).toBe(false);
});

describe('a campaign', () => {
  const levels =
    '[[levels]]\nmap = "short.txt"\nbefore = ["Once.", "Twice."]\nafter = "Half done."\n[[levels]]\nmap = "short.txt"\n';
  const files = {
    ...FILES,
    '/tale.toml': `version = 1\ntitle = "Tale"\nafter = "${'Long ago. '.repeat(150)}The end."\n${levels}`,
  };
  /** Waits as a reader would, and turns the page. */
  function turn(player, text: string) {
    player.run(70);
    expect(player.text()).toContain(text);
    player.press(' ');
    player.run(3);
  }

  test('is told before and after its levels, holds the game still meanwhile, and is resumed at its level', async () => {
    const first = sit(undefined, { files }).begin('/tale.toml');
    first.press(' ', ' ');
    turn(first, 'Once.');
    expect(first.game.ticks).toBe(0);
    turn(first, 'Twice.');
    first.hold('w', 70);
    turn(first, 'Half done.');
    turn(first, 'Space goes on');
    await first.quit();

    const second = sit(first.texts, { files }).resume();
    second.hold('w', 70);
    turn(second, '(1 of 2)');
    turn(second, 'The end.');
    turn(second, '> Menu');
    expect(second.text()).toContain('Settings');
    await second.quit();
    expect(saves(first.texts)).toEqual([]);
  });

  test('lets Esc skip its text', () => {
    const player = sit(undefined, { files }).begin('/tale.toml');
    player.run();
    player.press('escape');
    player.run(5);
    expect([player.session.running, player.game.ticks]).toEqual([true, 6]);
  });
});

test('the deepest floor is kept, if it was reached from the top', async () => {
  const texts = new Map();
  for (const name of ['descent-7-9', 'descent']) {
    const player = sit(texts).begin(name);
    player.run();
    end(player.game, 'won');
    player.run(70);
    player.hold(' ', 3);
    await player.quit();
  }
  const { click, text, session } = sit(texts).title();
  click('The descent');
  click('Continue');
  expect(session.view.game.map.name).toMatch(/^Floor 2 /);
  session.top.commands.menu();
  click('Records');
  expect(text()).toMatch(/The descent +floor 2 [\s\S]*Today's descent +floor 2 /);
});

test('the title shows every destination at 80×24', () => {
  const text = sit().title().text();
  for (const { label } of DESTINATIONS) expect(text).toContain(`${label}  `);
});

test('a recording stays true through a checkpoint and a change of difficulty', () => {
  const { writer, text } = recordInMemory();
  const files = {
    '/lava.txt': `+++\n[legend]\nk = { thing = "red-key" }\nL = { floor = "lava", surface = "hurt" }\n+++\n@.k..LL#`,
  };
  const player = sit(undefined, { files, listeners: [writer] }).begin('/lava.txt');
  player.hold('w', 1500);
  player.click('Back to the red key');
  player.session.choose({ difficulty: 'hard' });
  player.hold('w', 90);
  const playback = new Playback(parseRecording(text())).seek(Infinity);
  expect([hashGame(playback.game), playback.summary.levels.length]).toEqual([hashGame(player.game), 3]);
});

test('a tally may have a name that every object has', async () => {
  const { progress } = sit().home;
  for (const name of ['smith', 'constructor', 'constructor']) progress.tally('Met', name);
  await progress.idle;
  expect(progress.records?.tallies).toEqual({ Met: { smith: 1, constructor: 2 } });
});
