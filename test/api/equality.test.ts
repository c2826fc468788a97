import { expect, test } from 'vitest';
import { parseMap, renderFrame } from '../../src/api/index.ts';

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
