import { expect, test } from 'vitest';
import { makeFrame } from '../../src/api/frame.ts';
import { parseMap } from '../../src/app/content.ts';
import { clip, widthOf, wrapText } from '../../src/engine/cells/glyphs.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { createGame } from '../../src/engine/game.ts';
import { Keymap } from '../../src/engine/input/bindings.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { step } from '../../src/engine/sim/step.ts';
import { blank, write } from '../../src/engine/ui/draw.ts';
import { closingPanel } from '../../src/engine/ui/panels.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { Emulator } from '../support/terminal.ts';

function frameOf(columns: number, ...texts: [number, string][]) {
  const picture = new Picture(cellGeometry(columns, 1));
  blank(picture);
  for (const [column, text] of texts) write(picture, column, 0, text);
  return makeFrame(picture, 'truecolor');
}

const chars = (frame) => frame.cells()[0].map(({ char }) => char);

test.each([
  ['Nguyễn', 6],
  ['Nguyễn'.normalize('NFD'), 6],
  ['5 €', 3],
  ['┌─·×↙●♥', 7],
  ['世界a', 5],
  ['한글'.normalize('NFD'), 4],
  ['ｱｲ', 2],
  ['น้ำ', 2],
  ['q̣̇x', 2],
  ['𝔘𠮷', 3],
])('%s takes %i columns, here and in a terminal', async (text, width) => {
  expect(widthOf(text)).toBe(width);
  const frame = frameOf(12, [0, `${text}|`]);
  expect(chars(frame).join('').trimEnd()).toBe(`${text.normalize()}|`);
  expect(chars(frame)[width]).toBe('|');
  expect(frame.text()).toMatch(new RegExp(`^[ -~]{${width}}\\| *\n$`));
  const { xterm } = new Emulator(() => {});
  await new Promise((done) => xterm.write(frame.ansi(), done));
  expect(xterm.buffer.active.getLine(0).getCell(width).getChars()).toBe('|');
});

test('half a wide character is never left, at an edge or under other text', () => {
  expect(chars(frameOf(4, [-1, '世界語']))).toEqual([' ', '界', '', ' ']);
  expect(chars(frameOf(4, [0, '世界'], [1, 'ab']))).toEqual([' ', 'a', 'b', ' ']);
  expect(clip('世界語', 5)).toBe('世界');
  expect(wrapText('世界語 ab', 5)).toEqual(['世界', '語 ab']);
  expect(wrapText('世界', 1).join('')).toBe('世界');
});

test('marks cannot pile up or stand alone, and joiners are left out', () => {
  expect(chars(frameOf(2, [0, `\u0301q${'\u0301'.repeat(500)}`]))).toEqual(['q\u0301\u0301\u0301', ' ']);
  expect(chars(frameOf(2, [0, '♥\ufe0f\u200dx']))).toEqual(['♥', 'x']);
});

test('a PNG shows a character that its font lacks as one box of the right width', () => {
  const { rgba, width } = frameOf(3, [0, '世Ж']).pixels(6);
  const row = (y) => Array.from({ length: width }, (_, x) => (rgba[4 * (y * width + x)] > 128 ? '#' : '.')).join('');
  expect([row(2), row(5)]).toEqual(['###########.#####.', '#.........#.#...#.']);
});

test.each([
  [['Ann', 'Bo', 'Cy', 'Di']],
  [['Ann', '山田太郎', 'Nguyễn'.normalize('NFD'), '𝔘𠮷 7']],
  [['Ann', '山'.repeat(12), 'Bartholomew (guest)', 'Di']],
])('the scores of %j stand in one column', (names) => {
  const game = createGame(parseMap('@.......\n........'), { mode: 'versus' });
  const [ann] = names.map((name) => addPlayer(game, name));
  for (let i = 0; i < 184 * 60; i++) step(game, new Map());
  const picture = new Screen().draw(new Picture(cellGeometry(80, 24)), game, ann, { minimap: 'off' }, game.ticks);
  const rows = makeFrame(picture, 'truecolor').cells();
  const columns = rows
    .slice(1)
    .map((row) => row.findLastIndex(({ char }) => char === '0'))
    .filter((column, row) => row > 5 && row < 18 && column >= 0);
  expect(columns).toEqual(names.map(() => columns[0]));
});

test('the closing panel keeps its width when its prompt comes, with a wide key in it', () => {
  const game = createGame(parseMap('@.'));
  const player = addPlayer(game, 'Ann');
  const prompt = () => closingPanel(game, player, new Keymap('wasd', { use: ['あ'] })).lines.at(-1);
  end(game, 'won');
  const before = prompt();
  for (let i = 0; i < 120; i++) step(game, new Map());
  expect([before.trim(), prompt()[0], widthOf(before)]).toEqual(['', 'あ', widthOf(prompt())]);
});

test('the names of players who stand close together are all shown whole', () => {
  const game = createGame(parseMap('+++\nangle = 0\n+++\n..........\n@.........\n..........'));
  const names = ['Ann', 'Bartholomew', 'Cy', 'Dinah'];
  const [ann] = names.map((name, i) =>
    addPlayer(game, name, { x: i ? 8 : 0.5, y: i ? 0.5 * i + 0.5 : 1.5, z: 0, angle: 0, pitch: 0 }),
  );
  const picture = new Screen().draw(new Picture(cellGeometry(80, 24)), game, ann, { minimap: 'off' }, game.ticks);
  for (const name of names.slice(1)) expect(makeFrame(picture, 'truecolor').text()).toContain(name);
});
