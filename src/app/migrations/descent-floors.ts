// Writes the floors of the descent as release 0.2 did, for snapshots that were taken on them. The text must never change.

import { hash, Random } from '../../engine/index.ts';
import { descentName, type Floor } from '../../game/descent/names.ts';
import { Draft } from '../../game/generate/draft.ts';
import { DUNGEON } from '../../game/generate/dungeon.ts';
import { writeMap } from '../../game/generate/generate.ts';

const MONSTERS = {
  skeleton: { health: 40, damage: 10 },
  bat: { health: 12, damage: 5 },
  mage: { health: 30, damage: 9 },
  ogre: { health: 140, damage: 22 },
  knight: { health: 60, damage: 16 },
  puffball: { health: 10, damage: 40 },
  lich: { health: 300, damage: 10 },
};
const WEAPON_DAMAGE: Record<string, number> = { sword: 20, wand: 12, bomb: 45 };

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
export function oldFloor({ seed, floor }: Floor): string {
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

const ROOM = [
  '##H#H#####', //
  '#F...1...#',
  '#........I',
  'H@,,,2,,,+',
  '#........I',
  '#F...3...#',
  '##H#H#####',
];

const LANDING_WIDTH = 10;

/** Draws it at the west edge, and digs from its gate to the cell `end`, which must be three cells from the top and bottom. */
function drawLanding(draft: Draft, end: number): void {
  const { cells, width } = draft;
  const west = end - (end % width);
  cells.fill(';', west, end);
  cells[end] = cells[end + width];
  ROOM.forEach((row, y) => {
    cells.splice(west + (y - 3) * width, row.length, ...row);
  });
}

interface Reward {
  readonly name: string;
  /** Legend keys. */
  readonly keys: string;
}

const HEALING: Reward = { name: 'full health', keys: 'thing = "potion", heals = 100' };

/** Each floor's weapons do a fifth more of the usual damage, so they are better than any from above. */
function weapon(tool: string, floor: number): Reward {
  const damage = Math.min(Math.round(WEAPON_DAMAGE[tool] * (1 + floor / 5)), 100_000);
  return { name: `${tool} +${floor}`, keys: `thing = "${tool}", weapon = { damage = ${damage} }` };
}

/** The legend of a floor's landing, and a line that names its rewards from left to right. */
function offer(floor: number, random: Random, then: string): { legend: Record<string, string>; goal: string } {
  const rewards = ['wand', 'sword', 'bomb'].map((tool) => weapon(tool, floor));
  if (floor > 1) rewards[random.between(0, 2)] = HEALING;
  const symbols = ['1', '2', '3'];
  const actions = [...symbols.map((symbol) => `{ remove = "${symbol}" }`), '{ open = "+" }', `{ goal = "${then}" }`];
  const entries = rewards.map(({ name, keys }, i) => [
    symbols[i],
    `{ ${keys}, name = "${name}", size = 0.9, floor = "plate", light = "#707080", on-take = [${actions.join(', ')}] }`,
  ]);
  return {
    legend: { ...Object.fromEntries(entries), '+': '{ door = "bars", locked = true, above = "stained-glass" }' },
    goal: `Take one: ${rewards.map(({ name }) => name).join(', ')}`,
  };
}
