import { describe, expect, it } from 'vitest';
import { parseMap } from '../../src/api/core.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { Keymap } from '../../src/engine/input/bindings.ts';
import { withToml } from '../support/maps.ts';
import { sit } from './run-support.ts';

const mapWith = (actions: string, rules = []) =>
  parseMap(
    withToml(
      `[legend]\nK = { wall = "lever", on-use = [${actions}] }\n"@" = { start = true, angle = 0 }`,
      '###',
      '#@K',
      '###',
    ),
    { rules },
  );

/** Types keys slowly enough that none counts as held. */
const type = (screen, ...keys) => {
  for (const key of keys) {
    screen.press(key);
    screen.run(40);
  }
};

describe('the question box', () => {
  const words = Array.from({ length: 70 }, (_, i) => `word${i}`);
  const choices = Array.from({ length: 12 }, (_, i) => `{ text = "Choice ${i + 1}.", do = { count = "c${i + 1}" } }`);
  const LONG = `{ ask = "${words.join(' ')}", choices = [${choices}] }`;

  it('shows all of a long text and every choice at 40x12, and pauses the game', () => {
    const screen = sit(new Map(), { columns: 40, rows: 12 }).begin(mapWith(LONG));
    type(screen, ' ');
    const { ticks } = screen.game;
    let seen = screen.text();
    for (let page = 0; page < 5 && screen.text().includes('more'); page++) {
      type(screen, 'enter');
      seen += screen.text();
    }
    expect(seen.match(/word\d+/g)).toEqual(words);
    for (let i = 1; i < 12; i++) {
      type(screen, 'down');
      expect(screen.text()).toMatch(new RegExp(`> ?${i + 1}\\. Choice ${i + 1}\\.`));
    }
    expect(screen.game.ticks).toBe(ticks);
    type(screen, 'enter');
    expect(screen.game.counters).toEqual({ c12: 1 });
  });

  it('takes a number or a click, and comes back after the menu and after a save', async () => {
    const first = sit().begin(mapWith(`{ ask = "Which?", choices = [${choices.slice(0, 3)}] }`));
    type(first, ' ', '2', ' ', 'escape');
    expect(first.text()).toContain('Paused');
    type(first, 'escape');
    expect(first.text()).toContain('Which?');
    await first.quit();
    const second = sit(first.texts).resume();
    second.run(2);
    second.click('Choice 3.');
    second.run(2);
    expect(second.game.counters).toEqual({ c2: 1, c3: 1 });
  });

  it('is a keypad for keys and clicks, which Esc leaves', () => {
    const screen = sit(new Map(), { columns: 32, rows: 10 }).begin(mapWith('{ keypad = "007" }, { count = "opened" }'));
    type(screen, ' ', '1', 'escape');
    expect(screen.text()).not.toContain('Keypad');
    type(screen, ' ', '0', '5', 'backspace');
    screen.click('[ 0 ]');
    expect(screen.text()).toContain('0 0 _');
    type(screen, '7');
    expect(screen.game.counters).toEqual({ opened: 1 });
  });
});

it('goes back to a checkpoint action with half health and two seconds of grace, after a save too', async () => {
  const first = sit().begin(mapWith('{ hurt = 90 }, { checkpoint = "the lever" }'), false);
  type(first, ' ');
  await first.quit();
  const screen = sit(first.texts).resume();
  screen.die();
  screen.run(60);
  screen.click('Back to the lever');
  const wound = () => {
    screen.game.api.hurt(screen.game.players[0].id, 10);
    return screen.game.players[0].health;
  };
  screen.run(110);
  expect(wound()).toBe(50);
  screen.run(12);
  expect(wound()).toBe(40);
});

describe("a rule's key", () => {
  const rule = {
    id: 'flares',
    keys: { dropFlare: 'l' },
    on: (event, game) => event.type === 'key' && game.addScore(1),
    draw: (game, _, ui) => ui.text(0, 5, `Second ${Math.floor(game.ticks / 60)}`),
  };

  it('acts once while held, shows in the help, and keeps a new key', async () => {
    const config = memoryStore(new Map());
    const screen = sit(new Map(), { config }).begin(mapWith('', [rule]));
    screen.press('l', 'l', 'l');
    expect(screen.game.score).toBe(1);
    type(screen, '?');
    expect(screen.text()).toMatch(/L +drop flare/);
    type(screen, 'escape', 'p');
    for (const label of ['Settings', 'Keys…', 'Drop flare']) screen.click(label);
    type(screen, 'f');
    expect(screen.text()).toMatch(/Drop flare +F/);
    await screen.quit();
    const next = sit(new Map(), { config }).begin(mapWith('', [rule]));
    type(next, 'l', 'f');
    expect([next.game.score, next.session.problems.size]).toEqual([1, 0]);
    // Attack gives way in this game alone.
    expect(
      [next.session.keymap, sit(new Map(), { config }).session.keymap].map((keymap) => keymap.keysOf('attack')),
    ).toEqual([['l'], ['f']]);
  });

  it("yields to a player's preset, and leaves no control without a key", () => {
    const vi = new Keymap('vi', {}, { torch: 'l' });
    expect([vi.keysOf('turn-right')[0], vi.keysOf('action:torch').length]).toEqual(['l', 1]);
    const usual = new Keymap('wasd', {}, { torch: 't' });
    expect([usual.keysOf('action:torch'), usual.keysOf('chat').length]).toEqual([['t'], 1]);
  });

  it('draws again when only a widget has changed', () => {
    const { session, run } = sit().begin(mapWith('', [rule]));
    const changesIn = (ticks) => {
      const before = session.revision;
      run(ticks);
      return session.revision - before;
    };
    run(70);
    expect([changesIn(30), changesIn(30)]).toEqual([0, 1]);
  });
});

it('counts an answer as progress, so that the run is saved', () => {
  const screen = sit().begin(mapWith('{ ask = "Well?", choices = [{ text = "Yes." }] }'), false);
  type(screen, ' ');
  expect(screen.home.playing.hasProgress).toBe(false);
  type(screen, 'enter');
  expect(screen.home.playing.hasProgress).toBe(true);
});
