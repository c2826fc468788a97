import { art, Canvas, type Color } from 'raycast-term/core';

const { CLEAR, GLOW, tone } = art;

const IRON = 0x484c60;
const BRASS = 0xffd858;

/** A round-headed door of planks in a pale stone arch: the outline is what says "door" from afar. */
function arched(color: Color): Canvas {
  const canvas = new Canvas(0x60647c).disc(16, 14, 16, 0xc0bcb8).rect(0, 14, 32, 18, 0xc0bcb8);
  for (const y of [13, 19, 25]) canvas.rect(0, y, 32, 1, 0x84849c);
  canvas.line([5, 3, 9, 7], 1, 0x84849c).line([26, 3, 22, 7], 1, 0x84849c);
  canvas.disc(16, 14, 12.4, 0x281c28).rect(4, 14, 24, 18, 0x281c28);
  canvas.disc(16, 14, 10.4, color).rect(6, 14, 20, 18, color);
  return canvas
    .rect(10, 5, 1, 27, tone(color, -1.4))
    .rect(15, 4, 1, 28, tone(color, -1.4))
    .rect(21, 5, 1, 27, tone(color, -1.4));
}

function door(): Canvas {
  return arched(0xc07c3c)
    .rect(6, 10, 14, 2, IRON)
    .rect(6, 26, 14, 2, IRON)
    .rect(6, 9, 2, 4, IRON)
    .rect(6, 25, 2, 4, IRON)
    .disc(22, 19, 3.2, 0x482c28)
    .disc(22, 18, 2.2, BRASS);
}

/** Each lock has a shape as well as a colour, and its key's bow has the same. */
function locked(color: Color, emblem: readonly string[]): Canvas {
  const dark = tone(color, -3.4);
  return arched(color)
    .rect(6, 28, 20, 2, dark)
    .stamp(8, 10, emblem, { w: 0xfff8e8 | GLOW, d: dark }, 2);
}

const TRIANGLE = ['...dd', '..dwwd', '..dwwd', '.dwwwwd', '.dwwwwd', 'dwwwwwwd', 'dwwwwwwd', 'dddddddd'];
const SQUARE = ['dddddddd', ...Array<string>(6).fill('dwwwwwwd'), 'dddddddd'];
const DIAMOND = ['...dd', '..dwwd', '.dwwwwd', 'dwwwwwwd', '.dwwwwd', '..dwwd', '...dd'];
const CIRCLE = ['..dddd', '.dwwwwd', 'dwwddwwd', 'dwddddwd', 'dwddddwd', 'dwwddwwd', '.dwwwwd', '..dddd'];

function lift(): Canvas {
  const canvas = new Canvas(0xe8bc38);
  for (let at = 2; at < 32; at += 8) canvas.rect(at, 0, 4, 32, 0x38343c).rect(0, at, 32, 4, 0x38343c);
  return canvas
    .bevel(4, 4, 24, 24, 0x8494a4, 1.5)
    .stamp(10, 8, ['..aa', '.aaaa', 'aaaaaa', '', '', 'aaaaaa', '.aaaa', '..aa'], { a: 0xd8e8f0 }, 2);
}

function bars(): Canvas {
  const canvas = new Canvas();
  for (let x = 2; x < 32; x += 8)
    canvas
      .rect(x, 0, 3, 32, 0x606c88)
      .rect(x, 0, 1, 32, 0xb8c4d4)
      .rect(x + 1, 0, 1, 32, 0x8c98b0);
  for (const y of [4, 24]) canvas.rect(0, y, 32, 3, 0x606c88).rect(0, y, 32, 1, 0xa8b4c8);
  return canvas;
}

function fence(): Canvas {
  const canvas = new Canvas();
  for (const y of [18, 26]) canvas.rect(0, y, 32, 3, 0x8c6038).rect(0, y, 32, 1, 0xb08048);
  for (let x = 0; x < 32; x += 8) {
    canvas
      .rect(x + 1, 14, 2, 1, 0xf0cc88)
      .rect(x, 15, 4, 17, 0xd8a864)
      .rect(x + 3, 15, 1, 17, 0xa87444);
  }
  return canvas;
}

function window(): Canvas {
  const canvas = new Canvas().bevel(0, 0, 32, 32, 0xa87444).bevel(3, 3, 26, 26, 0xe0d4bc, -1.5);
  for (const x of [4, 18]) canvas.rect(x, 4, 10, 8, CLEAR).rect(x, 14, 10, 14, CLEAR);
  return canvas.rect(14, 4, 4, 24, 0xe0d4bc).rect(17, 4, 1, 24, 0xb0a090).line([5, 19, 9, 15], 2, 0xd0f0ff);
}

/** A round-headed light leaded in diamonds, some of them clear. */
function stainedGlass(): Canvas {
  const lead = 0x302c48;
  const panes = [0xffd048 | GLOW, 0xf04858 | GLOW, 0x4880f8 | GLOW];
  const opening = new Canvas().disc(16, 14, 12, lead).rect(4, 14, 24, 14, lead).texels;
  const canvas = new Canvas().bevel(0, 0, 32, 32, 0x8494b8).disc(16, 14, 13.4, lead).rect(3, 14, 26, 15, lead);
  for (let y = 0; y < 32; y++) {
    for (let x = 0; x < 32; x++) {
      // Across the two diagonals, measured from a corner of the middle pane.
      const u = (x + y - 26) / 10;
      const v = (x - y + 5) / 10;
      if (!opening[y * 32 + x] || Number.isInteger(u) || Number.isInteger(v)) continue;
      const a = Math.abs(Math.floor(u));
      const b = Math.abs(Math.floor(v));
      canvas.rect(x, y, 1, 1, a === 1 && b === 1 ? CLEAR : panes[Math.min(a + b, 2)]);
    }
  }
  return canvas;
}

function vines(): Canvas {
  const canvas = new Canvas();
  const palette = { G: 0x94d058, g: 0x58a444, d: 0x347040 };
  [26, 16, 30, 20].forEach((drop, strand) => {
    const x = strand * 8 + 2;
    canvas.rect(x, 0, 2, drop, palette.d);
    for (let y = 0; y < drop - 2; y += 5) {
      canvas.stamp(x + ((y + strand) % 2 ? 1 : -3), y, ['.GG.', 'GGgg', 'gggd', '.gd.'], palette);
    }
  });
  return canvas.rect(0, 0, 32, 2, palette.g);
}

/** Doors, and walls that can be seen through. */
export const OPENINGS = {
  door,
  'door-red': (): Canvas => locked(0xd83838, TRIANGLE),
  'door-blue': (): Canvas => locked(0x3870e0, SQUARE),
  'door-green': (): Canvas => locked(0x30a848, DIAMOND),
  'door-gold': (): Canvas => locked(0xe8b020, CIRCLE),
  lift,
  bars,
  fence,
  window,
  'stained-glass': stainedGlass,
  vines,
};
