import { describe, expect, it } from 'vitest';
import { createGame, parseMap, renderFrame, replay } from '../../src/api/core.ts';
import { loadMap } from '../../src/app/content.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { simulationOf } from '../../src/engine/sim/game.ts';
import { widgetsOf } from '../../src/engine/ui/widgets.ts';

const MAP = parseMap('#######\n#@....#\n#######');
const gameWith = (rule, options = {}) => createGame(MAP, { rules: [{ id: 'test', ...rule }], ...options });
const frameOf = (game) => renderFrame(game, { columns: 40, rows: 12, minimap: 'off' });
const linesOf = (game) => frameOf(game).text().split('\n', 12);
const drawn = (draw) => linesOf(gameWith({ draw: (_game, _player, ui) => draw(ui) }));

describe('widgets', () => {
  it.each([
    ['top-left', 2, 1],
    ['top', 20, 1],
    ['top-right', 34, 1],
    ['center', 20, 7],
    ['bottom-left', 2, 9],
    ['bottom-right', 34, 9],
  ])('count from %s', (anchor, column, row) => {
    expect(drawn((ui) => ui.text(2, 1, 'FUEL', { anchor }))[row].indexOf('FUEL')).toBe(column);
  });

  it('keep clear of the minimap', () => {
    const draw = (_game, _player, ui) => ui.bar(0, 1, 1, { anchor: 'top', label: 'Boss', width: 30 });
    const [, line] = renderFrame(gameWith({ draw }), { columns: 40, rows: 12 }).text().split('\n');
    expect(line).toMatch(/^Boss #+\|.*\|$/);
  });

  it('fill a bar by its share, and shrink it to fit', () => {
    const lines = drawn((ui) => {
      for (const [row, share] of [0.3, 0.001, 0 / 0, 7].entries()) ui.bar(0, row, share, { label: 'A' });
      ui.bar(0, 4, 0.5, { width: 100 });
    });
    expect(lines.slice(0, 4).map((line) => line.slice(0, 12))).toEqual([
      'A ###.......',
      'A #.........',
      'A ..........',
      'A ##########',
    ]);
    expect(lines[4]).toBe('#'.repeat(20) + '.'.repeat(20));
  });

  it('add to the status line, or take its place', () => {
    expect(drawn((ui) => ui.status('Air', { bar: 0.5 }))[11]).toMatch(/^ Air #{5}\.{5} .*\? help/);
    const three = drawn((ui) => ['Air 5', 'Fuel 7', 'Cells 30'].map((text) => ui.status(text, { bar: 1 })));
    expect(three[11]).toMatch(/^ Air 5 {2}Fuel 7 {2}Cells 30 .*\? help/);
    const own = drawn((ui) => [ui.hideStatus(), ui.text(0, 0, 'MINE', { anchor: 'bottom-left' })]);
    expect(own[11]).toMatch(/^MINE(?!.*help)/);
  });

  it('draw a sprite within its square, in ASCII too', () => {
    const game = gameWith({ draw: (_game, _player, ui) => ui.sprite(2, 1, 'potion') });
    const [before, after] = [createGame(MAP), game].map((each) => frameOf(each).cells());
    const changed = after.flatMap((cells, row) =>
      cells.flatMap((cell, column) => (cell.bg === before[row][column].bg ? [] : { column, row })),
    );
    expect(changed.length).toBeGreaterThan(3);
    expect(changed.filter(({ column, row }) => column < 2 || column >= 10 || row < 1 || row >= 5)).toEqual([]);
    expect(linesOf(game).slice(1, 5).join('')).toContain('$');
  });

  it('are plain data, and their text stays text', () => {
    const game = gameWith({
      draw: (_game, player, ui) => [ui.text(0, 0, '\x1b]0;x\x07\u009b'), ui.status('\x1b[2J'), ui.label(player, 'a')],
    });
    const widgets = widgetsOf(simulationOf(game), simulationOf(game).players[0]);
    expect(JSON.parse(JSON.stringify(widgets))).toStrictEqual(widgets);
    expect(linesOf(game)[0]).toMatch(/^\?\]0;x\?\?/);
    expect(linesOf(game)[11]).toMatch(/^ \?\[2J/);
  });

  it('refuse what is wrong, by name', () => {
    expect(() => drawn((ui) => ui.text(0, 0, 'a', { anchor: 'up' }))).toThrow(/ui.text: anchor must be one of/);
    expect(() => drawn((ui) => ui.text('a'))).toThrow(/the column of a widget must be a number/);
    expect(() => drawn((ui) => ui.sprite(0, 0, 'nothing'))).toThrow(/no sprite named "nothing"/);
  });
});

describe("a rule's keys and questions", () => {
  const rule = {
    id: 'test',
    keys: { torch: 'L' },
    on(event, game) {
      if (event.type === 'key')
        game.ask(event.player, { id: `q${game.ticks}`, text: 'Press {key:torch}?', choices: ['Yes', 'No'] });
      if (event.type === 'answer') game.memory('answers', { all: [] }).all.push([event.id, event.choice]);
    },
  };

  it('act once a step, wait their turn, and are kept in snapshots and recordings', () => {
    const game = gameWith(rule, { recorded: true })
      .step({ actions: ['torch'] }, 9)
      .step({ actions: ['torch'] });
    expect(linesOf(game).join('\n')).toMatch(/Press L\?[\s\S]*> 1\. Yes[\s\S]*2\. No/);
    const copy = gameWith(rule, { from: JSON.parse(JSON.stringify(game.snapshot())) });
    for (const each of [game, copy]) each.step({ answer: 1 }, 3).step({ answer: 0 }).step({ answer: 0 });
    expect(game.memory('answers').all).toEqual([
      ['q1', 1],
      ['q10', 0],
    ]);
    expect([copy.hash(), replay(game.recording(), { rules: [rule] }).hash()]).toEqual([game.hash(), game.hash()]);
  });

  it('refuse what is wrong', () => {
    const game = gameWith(rule).step({ actions: ['torch'] });
    expect(() => game.step({ actions: ['troch'] })).toThrow(/an action in a rule's keys \(torch\), not "troch"/);
    expect(() => game.step({ answer: 2 })).toThrow(/answer must be a whole number from 0 to 1/);
    expect(() => game.ask(game.player.id, { id: 'a', text: 'b', choices: [] })).toThrow(/either choices, or digits/);
    expect(() => gameWith({ keys: { torch: 'escape' } })).toThrow(/keys.torch must be one character/);
  });
});

it('carries a memory through every later level, and no other', () => {
  const level = (next) => `+++\nnext = "${next}.txt"\n+++\n#@.#`;
  const files = memoryFiles({ '/a.txt': level('b'), '/b.txt': level('c'), '/c.txt': '#@.#' });
  const first = createGame(loadMap('/a.txt', {}, files));
  first.memory('kept', { n: 0 }, { carry: true }).n = 5;
  first.memory('left', { n: 1 });
  first.end('won');
  const second = createGame(first.map, { from: first.snapshot() }).next();
  second.end('won');
  const third = second.next();
  expect([third.memory('kept', { n: 0 }).n++, third.memory('left'), second.memory('kept').n]).toEqual([
    5,
    undefined,
    5,
  ]);
});

it('in a frame drawn from a given place, draw may ask about its player', () => {
  const answers = [];
  const draw = (game, { id }) =>
    answers.push([game.find(id), game.sees(id, { x: 1, y: 1, z: 0 }), game.lightAt({ x: 1, y: 1, z: 0 }, id)]);
  renderFrame(createGame(parseMap('#@..#'), { rules: [{ id: 'asks', draw }] }), { at: { x: 2.5, y: 0.5 } });
  expect(answers).toContainEqual([undefined, false, 0]);
});
