// An emblem for each perk, in glowing colours, so that it shows on a dark landing.

import { art, type Sprite } from 'raycast-term/core';
import type { Perk } from './perks.ts';

// biome-ignore format: an emblem to a line, in rows of nine
const EMBLEMS: Readonly<Record<Perk, string>> = {
  piercing: '...5..... ...5..7.. ...5..77. 666666777 ...5..77. ...5..7.. ...5.....',
  fork: '77..7..77 76.777.67 ..6.6.6.. ...666... ....6.... ....5.... ....5....',
  bounce: '......4.. .22..333. 2..2.333. 2..2.333. 1...2.... 1...2.... 1..111...',
  vampire: '.11...11. 1441.1111 141111111 111111111 .1111111. ..11111.. ....1....',
  whirlwind: '.7777777. 7.......7 ..66666.7 .6....6.7 .6.77.6.7 .6..77..7 ..666666.',
  parry: '.3333333. .3554553. .3444443. .3554553. ..35453.. ...353... ....3....',
  wildfire: '1...1...1 .2.222.2. ..23332.. 123444321 ..23332.. .2.222.2. 1...1...1',
  frost: '.6..7..6. ..6.7.6.. ...747... 777444777 ...747... ..6.7.6.. .6..7..6.',
  storm: '....4433. ...443... ..443.... .4444333. ....443.. ...43.... ..3......',
  ambush: '...888... .8899988. 899kkk998 899k4k998 899kkk998 .8899988. ...888...',
  frenzy: '1..2..3.. 11.22.33. .11.22.33 ..1..2..4 .11.22.33 11.22.33. 1..2..3..',
  salamander: '....8.... ...88..8. .8.898.8. .8899888. .8993998. .8934398. ..89998..',
};

/** Each stands on a post. */
const emblem = (rows: string) => (): Sprite =>
  art.sketch(1, [...rows.split(' ').map((row) => `..${row}`), '......s', '......S', '.....sSs', '....dsSsd']);

export const SPRITES = Object.fromEntries(
  Object.entries(EMBLEMS).map(([perk, rows]) => [`perk-${perk}`, emblem(rows)]),
);
