import { expect, test } from 'vitest';
import { toAnsi } from '../../src/engine/cells/ansi.ts';
import { CellGrid } from '../../src/engine/cells/cells.ts';
import { reduce } from '../../src/engine/cells/colors.ts';
import { firstFault, gridOf, LOOKS, scribble } from '../support/cells.ts';
import { Emulator } from '../support/terminal.ts';

test.each(LOOKS)('printed in a terminal just as wide, $colors with $blocks blocks is exact', async (look) => {
  for (let seed = 0; seed < 5; seed++) {
    const grid = scribble(new CellGrid(20, 6), seed);
    reduce(grid, look);
    const emulator = new Emulator(() => {}, { columns: 20, rows: 7 });
    emulator.write(`${toAnsi(grid, look).replaceAll('\n', '\r\n')}$`);
    await emulator.settle();
    expect(firstFault(emulator.xterm, grid, look)).toBeUndefined();
    const prompt = emulator.xterm.buffer.active.getLine(6)?.getCell(0);
    expect([prompt?.getChars(), prompt?.isAttributeDefault()]).toEqual(['$', true]);
  }
});

test('each line sets its own colours and resets them, with no cursor moves', () => {
  const line = '\x1b[38;2;0;0;1;48;2;0;0;2m▀a\x1b[0m\n';
  expect(toAnsi(gridOf(['_a', '_a'], 1, 2), { colors: 'truecolor', blocks: 'both' })).toBe(line + line);
});
