import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { StoryScene } from '../../src/app/scenes/story.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { memorySession } from '../support/sessions.ts';
import { corridor, FILES, sit } from './run-support.ts';

const send = ({ session }, key: string, phase: string) =>
  session.input({ type: 'key', key, base: key, ctrl: false, phase });

/** Holds a key as a keyboard does, with a pause of half a second and then 30 repeats a second. `each` gets the tick. */
function holdWithRepeats(player, key: string, releases: boolean, ticks: number, each = (_: number) => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    if (tick === 0) send(player, key, releases ? 'press' : 'typed');
    else if (tick >= 30 && tick % 2 === 0) send(player, key, releases ? 'repeat' : 'typed');
    player.run();
    each(tick);
  }
  if (releases) send(player, key, 'release');
}

describe.each([true, false])('a held key, with releases %s,', (releases) => {
  test.each([5, 40, -20, -50])('does not move the death menu if one dies %i ticks after it went down', (deathAt) => {
    const player = sit().begin('/long.txt');
    player.hold('w', 100);
    const die = () => hurt(player.game, player.session.view.player, 1000);
    if (deathAt < 0) {
      die();
      player.run(-deathAt);
    }
    const chosen = new Set();
    holdWithRepeats(player, 's', releases, 130, (tick) => {
      if (tick === deathAt) die();
      if (tick > 105 && tick < 114) chosen.add(/> (\w+)/.exec(player.text())?.[1]);
    });
    expect([...chosen]).toEqual(['Back']);
    player.run(20);
    holdWithRepeats(player, 's', releases, 10);
    expect(player.text()).toContain('> Restart level');
  });

  test('chooses only in the menu in which it was pressed', () => {
    const player = sit().title();
    holdWithRepeats(player, 'enter', releases, 100);
    player.run(20);
    expect(player.text()).toContain('How hard');
  });

  test('of Esc closes one menu and never quits', () => {
    const player = sit().begin('/long.txt');
    player.press('p');
    holdWithRepeats(player, 'escape', releases, 200);
    expect([player.session.running, player.session.top]).toEqual([true, player.home.playing]);
  });

  test('repeats in the menu in which it was pressed', () => {
    const player = sit().begin('/long.txt');
    player.press('p');
    holdWithRepeats(player, 'down', releases, 33);
    // The press and two repeats pass Restart level and the campaign.
    expect(player.text()).toContain('> The descent');
  });
});

test('a second tap of the key that opened a menu acts in it', () => {
  const player = sit().title();
  player.press('enter');
  player.run(20);
  player.press('enter');
  player.run(8);
  expect(player.home.playing.room.map.campaign.level).toBe(1);
});

describe('the pause menu', () => {
  test('restarts the level', () => {
    const player = sit().begin('/long.txt');
    player.hold('w', 100);
    player.press('p');
    player.click('Restart level');
    player.click('> Restart');
    expect([player.session.view.player.x, player.game.keys]).toEqual([1.5, []]);
    expect(player.session.top).toBe(player.home.playing);
  });

  test('has the messages that have left the screen', () => {
    const player = sit(undefined, { files: { '/a.txt': corridor('#@.k..#', 'goal = "Go on"') } }).begin('/a.txt');
    player.hold('w', 600);
    expect(player.text()).not.toContain('red key');
    player.press('p');
    player.click('Messages');
    expect(player.text()).toMatch(/ {2}Goal: Go on.*> [^\n]*red key/s);
  });

  test.each(['/long.txt', '/short.txt'])('says neither Paused nor Continue once %s is lost or won', (map) => {
    const player = sit().begin(map);
    player.hold('w', 200);
    if (player.game.outcome === 'playing') player.die();
    player.press('p');
    expect(player.text()).toContain('Settings');
    expect(player.text()).not.toMatch(/Paused|Continue/);
  });
});

describe('the first start', () => {
  function start(texts, presenter = {}) {
    const player = sit(undefined, { config: memoryStore(texts) });
    Object.assign(player.session.presenter, presenter);
    return player.title();
  }

  test('offers the finest picture, sound and controls, and saves the choices', () => {
    const texts = new Map();
    const player = start(texts, { finestDetail: () => 'pixels', lacksKeyReleases: true });
    expect(player.text()).toMatch(/half blocks.*can draw pixels/s);
    player.press('right', 'down', 'right', 'down', 'right');
    expect(player.text()).toMatch(/pixels.*sticky keys/s);
    player.click('Done');
    expect(start(texts).session.settings).toMatchObject({ detail: 'best', sound: true, sticky: true, mouse: false });
  });

  test('can be skipped, which keeps half blocks, and is shown only once', () => {
    const texts = new Map();
    const player = start(texts);
    expect(player.text()).toContain('Welcome');
    expect(player.text()).not.toContain('Controls');
    player.press('escape', 'escape');
    expect([player.session.running, player.session.settings.detail]).toEqual([true, 'half']);
    expect(start(texts).text()).toContain('The campaign');
  });
});

describe('a game of several levels', () => {
  const level = (name: string, header: string) => corridor('#@..>#', header).replace('Hall', name);
  const files = {
    ...FILES,
    '/one.txt': level('One', 'next = "two.txt"\npar = "1:05"'),
    '/two.txt': level('Two', 'par = 10'),
    '/end.txt': '+++\nlegend.e = { on-enter = [{ end = "won", text = "The lich falls." }] }\n+++\n@.e.',
    '/tale.toml': 'version = 1\ntitle = "Tale"\nafter = "Dawn comes."\nlevels = ["one.txt", "end.txt"]\n',
  };
  const win = (player) => player.hold('w', 150);
  function next(player) {
    player.press(' ');
    player.run(50);
  }

  test.each(['0', '2.5', '"2:75"', '"soon"', 'true'])('refuses par = %s', (par) => {
    expect(() => parseMap(level('One', `par = ${par}`))).toThrow(/par.*"2:30"/);
  });

  test('asks for its difficulty if it is a campaign, unless a flag has given it', () => {
    const player = sit(undefined, { files }).open('/tale.toml');
    expect(player.text()).toContain('> Normal');
    player.click('Hard');
    expect(player.game.difficulty).toBe('hard');
    expect(sit(undefined, { files, difficulty: 'easy' }).open('/tale.toml').home.playing).toBeDefined();
  });

  test('ends with totals that outlast a save, and plays again from the first level', async () => {
    const first = sit(undefined, { files }).begin('/one.txt');
    first.run(120);
    win(first);
    expect(first.text()).toMatch(/Par +1:05/);
    next(first);
    await first.quit();
    const second = sit(first.texts, { files }).resume();
    win(second);
    expect(second.text()).toMatch(/One +0:02 +1:05.*Two +0:01 +0:10.*Total +0:03 +1:15.*1:12 under par/s);
    second.click('Play again');
    expect([second.game.map.name, second.game.outcome]).toEqual(['One', 'playing']);
    win(second);
    next(second);
    win(second);
    expect(second.text().match(/One +0/g)).toHaveLength(1);
  });

  test('shows the last level’s ending, then the campaign’s closing page, then the totals', () => {
    const player = sit(undefined, { files }).begin('/tale.toml');
    win(player);
    next(player);
    win(player);
    const pages = [0, 1].map(() => {
      const page = player.text().match(/The lich falls|Dawn comes|Total/g);
      next(player);
      return page;
    });
    expect(pages).toEqual([['The lich falls'], ['Dawn comes']]);
    expect(player.text()).toMatch(/Tale: the end.*Total.*> Play again/s);
  });
});

test('inverted looking turns the view the other way', () => {
  const [usual, inverted] = [false, true].map((invertLook) => {
    const player = sit(undefined, { invertLook }).begin('/long.txt');
    player.hold('pageup', 10);
    return player.session.view.player.pitch;
  });
  expect(usual).toBeGreaterThan(0);
  expect(inverted).toBe(-usual);
});

test('the help of a small window has pages', () => {
  const player = sit(undefined, { columns: 40, rows: 12 }).begin('/long.txt');
  player.press('?');
  expect(player.text()).toMatch(/1 of 2.*walk/s);
  player.press('x');
  expect(player.text()).toMatch(/2 of 2.*quit/s);
  player.press('y');
  expect(player.session.top).toBe(player.home.playing);
});

test('a story that is one line too long for the window has two pages of like length', () => {
  const { session, text, run, press } = memorySession({ columns: 40, rows: 12 });
  const lines = Array.from({ length: 8 }, (_, n) => `Line ${n + 1}`);
  session.start(new StoryScene(session, 'Tale', [lines.join('\n')]));
  expect(text().match(/Line \d/g)).toEqual(lines.slice(0, 4));
  run(30);
  press(' ');
  expect(text().match(/Line \d/g)).toEqual(lines.slice(4));
});
