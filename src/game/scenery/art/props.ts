import { art, Canvas, type Sprite } from 'raycast-term/core';

const { CLEAR, PAINT, prop, sketch } = art;

const barrel = (): Sprite =>
  sketch(0.55, [
    '...bBBBBbbn...',
    '..bBBbBbbnbn..',
    '..sSwSSsssdd..',
    '.bBBBbBbbnbnn.',
    '.bBBBbBbbnbnn.',
    '.bBBBbBbbnbnn.',
    '.bBBBbBbbnbnn.',
    '.bBBBbBbbnbnn.',
    '.bBBBbBbbnbnn.',
    '.sSwSSSsssddd.',
    '.bBBBbBbbnbnn.',
    '..bBBbBbbnbn..',
    '...bBbBbbnn...',
  ]);

function statue(): Sprite {
  const knight = [
    '.w.......wwSs.......',
    '.wS.....wwSSSs......',
    '.wS.....wSSSSs......',
    '.wS.....kkkkks......',
    '.wS.....wSkSSs......',
    '.wS.....wSkSss......',
    '.wS......dsss.......',
    '.wS..wwSwwSSSsSSs...',
    '.wS.wwSswwSSSdSSss..',
    'SSSswSsdwwSSwwwwSSs.',
    '.wSwwS.dwSSSwSSdSSs.',
    '.SSSs...wSSSwSSdSSs.',
    '.ss.....ddddwdddddS.',
    '.......wwSSSwSSdSSs.',
    '.......wSSSSswSdSs..',
    '.......wSsdSSswSs...',
    '.......wSs.wSs.s....',
    '.......wSs.wSs......',
    '.......wSs.wSs......',
    '.......wSs.wSs......',
    '......wwSs.wSSs.....',
  ];
  // Old bronze: it stands out from stone walls, and is not mistaken for a skeleton.
  const verdigris = { w: 0xb8f0d0, S: 0x68c0a8, s: 0x408c88, d: 0x2c5860, k: PAINT.k };
  const plinth = new Canvas().bevel(10, 24, 13, 5, PAINT.s).bevel(8, 22, 17, 3, PAINT.S).bevel(8, 28, 17, 3, PAINT.s);
  return prop(0.98, [plinth.stamp(6, 1, knight, verdigris)]);
}

const table = (): Sprite =>
  sketch(0.7, [
    '........wwS...',
    '...rr...yyoS..',
    '..wwwS..yyo...',
    'BBBBBBBBBBBBBB',
    'bbbbbbbbbbbbbn',
    '.nnnnnnnnnnnn.',
    '.Bb........bn.',
    '.Bb........bn.',
    '.Bb........bn.',
  ]);

function tree(): Sprite {
  const canvas = new Canvas().rect(14, 18, 4, 13, PAINT.b).rect(17, 18, 1, 13, PAINT.n).rect(14, 22, 4, 3, PAINT.n);
  canvas.stamp(12, 29, ['.bbbbnn', 'bbnbbnnn'], PAINT);
  // biome-ignore format: x, y and radius of each clump, from the back to the front
  const clumps = [[8, 17, 6], [24, 17, 6], [16, 18, 5.4], [22, 10, 6], [10, 10, 6], [16, 7, 6], [15, 13, 5]];
  for (const [x, y, radius] of clumps) canvas.ball(x, y, radius, y > 14 ? 0x3c9444 : 0x54ac44, 1.5);
  return prop(2, [canvas]);
}

function bush(): Sprite {
  const canvas = new Canvas(CLEAR, 16)
    .ball(8, 8, 4.4, 0x54ac44, 1.6)
    .ball(5, 11, 4, 0x48a044, 1.6)
    .ball(11, 11, 4, 0x48a044, 1.6);
  return prop(0.65, [canvas.stamp(4, 6, ['.....r', '', '', '', 'r......r', '', '...r'], PAINT)]);
}

function well(): Sprite {
  const canvas = new Canvas()
    .rect(6, 8, 2, 14, PAINT.b)
    .rect(24, 8, 2, 14, PAINT.b)
    .rect(8, 11, 20, 1, PAINT.B)
    .stamp(13, 12, ['..S', '..S', 'SSSSss', 'BBbbbn', 'BBbbbn', '.Bbbn'], PAINT)
    .stamp(2, 1, ['....RRRRRR', '..RRrrrrrrrr', '.Rrrrrrrrrrrm', 'mmmmmmmmmmmmmm'], PAINT, 2)
    .rect(4, 22, 24, 9, PAINT.d);
  for (const x of [4, 10, 16, 22]) canvas.bevel(x, 27, 6, 4, PAINT.s);
  for (const x of [4, 12, 20]) canvas.bevel(x, 23, 8, 4, PAINT.s);
  return prop(1.15, [canvas.oval(16, 22, 13, 2.4, PAINT.S).oval(16, 21.5, 9, 1.4, PAINT.u)]);
}

const flowers = (): Sprite =>
  sketch(0.42, [
    '......ww......',
    '.....wyyw.....',
    '.rr..wyyw.....',
    'rYYr..ww...pp.',
    'rYYr..g...pYYp',
    '.rr...g...pYYp',
    '..g...g.G..pp.',
    '..g.G.gG...g..',
    'G.gG..g...g.G.',
    '.Gg..Gg..GgG..',
    '..gffggffgg...',
  ]);

const bones = (): Sprite =>
  sketch(0.48, [
    '....wwwwwS....',
    '...wwwwwwwS...',
    '...wwwwwwwS...',
    '...wkkwwkkS...',
    '...wkkwwkkS...',
    'ww.wwwkkwSS.wS',
    'wwS.wwwwwS.wwS',
    '..wSwkwwkSwS..',
    'wwwwSSSSSSwwwS',
    'wS..........SS',
  ]);

const flag = (): Sprite =>
  sketch(0.85, [
    '...Yy.........',
    '...SsRRRr.....',
    '...SsrrrrrRRr.',
    '...Ssrrrrrrrrr',
    '...Ssrrrrrrrm.',
    '...Ssrrrrmm...',
    '...Ssmmm......',
    '...Ss.........',
    '...Ss.........',
    '...Ss.........',
    '...Ss.........',
    '...Ss.........',
    '...Ss.........',
    '.sSSssd.......',
  ]);

const sign = (): Sprite =>
  sketch(0.62, [
    '......bn......',
    'BBBBBBBBBBBBBb',
    'BBnnnBnnnnnBBb',
    'BBBBBBBBBBBBBb',
    'BBnnnnnBnnBBBb',
    'BBBBBBBBBBBBBb',
    'bbbbbbbbbbbbbn',
    '......nn......',
    '......bn......',
    '......bn......',
    '......bn......',
    '......bn......',
    '.....bbnn.....',
  ]);

/** What furnishes a room or a village. */
export const PROPS = { barrel, statue, table, tree, bush, well, flowers, bones, flag, sign };
