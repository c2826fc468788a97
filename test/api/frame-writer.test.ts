import { expect, it } from 'vitest';
import { createFrameWriter, createGame, parseMap, renderFrame } from '../../src/api/core.ts';
import { fixedText } from '../support/fixed-maps.ts';
import { Emulator } from '../support/terminal.ts';

const SIZE = { columns: 40, rows: 12 };

function cellsOf({ xterm }: Emulator, left: number, top: number) {
  return Array.from({ length: SIZE.rows * SIZE.columns }, (_, i) => {
    const cell = xterm.buffer.active.getLine(top + Math.floor(i / SIZE.columns)).getCell(left + (i % SIZE.columns));
    const char = cell.getChars();
    return [char, char === ' ' ? 0 : cell.getFgColor(), cell.getBgColor()].join();
  });
}

it.each(['truecolor', '256', '16', 'ascii'])(
  'shows in %s what ansi() would, and touches nothing else',
  async (colors) => {
    const game = createGame(parseMap(fixedText('dungeon')));
    const [screen, writer] = [new Emulator(() => {}), createFrameWriter({ column: 40, row: 12 })];
    screen.write('\x1b[31mleft');
    for (const text of ['日本語 a', 'x日本語 é', 'plain', '']) {
      game.setHud('line', text);
      const frame = renderFrame(game.step({ turn: text === 'plain' ? 1 : 0 }, 5), { ...SIZE, colors });
      screen.write(writer.update(frame));
      expect(writer.update(frame)).toBe('');
      const whole = new Emulator(() => {});
      whole.write(frame.ansi().replaceAll('\n', '\r\n'));
      await Promise.all([screen.settle(), whole.settle()]);
      expect(cellsOf(screen, 40, 12)).toEqual(cellsOf(whole, 0, 0));
    }
    screen.write('!');
    await screen.settle();
    expect(screen.text.split('\n', 12).join('')).toBe('left!');
    expect(screen.xterm.buffer.active.getLine(0).getCell(4).getFgColor()).toBe(1);
  },
);

it('sends little for a small change, and everything after a reset', () => {
  const [game, writer] = [createGame(parseMap(fixedText('dungeon'))), createFrameWriter()];
  game.setHud('line', 'a');
  const whole = writer.update(renderFrame(game)).length;
  game.setHud('line', 'b');
  expect(writer.update(renderFrame(game)).length).toBeLessThan(60);
  writer.reset();
  expect(writer.update(renderFrame(game))).toHaveLength(whole);
});
