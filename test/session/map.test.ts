import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { memorySession } from '../support/sessions.ts';

// The room is 21×9, so the full map of an 80×24 screen fits it at two columns and one row for each cell.
const FLOOR = `#${'.'.repeat(19)}#`;
const ROOM = ['#'.repeat(21), FLOOR, FLOOR, FLOOR, '#.....@.......$.....#', FLOOR, FLOOR, FLOOR, '#'.repeat(21)];

function play({ canPause = true, grid = ROOM, ...options } = {}) {
  const made = memorySession(options);
  const room = new Room(made.loop, parseMap(`+++\nangle = 0\n+++\n${grid.join('\n')}`));
  const scene = new PlayScene(made.session, room, { canPause });
  made.session.start(scene);
  const find = (character) => {
    const lines = made.text().split('\n');
    const row = lines.findIndex((line) => line.includes(character));
    return { column: lines[row].indexOf(character), row };
  };
  return {
    ...made,
    scene,
    find,
    shown: () => (made.text().startsWith('┌') ? 'full' : made.text().includes('┌') ? 'pane' : 'off'),
    /** The treasure is 8 cells east of the player. */
    columnsPerCell: () => (find('$').column - find('→').column) / 8,
    mouse: (phase, column, row) => made.session.input({ type: 'mouse', phase, column, row, button: 0 }),
  };
}

test.each([
  ['lit', 'pane'],
  ['plan', 'pane'],
  ['off', 'off'],
])('with the minimap set to %s, M opens and closes the full map, and Esc closes it', (minimap, usual) => {
  const { press, run, shown, session } = play({ minimap });
  // Keys that come a tick apart would be taken for one that is held.
  const after = (key) => {
    press(key);
    run(20);
    return shown();
  };
  expect([shown(), ...['m', 'm', 'm', 'escape'].map(after)]).toEqual([usual, 'full', usual, 'full', usual]);
  expect(session.running).toBe(true);
});

test('it pauses a game of one’s own, and keys that are pressed meanwhile do nothing afterwards', () => {
  const { press, run, scene } = play();
  press('m');
  const { ticks } = scene.view.game;
  press('w', 'j');
  run(30);
  expect(scene.view.game.ticks).toBe(ticks);
  press('m');
  run(10);
  expect(scene.view.game.ticks).toBeGreaterThan(ticks);
  expect(scene.view.player).toMatchObject({ x: 6.5, z: 0 });
});

test('a shared game goes on under it, and the player can walk', () => {
  const { press, run, scene, shown } = play({ canPause: false });
  press('m', 'w');
  run(10);
  expect([shown(), scene.view.player.x > 6.5]).toEqual(['full', true]);
});

test('a wound shows over the map of a shared game', () => {
  const { press, run, text, scene } = play({ canPause: false, grid: ['####', '#@m#', '####'] });
  press('m');
  for (let tick = 0; tick < 600 && scene.view.player.health === 100; tick++) run(1);
  expect(text()).toMatch(/ouch!.*zoom/s);
});

test('keys zoom it, pan it and fit it again, and it cannot be panned out of sight', () => {
  const { press, text, find, columnsPerCell } = play();
  press('m');
  const [fitted, { column, row }] = [text(), find('→')];
  expect(columnsPerCell()).toBe(2);
  press('right', 'w');
  expect(find('→')).toEqual({ column: column - 8, row: row + 4 });
  press(...Array(40).fill('left'));
  // The west wall has stopped in the middle of the screen, and the player is 6.5 cells east of it.
  expect(Math.abs(find('→').column - (40 + 13))).toBeLessThanOrEqual(1);
  press('0');
  expect(text()).toBe(fitted);
  press('+');
  expect(columnsPerCell()).toBe(4);
  press('-', '-');
  expect(columnsPerCell()).toBe(1);
});

test('dragging moves the map with the pointer, and a click closes it', () => {
  const { press, find, mouse, shown } = play();
  press('m');
  const { column, row } = find('→');
  mouse('press', 30, 10);
  mouse('move', 33, 11);
  mouse('move', 36, 12);
  mouse('release', 36, 12);
  expect(find('→')).toEqual({ column: column + 6, row: row + 2 });
  mouse('press', 30, 10);
  mouse('release', 30, 10);
  expect(shown()).toBe('pane');
});

test('the wheel and a pinch zoom round the pointer, and lifting the fingers does not close the map', () => {
  const { press, find, mouse, session, columnsPerCell } = play();
  press('m');
  const treasure = find('$');
  const wheel = (steps) => session.input({ type: 'wheel', ...treasure, steps });
  wheel(1);
  expect(columnsPerCell()).toBe(4);
  // The map's corner is at a whole cell, which is 4 columns and 2 rows.
  expect(Math.abs(find('$').column - treasure.column)).toBeLessThanOrEqual(2);
  expect(Math.abs(find('$').row - treasure.row)).toBeLessThanOrEqual(1);
  mouse('press', 30, 10);
  wheel(-0.6);
  expect(columnsPerCell()).toBe(4);
  wheel(-0.6);
  mouse('release', 30, 10);
  expect(columnsPerCell()).toBe(2);
});
