import { art, Canvas, type Course, type Pixel } from 'raycast-term/core';

const { GLOW, tone } = art;

/** Every joint is on a multiple of 4, so the courses still show when the wall is 8 pixels high. */
const ASHLAR: readonly Course[] = [
  [12, 0, 20, 12],
  [8, 8, 16, 16],
  [12, 28, 16, 16],
];

const MORTAR = 0x40466a;
const GOLD = 0xf4c040;

const stone = (): Canvas => new Canvas(MORTAR).courses(ASHLAR, [0x8c9cbc, 0x7c8cb0, 0x98a6c0, 0x8494b8, 0x7888ac]);

function brick(): Canvas {
  const courses = [0, 8, 0, 8].map((left): Course => [8, left, 16, 16]);
  return new Canvas(0x5c3438).courses(courses, [0xc06c54, 0xac5c4c, 0xcc7c5c, 0xb86450, 0xa4564a], 1.1);
}

function moss(): Canvas {
  const palette = { G: 0x8cbc54, g: 0x649c48, d: 0x447444 };
  return new Canvas(0x34483e)
    .courses(ASHLAR, [0x8fa094, 0x7e9288, 0x9aa898, 0x84988c])
    .stamp(26, 0, ['GGGGGGGGg', 'gggggggdd', 'gdggdgd', 'd.gd.d', '..d'], palette, 2)
    .stamp(8, 10, ['.GGG.G', 'GgggGgg', 'gdd.gd', 'd'], palette, 2)
    .stamp(0, 24, ['.........GG', '..GG....GggG', 'GGggG.GGggggG..G', 'ggdggGggggdgggGg'], palette, 2);
}

// biome-ignore format: one row of stones a line
const COBBLES: readonly Pixel[] = [
  [4, 4], [15, 5], [26, 3],
  [9, 15], [21, 15], [31, 14],
  [3, 25], [14, 26], [25, 25],
];

const cobble = (): Canvas => new Canvas(0x544a50).cobbles(COBBLES, [0xaaa298, 0x968e8c, 0xb4a48c, 0x9c9ca0], 1.1);

// biome-ignore format: one row of crags a line
const CRAGS: readonly Pixel[] = [
  [5, 4], [21, 8],
  [9, 17], [28, 20], [16, 28],
];

const rock = (): Canvas => new Canvas(0x4c3838).cobbles(CRAGS, [0x9c7c60, 0x886a56, 0xa88a68], 0.7, 1.1);

function ice(): Canvas {
  return new Canvas(0xe0f8ff)
    .cobbles(CRAGS, [0x78bce8, 0x62a4dc, 0x8cccf0], 0.6, 0.6)
    .line([18, 10, 23, 5], 2, 0xd0f0ff)
    .line([7, 19, 10, 16], 2, 0xd0f0ff);
}

function sandstone(): Canvas {
  const canvas = new Canvas(0x8c6040).courses(
    [
      [12, 0, 16, 16],
      [8, 0],
      [12, 8, 16, 16],
    ],
    [0xd8b070, 0xcca262, 0xe0ba7c],
    0.8,
  );
  canvas.rect(0, 12, 32, 7, 0xe4c488);
  for (let x = 0; x < 32; x += 8) canvas.stamp(x, 12, ['..t', '.ttt', 'tt.tt'], { t: 0x388890 }, 2);
  return canvas;
}

function marble(): Canvas {
  return new Canvas(0xbcb8c4)
    .line([0, 20, 6, 13, 9, 12, 17, 2], 4, 0xaca8b8)
    .line([14, 24, 20, 17, 25, 15, 32, 5], 3, 0xaca8b8)
    .line([2, 21, 8, 14, 11, 13, 19, 3], 1, 0x8c88a0)
    .line([15, 25, 21, 18, 26, 16, 33, 6], 1, 0x9894a8)
    .rect(31, 0, 1, 32, 0x8c88a0)
    .rect(0, 0, 1, 32, 0xd4d0d8)
    .rect(0, 0, 32, 2, 0x487870)
    .rect(0, 2, 32, 2, 0xd0a448)
    .rect(0, 24, 32, 2, 0xd0a448)
    .rect(0, 26, 32, 6, 0x38605c)
    .bevel(0, 26, 31, 6, 0x487870);
}

function metal(): Canvas {
  const canvas = new Canvas(0x2c4048).bevel(0, 0, 31, 15, 0x74a0a4, 1.3).bevel(0, 16, 31, 15, 0x648e96, 1.3);
  for (const y of [2, 10, 18, 26]) {
    for (const x of [2, 26]) canvas.rect(x + 1, y + 1, 2, 2, 0x3c5860).rect(x, y, 2, 2, 0xd0e8e0);
  }
  for (const x of [8, 12, 16, 20]) canvas.rect(x, 20, 2, 8, 0x2c4048);
  return canvas.line([10, 12, 19, 3], 2, 0x8cb6b6);
}

function banner(): Canvas {
  const cloth = ['dddddddddd', ...Array<string>(8).fill('Rrrrrrrrrd'), 'yrrrrrrrry', '.yyrrrryy.', '...yyyy...'];
  const crown = ['y....yy....y', 'y....yy....y', 'yy..yyyy..yy', 'yyy.yyyy.yyy'];
  return stone()
    .stamp(7, 5, cloth, { R: MORTAR, r: MORTAR, d: MORTAR, y: MORTAR }, 2)
    .stamp(6, 4, cloth, { R: 0xe84840, r: 0xc82c34, d: 0x941c34, y: GOLD }, 2)
    .stamp(10, 10, crown, { y: GOLD })
    .rect(10, 14, 12, 4, GOLD)
    .rect(10, 18, 12, 2, tone(GOLD, -1))
    .rect(4, 2, 24, 2, GOLD);
}

function runes(): Canvas {
  const diamond = [15, 6, 22, 15, 15, 24, 8, 15, 15, 6];
  const halo = diamond.map((at) => at - 1);
  return new Canvas(0x2c2844)
    .courses(ASHLAR, [0x6c6494, 0x605888, 0x746c9c])
    .bevel(4, 2, 24, 28, 0x403864, -2)
    .line(halo, 4, 0x385898)
    .line(diamond, 2, 0x80f8ff | GLOW)
    .oval(16, 16, 2.2, 3, 0xe8ffff | GLOW);
}

function pillar(): Canvas {
  const color = 0xb8b0a4;
  const canvas = new Canvas(tone(color, -3));
  [0.4, 1.2, 0.8, 0, -0.8].forEach((steps, flute) => {
    canvas.rect(2 + flute * 6, 0, 4, 32, tone(color, steps));
    if (flute < 4) canvas.rect(6 + flute * 6, 0, 2, 32, tone(color, steps - 2));
  });
  return canvas
    .bevel(0, 0, 32, 4, tone(color, 0.6))
    .rect(0, 4, 32, 2, tone(color, -2))
    .rect(0, 26, 32, 2, tone(color, -0.8))
    .bevel(0, 28, 32, 4, tone(color, 0.3));
}

function cracked(): Canvas {
  const crack = [19, 0, 14, 7, 19, 13, 12, 21, 16, 26, 14, 30];
  return stone()
    .line(
      crack.map((at, i) => at + 1 - (i % 2)),
      2,
      0xb4bed0,
    )
    .line(crack, 2, 0x24243c)
    .line([19, 13, 24, 16, 26, 20], 1, 0x24243c)
    .line([14, 7, 9, 5], 1, 0x24243c);
}

/** Walls of stone and metal. */
export const MASONRY = {
  stone,
  brick,
  moss,
  cobble,
  sandstone,
  marble,
  metal,
  rock,
  ice,
  banner,
  runes,
  pillar,
  cracked,
};
