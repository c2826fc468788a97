import { art, type Solid, type Sprite } from 'raycast-term/core';

const { ball, GLOW, handSprite, held, plate, rod, sketch } = art;

const WOOD = 0xa86c30;

const lyingRod = (): Sprite =>
  sketch(0.6, [
    '...........BB.',
    '..........BB.w',
    '.........BB..w',
    '........BB...w',
    '.......BB....w',
    '......BB....rr',
    '.....BB.....rr',
    '....BB......ww',
    '...BBwS.......',
    '..bbwdsS......',
    '.bbnSssS......',
    'bbn..SS.......',
    'bn............',
  ]);

const bobber = (): Sprite =>
  sketch(0.22, [
    '......yy......',
    '......yy......',
    '......yy......',
    '.....Rrrr.....',
    '...RRRrrrrm...',
    '..RRRrrrrrrm..',
    '..RRrrrrrrmm..',
    '..wwwwwwwwSS..',
    '..wwwwwwwwSS..',
    'UU.wwwwwwSS.UU',
    '.UUUUUUUUUUUU.',
  ]);

const fish = (): Sprite =>
  sketch(0.45, [
    '.....rrr......',
    '....rrrrr.....',
    '..uuuuuuuu..rr',
    '.uwkuUuuuuurrr',
    'uukkuUuUuUurr.',
    'UUUUUUUUUUurr.',
    '.wwwwwrrwU.rrr',
    '..wwwwwrr...rr',
  ]);

function heldRod(): Sprite {
  const pole = (length: number, bend: number): Solid[] => [
    rod(WOOD, [0, -5, 0], [0, 7, 0], 1.6),
    rod(0xe8c870, [0, 7, 0], [0, length * 0.65, 0], 1.1, 0.9),
    rod(0xe8c870, [0, length * 0.65, 0], [bend, length, 0], 0.9, 0.6),
    ball(0xe03838, [0, length * 0.65, 0], 1.3),
    ball(0xa8b8cc, [-3.4, 6, 1], 2.8),
    ball(0x384058, [-3.4, 6, 3], 1.2),
  ];
  const tackle = [
    plate(GLOW | 0xc8d4e0, [-2, 26, 0], [-1, 26, 0], [-1, 18, 0], [-2, 18, 0]),
    ball(0xe03838, [-1.5, 17.5, 0], 1.9),
    ball(0xffffff, [-1.5, 16, 0], 1.7),
  ];
  return handSprite(
    [...held(pole(24, -4), 7, 4, -10), ...tackle],
    [held(pole(24, 4), 6, 5, 6), held(pole(25, 4), 6, 4, -22), held(pole(28.5, -2), 6, 4, -21)],
  );
}

export const SPRITES = { rod: lyingRod, 'hand-rod': heldRod, bobber, fish };
