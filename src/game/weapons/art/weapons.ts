import { art, type Solid, type Sprite, type Vector } from 'raycast-term/core';
import { GOLD } from '../../figures/gear.ts';

const { arc, ball, GLOW, handSprite, held, joint, moved, plate, rod, sketch } = art;

const WHITE = 0xffffff;
const MAGIC = 0x50b0ff;

function swordInHand(): Sprite {
  const blade = [
    plate(0xecf6ff, [0, 5, 0], [-2, 5, 0], [-2, 20, 0], [0, 24, 0]),
    plate(0x8ca8cc, [0, 5, 0], [2, 5, 0], [2, 20, 0], [0, 24, 0]),
    rod(GOLD, [-4.5, 5, 1], [4.5, 5, 1], 1.3),
    ball(0xe02848, [0, 5.2, 2], 1.5),
  ];
  const trail = (radius: number, thickness: number, from: number, to: number): Solid[] => [
    ...moved(arc(GLOW | WHITE, radius, thickness / 2, from, to), joint([7, 4, -4])),
    ...moved(arc(GLOW | 0x98d0ff, radius, thickness, from, to), joint([7, 4, -5])),
  ];
  return handSprite(held(blade, 6, 6, 0), [
    [...held(blade, 7, 7, -28), ...trail(27, 8, 16, -30)],
    [...held(blade, 7, 5, -66), ...trail(23, 10, 18, -72)],
    [...held(blade, 8, 2, -82), ...trail(22, 4, -25, -82)],
  ]);
}

/** A four-pointed sparkle. */
function star(color: number, [x, y, z]: Vector, reach: number): Solid[] {
  const waist = reach / 4;
  const ray = plate(GLOW | color, [0, reach, 0], [waist, 0, 0], [0, -reach, 0], [-waist, 0, 0]);
  return [0, 90].flatMap((roll) => moved([ray], joint([x, y, z], 0, roll)));
}

function wandInHand(): Sprite {
  const lit = (...light: Solid[]): Solid[] => [
    rod(0x8850b0, [0, -4, 0], [0, 13, 0], 1.5, 1.2),
    ball(GOLD, [0, 5.5, 0], 2.2, 1.1),
    ball(GOLD, [0, 13, 0], 3, 1.6),
    plate(GLOW | 0xb8ecff, [0, 13, 0], [-3.2, 17, 0], [0, 22, 0]),
    plate(GLOW | 0x3890f8, [0, 13, 0], [3.2, 17, 0], [0, 22, 0]),
    ...light,
  ];
  const flash = (radius: number): Solid[] => [
    ball(GLOW | MAGIC, [0, 18, 1], radius, radius, 1),
    ball(GLOW | 0xb8ecff, [0, 18, 3], radius * 0.7, radius * 0.7, 1),
    ...star(WHITE, [0, 18, 5], radius * 1.6),
  ];
  return handSprite(held(lit(), 6, 5, 0), [
    held(lit(...flash(6)), 4, 5, -24),
    held(lit(...flash(3.6), ...star(MAGIC, [-8, 21, 0], 3), ...star(MAGIC, [7, 23, 0], 3)), 6, 4, -14),
    held(lit(...star(WHITE, [0, 18, 5], 4)), 7, 3, -6),
  ]);
}

function bombInHand(): Sprite {
  const lit = [
    ball(0x484c70, [-1, 8, 0], 7.4),
    ball(0xe03838, [-1, 8, 0], 7.7, 2.2, 9),
    ball(0xb8c4e8, [-4, 12, 5], 1.6),
    rod(GOLD, [0, 15, 0], [0.3, 16, 0], 2.2),
    rod(0xe8d8b0, [0.4, 17, 0], [2, 20, 0], 0.8),
    ...star(0xff9420, [2.5, 21.5, 2], 4),
    ...star(0xfffce0, [2.5, 21.5, 3], 2.2),
  ];
  return handSprite(held(lit, 6, 4, 0), [held([], 1, 14, -30), held([], 3, 9, -20), held(lit, 6, -5, 0)]);
}

/** Seen from behind and above, so the flared muzzle is at the top. It kicks down and back as it fires. */
function blunderbussInHand(): Sprite {
  const gun = (...flash: Solid[]): Solid[] => [
    rod(0x8a5028, [0, -5, -2], [0, 9, -2], 5.2, 3.2),
    plate(0xb8c4dc, [-2.6, 0, 4], [-1.6, 14, 4], [0, 14, 4], [0, 0, 4]),
    plate(0x68708c, [2.6, 0, 4], [1.6, 14, 4], [0, 14, 4], [0, 0, 4]),
    plate(0xffe070, [-1.6, 14, 4], [-4.4, 18, 4], [0, 18, 4], [0, 14, 4]),
    plate(0xc88020, [1.6, 14, 4], [4.4, 18, 4], [0, 18, 4], [0, 14, 4]),
    ball(GOLD, [0, 18, 1], 4.8, 1.5, 1),
    ball(0x20182c, [0, 18.3, 3], 3.4, 0.8, 3),
    plate(GOLD, [-2.6, 8, 5], [2.6, 8, 5], [2.6, 9.2, 5], [-2.6, 9.2, 5]),
    rod(0x484c70, [3, 4, 5], [4.6, 7, 5], 0.9),
    ...flash,
  ];
  const fire = [
    ball(GLOW | 0xff9420, [0, 21.5, -3], 6.5, 4.4, 1),
    ball(GLOW | 0xffdc50, [0, 21, -2], 4.6, 3.2, 1),
    ...star(0xfffce0, [0, 21.5, -1], 6.5),
  ];
  const smoke = [ball(0xc4ccd8, [-3, 22, -3], 2.6, 2, 1), ball(0x9ca4b8, [2, 24, -3], 2, 1.6, 1)];
  return handSprite(held(gun(), 6, 2, -24), [
    held(gun(...fire), 6, 1, -24),
    held(gun(...smoke), 7, -2, -12),
    held(gun(), 7, 0, -18),
  ]);
}

const blunderbuss = (): Sprite =>
  sketch(0.6, [
    '............Yy',
    '...........YYy',
    '.....d.wSSSYyo',
    '....sSSSsssyyo',
    '..BBbsssdyd.oo',
    '.BBbbbbbnyn...',
    'BBbbnnyn......',
    'Bbbn.y.y......',
    'ybn...y.......',
    'yo............',
  ]);

const shellBox = (): Sprite =>
  sketch(0.4, [
    '..Rr.Rr.Rr.Rr.',
    '..Rm.Rm.Rm.Rm.',
    '..Rm.Rm.Rm.Rm.',
    '..Yo.Yo.Yo.Yo.',
    '.BBBBBBBBBBBBb',
    '.Bbbbbbbbbbbbn',
    '.BbbyyyyyyBbbn',
    '.Bbbbbbbbbbbbn',
    '.bnnnnnnnnnnnn',
  ]);

const wandCharge = (): Sprite =>
  sketch(0.36, [
    '......47......',
    '.....4776.....',
    '....477665....',
    '....477665....',
    '.7..477665..6.',
    '476.777665.765',
    '7765776655.665',
    '.76567665.665.',
    '..65.6655.55..',
    '...yYYyyyoo...',
  ]);

const bombPouch = (): Sprite =>
  sketch(0.44, [
    '...B...B...B..',
    '...y...y...y..',
    '..Ssd.Ssd.Ssd.',
    '.Sssddssddssdd',
    '.sssddssddssdd',
    '.BBBBBBBBBBBBb',
    '.BbbbbYybbbbbn',
    '.Bbbbbyobbbbbn',
    '..bbbbbbbbbbn.',
    '...nnnnnnnnn..',
  ]);

const sword = (): Sprite =>
  sketch(0.55, [
    '...........www',
    '..........wwSs',
    '.........wwSss',
    '........wwSss.',
    '.......wwSss..',
    '..Yy..wwSss...',
    '..yYywwSss....',
    '...yYySss.....',
    '....yYys......',
    '...bbyYy......',
    '..bbn.yYy.....',
    'Yybn...yo.....',
    'yyo...........',
    'yoo...........',
  ]);

const wand = (): Sprite =>
  sketch(0.55, [
    '.........666..',
    '........67776.',
    '.......6744765',
    '.......6744765',
    '.......y677665',
    '.......Yy6665.',
    '......BYyy55..',
    '.....BBbo.....',
    '....BBbn......',
    '...BBbn.......',
    '..BBbn........',
    '.Yybn.........',
    'Yyyo..........',
    'yyo...........',
  ]);

const bomb = (): Sprite =>
  sketch(0.5, [
    '..........3...',
    '........B343..',
    '.......B..2...',
    '.....Yyyo.....',
    '....syyood....',
    '..ssssssdddd..',
    '.sswwsssddddd.',
    '.swwssssddddd.',
    '.RRRrrrrrrmmm.',
    '.rrrrrrrrmmmm.',
    '.sssssddddddd.',
    '..sddddddddd..',
    '....dddddd....',
  ]);

export const WEAPON_SPRITES = {
  sword,
  wand,
  bomb,
  blunderbuss,
  'shell-box': shellBox,
  'wand-charge': wandCharge,
  'bomb-pouch': bombPouch,
  'hand-blunderbuss': blunderbussInHand,
  'hand-sword': swordInHand,
  'hand-wand': wandInHand,
  'hand-bomb': bombInHand,
};
