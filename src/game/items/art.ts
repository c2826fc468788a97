import { art, type Sprite } from 'raycast-term/core';

const { sketch } = art;

const treasure = (): Sprite =>
  sketch(0.5, [
    '.....YYYy.....',
    '.....oyyo.....',
    '.....YYYy.....',
    'YYYy.oyyo.....',
    'oyyonYYYy.....',
    'YYYynoyynYYy..',
    'oyyonYYnYyyyy.',
    'YYYynoonYywyyo',
    'oyyYYYynYywyyo',
    'YYYoyyonnyyyo.',
    'oyyYYYyyynoo..',
  ]);

const chest = (): Sprite =>
  sketch(0.55, [
    '..YYYYYYYYyy..',
    '.YyrrrrrrrmYy.',
    'YyrrrrrrrrrmYo',
    'YymmmmmmmmmmYo',
    'YYYYYYYYYyyyyo',
    'kkkkkYwwykkkkk',
    'YymmmYkkymmmYo',
    'YyrrrYkkyrrmYo',
    'YyrrrmyomrrmYo',
    'YymmmmmmmmmmYo',
    'yyyyyyyyyyyooo',
  ]);

const gem = (): Sprite =>
  sketch(0.4, [
    '...PPwwPPpp...',
    '..PPwwPPPppp..',
    '.PPwwPPPPpppv.',
    'PPPPPPPPPpppvv',
    'ppppPPPpppvvvv',
    '.pppPPPpppvvv.',
    '..pppPPppvvv..',
    '...ppPPppvv...',
    '....ppPpvv....',
    '.....pPpv.....',
    '......pv......',
  ]);

const potion = (): Sprite =>
  sketch(0.45, [
    '.....BBbb.....',
    '.....BBbb.....',
    '....wwUUUU....',
    '.....wUUU.....',
    '.....wUUU.....',
    '...wwUUUUUU...',
    '..RRrrrrrrrm..',
    '.RRrrrwwrrrrm.',
    '.RrrrrwwrrrRm.',
    '.RrrwwwwwwrRm.',
    '.rrrwwwwwwrrm.',
    '.rrrrrwwrrrmm.',
    '..rrrrwwrrmm..',
    '...mmmmmmmm...',
  ]);

const breastplate = (): Sprite =>
  sketch(0.5, [
    '.YYy......yyo.',
    'wwSSy....ySssd',
    'wSSSSyYYyoSssd',
    '.dwSSSwSSSssd.',
    '..wSSSwSSSsd..',
    '..wSSUuuiSsd..',
    '..wSSUuuiSsd..',
    '...SSSuiSssd..',
    '...SSSwSSsd...',
    '...yYYyyyoo...',
    '..SSSSwSSssd..',
    '..sssssssddd..',
  ]);

const food = (): Sprite =>
  sketch(0.42, [
    '.......BBBBb..',
    '......BYYBBbb.',
    '.....BYYBBBobn',
    '.....BBBBBoobn',
    '.....BBBBoobbn',
    '.....boooobbbn',
    '.....bbbbbbbn.',
    '....wwbbbnnn..',
    '...wwS........',
    'wwwwS.........',
    'wwwS..........',
    '.SwS..........',
    '..SS..........',
  ]);

/** `ramp` is three paints from light to dark. The bow has the shape that is on the key's door. */
function key(ramp: string, bow: readonly string[]): Sprite {
  const blade = ['.....AB', '.....ABBBC', '.....ABBBC', '.....AB', '.....ABBBC'];
  const rows = [...bow, ...blade].map((row) => `.${row.replace(/[ABC]/g, (shade) => ramp['ABC'.indexOf(shade)])}`);
  return sketch(0.48, rows);
}

const ROUND = [
  '....AAAB',
  '..AAABBBBB',
  '..AAB..BBC',
  '.AAB....BBC',
  '.ABB....BCC',
  '..ABB..BBC',
  '..BBBBBBCC',
  '....BBCC',
  '.....AB',
];
const TRIANGLE = [
  '.....AB',
  '....AABB',
  '....ABBB',
  '...AABBBC',
  '..AAB..BBC',
  '.AAB....BBC',
  'AABBBBBBBBBC',
  'BBBBBBCCCCCC',
  '.....AB',
];
const SQUARE = [
  '.AAAAAAAAAB',
  '.ABBBBBBBBC',
  '.ABB....BBC',
  '.ABB....BBC',
  '.ABB....BBC',
  '.ABBBBBBBBC',
  '.BCCCCCCCCC',
  '.....AB',
  '.....AB',
];
const DIAMOND = [
  '.....AB',
  '....AABB',
  '...AABBBB',
  '..AAB..BBC',
  '.AAB....BBC',
  '..BBB..BBC',
  '...BBBBBC',
  '....BBCC',
  '.....AB',
];

/** What can be picked up. None is animated, so a room with only these in it costs no bytes at rest. */
export const SPRITES = {
  breastplate,
  treasure,
  chest,
  gem,
  potion,
  food,
  key: (): Sprite => key('Yyo', ROUND),
  'red-key': (): Sprite => key('Rrm', TRIANGLE),
  'blue-key': (): Sprite => key('Uui', SQUARE),
  'green-key': (): Sprite => key('Ggf', DIAMOND),
};
