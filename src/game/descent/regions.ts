// The kinds of floor: how each is laid out, lit and furnished, and what opens its way down.

import { hash, Random } from 'raycast-term/core';
import { CAVE } from '../generate/cave.ts';
import type { Generator } from '../generate/draft.ts';
import { DUNGEON } from '../generate/dungeon.ts';
import { garden, hall, islands, ruins } from './layouts.ts';
import type { Floor } from './names.ts';

export interface Region extends Generator {
  readonly name: string;
  /** The exit is there to be found, or appears when a warden or the lich dies; or the third seal leads down. */
  readonly task: 'find' | 'seals' | 'warden' | 'lich';
  /** Monsters that are twice as common here, by their characters. */
  readonly natives: string;
  /** The textures of its landing, and the kind of its lamps. */
  readonly landing: Readonly<Record<'wall' | 'accent' | 'floor' | 'path' | 'pool' | 'lamp', string>>;
}

const light = (color: string, minimum: number): string => `light = { color = "${color}", minimum = ${minimum} }`;
const fog = (color: string, distance: number): string => `fog = { color = "${color}", distance = ${distance} }`;
const ground = (floor: string, ceiling: string): string => `floor = "${floor}"\nceiling = "${ceiling}"`;

const HALLS: Region = {
  ...DUNGEON,
  name: 'the old halls',
  task: 'find',
  natives: 'm',
  settings: light('#e0d8e8', 0.65),
  landing: { wall: 'stone', accent: 'banner', floor: 'flagstone', path: 'carpet', pool: 'water', lamp: 'brazier' },
};

const CRYPT: Region = {
  ...DUNGEON,
  name: 'the unlit crypt',
  task: 'find',
  natives: 'mN',
  settings: [light('#7080b8', 0.3), 'flashlight = { reach = 11, angle = 60 }'].join('\n'),
  legend: {
    ...DUNGEON.legend,
    '#': '{ wall = "cobble", height = 2 }',
    H: '{ wall = "runes", above = "cobble" }',
    F: '{ thing = "mushroom" }',
    L: '{ thing = "bones" }',
  },
  landing: { wall: 'cobble', accent: 'runes', floor: 'dirt', path: 'flagstone', pool: 'water', lamp: 'mushroom' },
};

const CAVES: Region = {
  ...CAVE,
  name: 'the glowing caves',
  task: 'find',
  natives: 'vU',
  settings: [ground('dirt', 'rock'), light('#b8d0d8', 0.65)].join('\n'),
  landing: { wall: 'rock', accent: 'moss', floor: 'dirt', path: 'sand', pool: 'water', lamp: 'mushroom' },
};

const GLACIER: Region = {
  ...CAVE,
  name: 'the glacier',
  task: 'warden',
  natives: 'MO',
  settings: [ground('snow', 'ice'), light('#c0d0f0', 0.75), fog('#7898c8', 24)].join('\n'),
  legend: {
    ...CAVE.legend,
    '#': '{ wall = "ice", height = 3 }',
    E: '{ wall = "rock" }',
    ',': '{ wall = "ice", headroom = 2 }',
    _: '{ floor = "ice" }',
    u: '{ thing = "torch" }',
  },
  landing: { wall: 'ice', accent: 'rock', floor: 'snow', path: 'boards', pool: 'water', lamp: 'brazier' },
};

const GARDEN: Region = {
  name: 'the moon garden',
  task: 'seals',
  natives: 'Uv',
  settings: ['sky = "night"', 'floor = "grass"', light('#b0c0f0', 0.75), fog('#182848', 26)].join('\n'),
  legend: {
    '#': '{ wall = "hedge" }',
    H: '{ wall = "hedge", above = ["log", "leaves"] }',
    I: '{ wall = "marble", above = "runes" }',
    ':': '{ floor = "path" }',
    '~': '{ floor = "water" }',
    F: '{ thing = "lamp" }',
    s: '{ thing = "statue" }',
    b: '{ thing = "flowers" }',
  },
  draw: garden,
  landing: { wall: 'hedge', accent: 'marble', floor: 'meadow', path: 'path', pool: 'water', lamp: 'lamp' },
};

const RUINS: Region = {
  name: 'the buried city',
  task: 'seals',
  natives: 'mM',
  settings: ['sky = "dusk"', 'floor = "sand"', light('#ffe0c0', 0.9), fog('#c08060', 34)].join('\n'),
  legend: {
    '#': '{ wall = "sandstone" }',
    H: '{ wall = "runes", above = "sandstone" }',
    N: '{ wall = "brick" }',
    I: '{ wall = "pillar", height = 2 }',
    ':': '{ floor = "tiles" }',
    '~': '{ floor = "water" }',
    F: '{ thing = "bush" }',
    s: '{ thing = "statue" }',
  },
  draw: ruins,
  landing: { wall: 'sandstone', accent: 'runes', floor: 'sand', path: 'tiles', pool: 'water', lamp: 'brazier' },
};

const CISTERN: Region = {
  name: 'the drowned hall',
  task: 'warden',
  natives: 'vM',
  settings: [ground('flagstone', 'ceiling'), light('#a8e0d0', 0.7), fog('#184840', 18)].join('\n'),
  legend: {
    '#': '{ wall = "moss", height = 3 }',
    H: '{ wall = "stained-glass", above = "moss" }',
    I: '{ wall = "pillar" }',
    ':': '{ floor = "boards" }',
    '~': '{ floor = "water" }',
    F: '{ thing = "torch" }',
    s: '{ thing = "mushroom" }',
  },
  draw: hall,
  landing: { wall: 'moss', accent: 'stained-glass', floor: 'flagstone', path: 'boards', pool: 'water', lamp: 'torch' },
};

const FORGE: Region = {
  name: 'the lake of fire',
  task: 'seals',
  natives: 'MN',
  settings: [ground('cobble', 'rock'), light('#ffc8a8', 0.7), fog('#501408', 26)].join('\n'),
  legend: {
    '#': '{ wall = "rock", height = 3 }',
    I: '{ wall = "rock" }',
    ':': '{ floor = "metal" }',
    '~': '{ floor = "lava" }',
    '^': '{ floor = "lava", light = "#ff6020", light-radius = 5 }',
    F: '{ thing = "brazier" }',
    s: '{ thing = "bones" }',
  },
  draw: islands,
  landing: { wall: 'brick', accent: 'metal', floor: 'cobble', path: 'metal', pool: 'lava', lamp: 'brazier' },
};

const THRONE: Region = {
  name: "the lich's court",
  task: 'lich',
  natives: 'mN',
  settings: ['sky = "space"', 'floor = "tiles"', light('#c8b8f0', 0.75)].join('\n'),
  legend: {
    '#': '{ wall = "marble" }',
    H: '{ wall = "marble", above = "stained-glass" }',
    I: '{ wall = "pillar", above = "runes" }',
    ':': '{ floor = "carpet" }',
    '~': '{ floor = "water" }',
    F: '{ thing = "crystal" }',
    s: '{ thing = "statue" }',
  },
  draw: hall,
  landing: { wall: 'marble', accent: 'stained-glass', floor: 'tiles', path: 'carpet', pool: 'water', lamp: 'crystal' },
};

/** The lich holds the way down from each floor that is a multiple of this. */
const LICH_EVERY = 5;

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const left = [...items];
  return items.map(() => left.splice(random.between(0, left.length - 1), 1)[0]);
}

export const randomFor = (seed: number, stream: number): Random =>
  new Random(Math.floor(hash(seed, stream) * 0x100000000));

/** Every ten floors have each region once, in an order that the seed gives. The first is never dark or burning. */
export function regionOf({ seed, floor }: Floor): Region {
  if (floor % LICH_EVERY === 0) return THRONE;
  const random = randomFor(seed, -1 - Math.floor(floor / (2 * LICH_EVERY)));
  const [first, ...gentle] = shuffled([HALLS, CAVES, GARDEN, RUINS], random);
  const order = [first, ...shuffled([...gentle, CRYPT, GLACIER, CISTERN, FORGE], random)];
  return order[(floor - 1 - Math.floor(floor / LICH_EVERY)) % order.length];
}
