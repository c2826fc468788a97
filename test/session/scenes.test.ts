import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { memorySession } from '../support/sessions.ts';

const corridor = (middle: string) => `${'#'.repeat(middle.length)}\n${middle}\n${'#'.repeat(middle.length)}\n`;

function play(grid = corridor('#@..........#'), options = {}) {
  const screen = memorySession(options);
  const room = new Room(screen.loop, parseMap(grid));
  const scene = new PlayScene(screen.session, room, { canPause: true, ...options });
  screen.session.start(scene);
  return { ...screen, room, scene };
}

describe('the help', () => {
  const help = (options) => {
    const { press, text } = play(undefined, options);
    press('?');
    return text();
  };

  test('says what A and D do with and without the mouse', () => {
    expect(help({})).toMatch(/A D ← → +turn/);
    expect(help({ mouse: true })).toMatch(/A D Q E +step sideways/);
  });

  test('gives each key a line of its own in a narrow window', () => {
    const text = help({ columns: 40, rows: 20 });
    for (const row of [/│ W S ↑ ↓ +walk +│/, /│ Esc +quit +│/]) expect(text).toMatch(row);
  });

  test.each([
    [32, 10],
    [33, 60],
    [300, 10],
  ])('leaves the status line alone at %i×%i', (columns, rows) => {
    const status = (text: string) => text.split('\n')[rows - 1];
    expect(status(help({ columns, rows }))).toBe(status(play(undefined, { columns, rows }).text()));
  });
});

test.each([
  ['azerty', {}, 'z', 'ZS walk  QD turn', 'Z S ↑ ↓'],
  ['dvorak', {}, ',', ',O walk  AE turn', ', O ↑ ↓'],
  ['vi', {}, 'k', 'KJ walk  HL turn', 'K J ↑ ↓'],
  ['shooter', {}, 'w', 'WS walk  ←→ turn', 'W S ↑ ↓'],
  ['wasd', { forward: ['é'] }, 'é', 'ÉS walk  AD turn', 'É S ↓'],
])('with the keys of %s and %o, the controls, the status line and the help agree', (preset, keys, key, hint, row) => {
  const { scene, press, run, text } = play(undefined, { preset, keys });
  press(key);
  run(60);
  expect(scene.view.player.x).toBeCloseTo(1.5 + 0.57, 1);
  expect(text()).toContain(hint);
  press('?');
  expect(text()).toMatch(new RegExp(`${row} +walk`));
});

test.each([
  [{}, 'WS walk  AD turn  Space use  F attack  M map  P menu  ? help'],
  [{ mouse: true }, 'WS walk  AD step  Space use  F attack  M map  P menu  ? help'],
])('at 80×24 with %o, the status line of a fight names the keys that a new player needs', (options, hints) => {
  expect(play(corridor('#@.........#m#'), { columns: 80, rows: 24, ...options }).text()).toContain(hints);
});

test('a goal brings a compass, which turns with the player', () => {
  const top = (settings) =>
    play(`+++\n${settings}\n+++\n${corridor('#@..#')}`)
      .text()
      .split('\n')[0];
  expect(top('angle = 180')).not.toContain('[');
  expect(top('goal = "Go west"\nangle = 180')).toContain('S·····[W]·····N');
  expect(top('goal = "Go west"\nangle = 300')).toContain('····N·[·]···E··');
});

test('speech is just below the middle of a large window', () => {
  const legend = '+++\nlegend.f = { thing = "farmer", says = "Good day." }\n+++\n';
  const { press, run, text } = play(legend + corridor('#@f#'), { columns: 160, rows: 48 });
  press(' ');
  run(5);
  expect(text().split('\n')[27]).toContain('Good day.');
});

test.each([['?'], ['p'], ['m']])('Esc closes what %s opens, and quits only from plain play, a second later', (key) => {
  const { session, press, run, text } = play();
  const plain = text();
  press(key);
  expect(text()).not.toBe(plain);
  press('escape');
  expect([text(), session.running]).toEqual([plain, true]);
  run(50);
  press('escape');
  run(10);
  expect(session.running).toBe(true);
  press('escape');
  expect(session.running).toBe(false);
});

test('a prompt shows only while its key would reach the game', () => {
  const { press, run, text } = play(corridor('#@D.#'), { rows: 60 });
  run(10);
  expect(text()).toContain('Space: open');
  press('p');
  expect(text()).not.toContain('Space: open');
});

test('the closing screen comes with the end of a game, and goes with the next one', () => {
  const { press, run, text, room, session, scene } = play(corridor('#@>#'));
  press('w');
  run(120);
  expect(text()).toContain('Space plays again, Esc quits.');
  press(' ');
  run(2);
  expect([room.game.outcome, session.top]).toEqual(['playing', scene]);
});

test('a scene can come before any game, gets text as it was typed, and can start one', () => {
  const { session, loop, run } = memorySession();
  const room = new Room(loop, parseMap(corridor('#@..#')));
  const typed = [];
  session.start({ draw() {}, input: (event) => typed.push(event.text) });
  for (const text of 'Éa') session.input({ type: 'key', key: text.toLowerCase(), base: '', text, phase: 'typed' });
  run(5);
  expect([typed.join(''), room.game.ticks]).toEqual(['Éa', 0]);
  session.replace(new PlayScene(session, room));
  run(5);
  expect(room.game.ticks).toBe(5);
});

test('a notice is shown for a while, and is no part of the game', () => {
  const { room, scene, run, text } = play();
  const { revision } = room.game;
  room.notify('Saved it');
  expect([text().slice(1, 9), scene.view.player.messages, room.game.revision]).toEqual(['Saved it', [], revision]);
  run(200);
  expect(text()).not.toContain('Saved');
});

test('a session knows when it need not be drawn again', () => {
  const { session, press, run } = play();
  run(10);
  const { revision } = session;
  run(60);
  expect(session.revision).toBe(revision);
  press('d');
  expect(session.revision).not.toBe(revision);
});

test('a message that names a key names the player’s own', () => {
  const { press, run, text } = play(`+++\n[legend]\nr = { thing = "rod" }\n+++\n${corridor('#@r..#')}`, {
    preset: 'dvorak',
  });
  press(',');
  run(40);
  expect(text()).toContain('U uses it.');
});
