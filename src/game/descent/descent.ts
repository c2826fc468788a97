// The descent: each floor is a generated dungeon behind a landing, and a map of its own that names the next.

import { hash, Random } from 'raycast-term/core';
import { Draft } from '../generate/draft.ts';
import { DUNGEON } from '../generate/dungeon.ts';
import { writeMap } from '../generate/generate.ts';
import { MONSTERS } from '../monsters/monsters.ts';
import { drawLanding, LANDING_WIDTH, offer } from './landing.ts';
import { descentName, type Floor } from './names.ts';

/** Each kind is met from the floor `first` on. */
const ENCOUNTERS = [
  { symbol: 'm', thing: 'skeleton', first: 1 },
  { symbol: 'v', thing: 'bat', first: 1 },
  { symbol: 'j', thing: 'mage', first: 2 },
  { symbol: 'p', thing: 'puffball', first: 2 },
  { symbol: 'n', thing: 'knight', first: 3 },
  { symbol: 'O', thing: 'ogre', first: 4 },
] as const;
/** The lich holds the way down from each floor that is a multiple of this. */
const LICH_EVERY = 5;
/** The light of floors in turn: cold, warm, green, violet, and the lich's. */
const LIGHTS = ['#d0d4f0', '#f0d8b8', '#b8e0c8', '#d8b8f0', '#90c8c0'];

/** The dungeon's bare floors. */
const FLOORS = '.,:_-`';
/** And all else in it that can be walked over or opened. */
const WALKABLE = `${FLOORS}~;DRBG>$cgfhrlkbtu`;
/** No monster starts among this many of the cells nearest the landing. */
const CALM_CELLS = 40;

/** The text of a floor's map. */
export function generateFloor({ seed, floor }: Floor): string {
  const random = new Random(Math.floor(hash(seed, floor) * 0x100000000));
  const draft = dig(Math.min(18 + 4 * floor, 44), random);
  const hasLich = floor % LICH_EVERY === 0;
  populate(draft, random, floor);
  if (hasLich) draft.cells[draft.cells.indexOf('>')] = 'X';
  const goal = `Floor ${floor}: ${hasLich ? 'the lich holds' : 'find'} the way down`;
  const landing = offer(floor, random, goal);
  const settings = [
    `name = "Floor ${floor} of descent ${seed}"`,
    `next = "${descentName({ seed, floor: floor + 1 })}"`,
    `goal = "${landing.goal}"`,
    'angle = 0',
    'tools = ["sword"]',
    'carry = ["health", "tools", "score"]',
    `\n[light]\ncolor = "${LIGHTS[(floor - 1) % LIGHTS.length]}"\nminimum = 0.65`,
  ];
  const legend = {
    ...DUNGEON.legend,
    ...landing.legend,
    ...Object.fromEntries(ENCOUNTERS.map(({ symbol, thing }) => [symbol, `{ ${hardened(thing, floor)} }`])),
    X: `{ ${hardened('lich', floor, 0.6)}, on-death = [{ spawn = ">" }, { goal = "Go down" }] }`,
  };
  return writeMap(settings, legend, draft);
}

/** A monster's legend keys. Each floor adds 15% of its health and 8% of its damage, up to what a legend allows. */
function hardened(thing: keyof typeof MONSTERS, floor: number, share = 1): string {
  const { health, damage } = MONSTERS[thing];
  const grown = (value: number, rate: number, most: number): number =>
    Math.min(Math.round(value * (1 + rate * (floor - 1))), most);
  return `thing = "${thing}", health = ${grown(health * share, 0.15, 100_000)}, damage = ${grown(damage, 0.08, 1000)}`;
}

/** A square dungeon with no monsters, and a landing to its west. */
function dig(side: number, random: Random): Draft {
  const dungeon = new Draft(side, side);
  DUNGEON.draw(dungeon, random);
  const start = dungeon.cells.indexOf('@');
  // The start has its back to the west wall or the north one. In the second case the plan is mirrored to suit.
  const isMirrored = WALKABLE.includes(dungeon.cells[start - 1]);
  const draft = new Draft(LANDING_WIDTH + side, side);
  dungeon.each(dungeon.bounds, (cell, x, y) => {
    const symbol = dungeon.cells[cell];
    const isMonster = ENCOUNTERS.some((monster) => monster.symbol === symbol);
    const floorNearby = (): string =>
      dungeon.ring.map((step) => dungeon.cells[cell + step]).find((near) => FLOORS.includes(near)) ?? '.';
    const moved = isMirrored ? draft.at(LANDING_WIDTH + y, x) : draft.at(LANDING_WIDTH + x, y);
    draft.cells[moved] = isMonster ? floorNearby() : symbol;
  });
  drawLanding(draft, draft.cells.indexOf('@'));
  return draft;
}

function populate(draft: Draft, random: Random, floor: number): void {
  const { cells } = draft;
  // From beyond the gate, so that the landing is left out.
  const reached = draft.flood(cells.indexOf('+') + 1, WALKABLE).slice(CALM_CELLS);
  const free = reached.filter((cell) => FLOORS.includes(cells[cell]));
  const put = (symbol: string): void => {
    if (free.length > 0) cells[free.splice(random.between(0, free.length - 1), 1)[0]] = symbol;
  };
  const met = ENCOUNTERS.filter(({ first }) => first <= floor);
  const count = Math.min(3 + 3 * floor, 60);
  // One of each kind that has been met, and then any.
  for (let i = 0; i < count; i++) put((met[i] ?? random.pick(met)).symbol);
  for (let i = 0; i < count / 4; i++) put('h');
}
