import { expect, test } from 'vitest';
import { createGame, parseMap as parsePublicMap } from '../../src/api/core.ts';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { Keymap } from '../../src/engine/input/bindings.ts';
import { memorySession } from '../support/sessions.ts';

const saying = (text) => `+++
goal = "Jump with {key:jump}"
[[timers]]
after = 0.1
do = [{ say = "${text}" }]
+++
#####
#@..#
#####`;

test.each([
  ['Hit {key:use} twice.', 'Hit E twice.'],
  ['Then press Space.', 'Then press Space.'],
])('a map that says "%s" shows "%s" to a player whose use key is E', (written, shown) => {
  const { session, loop, run, text } = memorySession({ preset: 'shooter' });
  session.start(new PlayScene(session, new Room(loop, parseMap(saying(written))), {}));
  run(20);
  expect(text()).toContain(shown);
  expect(text()).toContain('Jump with Space');
});

test('the library gives plain text, with the default keys', () => {
  const game = createGame(parsePublicMap(saying('Hit {key:use} twice.'))).step({}, 20);
  expect(game.messages).toEqual(['Hit Space twice.']);
  expect(Object.values(game.hud).join()).toContain('Jump with J');
});

test('a placeholder may have any letter case, and is kept if it names no control', () => {
  const keymap = new Keymap('wasd', { jump: ['f'] });
  expect(keymap.fillKeys('{Key: JUMP} {key:attack} {key:fly}')).toBe('F (no key) {key:fly}');
});
