import { expect, test } from 'vitest';
import { makeFrame } from '../../src/api/frame.ts';
import { parseMap, renderFrame } from '../../src/api/index.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { write } from '../../src/engine/ui/draw.ts';

const frame = (ceiling = '#303030') =>
  renderFrame(parseMap(`+++\nceiling = "${ceiling}"\n+++\n#####\n#@..#\n#####\n`), {
    columns: 16,
    rows: 6,
    viewOnly: true,
  });

test('frames are equal exactly when their cells are', () => {
  expect(frame()).toEqual(frame());
  expect(frame()).toStrictEqual(frame());
  // Too slight a change to show in the text.
  expect(frame('#303032').text()).toBe(frame().text());
  expect(frame('#303032')).not.toEqual(frame());
  expect(JSON.stringify(frame('#303032'))).not.toBe(JSON.stringify(frame()));
});

test('a plain snapshot holds the picture', () => {
  expect(frame()).toMatchInlineSnapshot(`
    {
      "columns": 16,
      "hash": "0fa94f5396f1ce8f",
      "rows": 6,
      "text": [
        """"_        _"""",
        """""\\_    |/""""",
        """"""";;;;""""""",
        """"""";;;;""""""",
        """""_      _""""",
        """_/        \\_""",
      ],
    }
  `);
});

test('methods work apart from their frame, and a PNG is a Buffer in Node', () => {
  const { png } = frame();
  expect(Buffer.from(png()).toString('latin1', 1, 4)).toBe('PNG');
});

test('the hash is that of the cells as text, as in the snapshots that users have stored', () => {
  const colors = [0, 7, 10, 999, 9999, 10_000, 10_001, 100_203, 1_000_000, 9_990_040, 10_000_000, 0xffffff];
  const picture = new Picture(cellGeometry(colors.length, 2));
  write(picture, 0, 1, 'a,漢x\u0301😀');
  picture.pixels.color.set(colors.flatMap((color, i) => [color, colors.at(-i), color, color]));
  for (const mode of ['truecolor', '256', '16', 'ascii']) {
    const frame = makeFrame(picture, mode);
    const text = frame
      .cells()
      .flatMap((row) => row.flatMap(({ char, fg, bg }) => [char, fg, bg]))
      .join();
    let [low, high] = [0x811c9dc5, 0x9e3779b9];
    for (let i = 0; i < text.length; i++) {
      low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
      high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
    }
    expect(BigInt(`0x${frame.hash}`)).toBe((BigInt(high >>> 0) << 32n) | BigInt(low >>> 0));
  }
});
