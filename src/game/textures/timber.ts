import { art, Canvas, type Color, hash, type Pixel } from 'raycast-term/core';

const { GLOW, tone } = art;

const BEAM = 0x6c4430;

/** Four upright planks. */
function planks(color: Color): Canvas {
  const canvas = new Canvas(tone(color, -3));
  [0, -0.5, 0.4, -0.2].forEach((steps, plank) => {
    const face = tone(color, steps);
    const x = plank * 8;
    canvas.rect(x, 0, 7, 32, tone(face, -1)).rect(x, 0, 6, 32, face).rect(x, 0, 1, 32, tone(face, 0.8));
    canvas.line([x + 3, plank * 13, x + 3, plank * 13 + 6, x + 2, plank * 13 + 11], 1, tone(face, -0.7));
  });
  return canvas;
}

function wood(): Canvas {
  const canvas = planks(0xb08c60);
  for (let x = 2; x < 32; x += 8) canvas.rect(x, 2, 2, 2, BEAM).rect(x, 28, 2, 2, BEAM);
  return canvas;
}

function books(): Canvas {
  const spines = [0xc04c44, 0x5078b0, 0xd0ac60, 0x508c64, 0xd0c0a0, 0xa84048, 0x6c88b8];
  const canvas = new Canvas(0x38242c);
  let count = 0;
  for (let shelf = 12; shelf <= 32; shelf += 10) {
    for (let x = 2; x < 30; x += 4) {
      if (hash(x, shelf, 3) < 0.12) continue;
      const color = spines[(count++ * 3 + shelf) % spines.length];
      const height = hash(x, shelf) < 0.5 ? 6 : 7;
      canvas.rect(x, shelf - 2 - height, 4, height, tone(color, -1.5)).rect(x, shelf - 2 - height, 3, height, color);
      canvas.rect(x, shelf - height, 3, 1, tone(color, 2));
    }
    canvas.rect(0, shelf - 2, 32, 2, 0x9c6438).rect(0, shelf - 2, 32, 1, 0xc08850);
  }
  return canvas.rect(0, 0, 32, 2, 0xb07844).rect(0, 0, 2, 32, 0xb07844).rect(30, 0, 2, 32, 0x845030);
}

function crate(): Canvas {
  const frame = 0xdcac60;
  const canvas = planks(0xa87440).line([3, 26, 26, 3], 5, tone(frame, -3)).line([2, 25, 25, 2], 5, frame);
  canvas.bevel(0, 0, 4, 32, frame).bevel(28, 0, 4, 32, frame).bevel(0, 0, 32, 4, frame).bevel(0, 28, 32, 4, frame);
  for (const x of [0, 28]) canvas.bevel(x, 0, 4, 4, 0x707888).bevel(x, 28, 4, 4, 0x707888);
  return canvas;
}

// biome-ignore format: one row of clumps a line
const CLUMPS: readonly Pixel[] = [
  [4, 27], [15, 29], [26, 27],
  [10, 20], [21, 21], [31, 19],
  [4, 12], [15, 13], [26, 11],
  [9, 4], [20, 5], [31, 3],
];

// biome-ignore format: a picture
const SPRAY = [
  '....LL.LL...',
  '..LLLLLLLg..',
  '.LLLgLLgggg.',
  'LLggggggggg.',
  '.gggggggggdd',
  'ggggggggggd.',
  '.gdgggdggddd',
  '.ddggddgddd.',
  '...dd.ddd...',
];

function foliage(color: Color): Canvas {
  const canvas = new Canvas(tone(color, -1.9));
  for (const [x, y] of CLUMPS) {
    const leaf = tone(color, hash(x, y) - 0.5);
    canvas.stamp(x, y, SPRAY, { L: tone(leaf, 1.3), g: leaf, d: tone(leaf, -1) });
  }
  return canvas;
}

function hedge(): Canvas {
  const canvas = foliage(0x48985c);
  for (const [x, y] of CLUMPS.filter((_, i) => i % 4 === 0)) canvas.rect((x + 2) & ~1, y & ~1, 2, 2, 0xf8c8d8);
  return canvas;
}

const leaves = (): Canvas => foliage(0x6cac40);

function timbered(braced: boolean): Canvas {
  const canvas = new Canvas(0xecdcb8).rect(0, 3, 32, 2, 0xc8b498).rect(2, 0, 1, 32, 0xc8b498);
  if (braced) canvas.line([1, 12, 11, 2], 2, BEAM).line([29, 12, 19, 2], 2, BEAM);
  return canvas
    .rect(30, 0, 4, 32, BEAM)
    .rect(0, 0, 32, 3, BEAM)
    .rect(0, 24, 32, 2, BEAM)
    .rect(0, 26, 32, 6, 0x686068)
    .bevel(0, 26, 15, 6, 0xa49c98)
    .bevel(16, 26, 15, 6, 0x948c8c);
}

function plasterWindow(): Canvas {
  return timbered(false)
    .bevel(4, 6, 24, 14, 0x408878)
    .rect(8, 6, 16, 14, BEAM)
    .rect(10, 8, 12, 10, 0xffc858 | GLOW)
    .rect(10, 8, 12, 4, 0xffe898 | GLOW)
    .rect(15, 8, 2, 10, BEAM)
    .rect(10, 12, 12, 1, BEAM)
    .rect(6, 20, 20, 2, 0xa87440);
}

function roof(color: Color): Canvas {
  const canvas = new Canvas(tone(color, -2.4));
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4; column++) {
      const tile = tone(color, hash(row, column) * 0.8 - 0.4);
      const rows = ['ddddddd', 'ttttttd', 'Ttttttd', 'Ttttttd', 'Ttttttd', 'TTttttd', '.TTTTt'];
      canvas.stamp(column * 8 + (row % 2) * 4, row * 8, rows, { T: tone(tile, 1), t: tile, d: tone(tile, -1) });
    }
  }
  return canvas;
}

function log(): Canvas {
  const canvas = new Canvas(0x906440);
  for (let ridge = 0; ridge < 4; ridge++) {
    const [x, y] = [ridge * 8, ridge * 11];
    const furrow = (at: number): number[] => [at, y, at, y + 10, at + 2, y + 14, at + 2, y + 26, at, y + 32];
    canvas.line(furrow(x + 2), 2, 0xac7c4c).line(furrow(x), 2, 0x60402e);
  }
  return canvas.oval(14, 16, 4, 5, 0xac7c4c).oval(14, 16, 2.4, 3.4, 0x50342a);
}

function logTop(): Canvas {
  const canvas = new Canvas(0x704c34).rect(2, 2, 28, 28, 0xc09458);
  [14, 11, 9, 6, 4, 2].forEach((radius, ring) => {
    canvas.disc(16, 16, radius, ring % 2 ? 0xb88850 : 0xdcb474);
  });
  return canvas;
}

function note(): Canvas {
  const ink = 0x482850;
  return new Canvas(ink)
    .bevel(0, 0, 32, 32, 0xd060a0, 1.5)
    .bevel(3, 3, 26, 26, 0xf8e8c8, -1.5)
    .rect(12, 8, 12, 4, ink)
    .rect(12, 8, 2, 14, ink)
    .rect(22, 8, 2, 14, ink)
    .oval(10.5, 22, 3.6, 3, ink)
    .oval(20.5, 22, 3.6, 3, ink);
}

/** Walls of wood and leaf, and what a village is built of. */
export const TIMBER = {
  wood,
  books,
  crate,
  hedge,
  plaster: (): Canvas => timbered(true),
  'plaster-window': plasterWindow,
  roof: (): Canvas => roof(0xd85c44),
  'roof-blue': (): Canvas => roof(0x5884cc),
  log,
  'log-top': logTop,
  leaves,
  note,
};
