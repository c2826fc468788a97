// Writes the floors of the descent. Each is a generated plan behind a landing, and a map of its own that names the next.

import type { Random } from 'raycast-term/core';
import { Draft } from '../generate/draft.ts';
import { writeMap } from '../generate/generate.ts';
import { drawLanding, LANDING_REACH, LANDING_WIDTH, landingLegend } from './landing.ts';
import { descentName, type Floor, floorTitle } from './names.ts';
import { type Region, randomFor, regionOf } from './regions.ts';

/** The monsters of maps/common.toml by their characters, each with the floor on which it is first met. */
const ENCOUNTERS = { m: 1, v: 1, M: 2, U: 3, N: 4, O: 6 };
/** The monsters that the plans put in by themselves. */
const PLAN_MONSTERS = 'mvjO';
/** The plans' walls whose characters common.toml has another use for. */
const RENAMED: Readonly<Record<string, string>> = { M: '4', N: '5', U: '6', W: '7' };

const GOALS: Readonly<Record<Region['task'], string>> = {
  find: 'find the way down',
  seals: 'take the seals, {seals} of 3',
  warden: 'slay the warden',
  lich: 'slay the lich',
};

/** The bare floors of all the plans. */
const FLOORS = '.,:_-`';
/** And all else in them that can be walked over or opened. */
const WALKABLE = `${FLOORS};DRBG>$cgfhrlkbtuioeAY`;
/** No monster starts within this many cells of the gate. */
const CALM = 8;
/** The floor from which the music is darker. */
const DEPTHS = 6;

/** The text of a floor's map. */
export function generateFloor(place: Floor): string {
  const { seed, floor } = place;
  const region = regionOf(place);
  const random = randomFor(seed, floor);
  const draft = dig(region, Math.min(24 + 2 * floor, 42), seed + floor, random);
  setTask(draft, region);
  populate(draft, region, floor, random);
  const title = `Floor ${floor}, ${region.name}`;
  const settings = [
    `name = "${floorTitle(place)}"`,
    `next = "${descentName({ seed, floor: floor + 1 })}"`,
    `goal = "${title}: take one perk"`,
    `music = "${region.task === 'lich' ? 'boss' : floor < DEPTHS ? 'descent' : 'depths'}"`,
    'angle = 0',
    'tools = ["sword", "wand", "bomb"]',
    'include = "common.toml"',
    'ammo = { charges = 24, bombs = 2 }',
    ...(floor === 1 ? ['armor = 50'] : []),
    'carry = ["health", "tools", "score", "ammo", "armor"]',
    region.settings,
  ];
  const opened = `{ sound = "secret" }, { goal = "${title}: the way down is open, in its lair" }`;
  const lastSeal = `{ count = "seals" }, { needs = "seals", at-least = 3 }, { end = "won" }`;
  const boss =
    region.task === 'lich'
      ? 'thing = "lich", health = 600, damage = 12, cooldown = 1.4, flinch = 1'
      : `thing = "ogre", name = "warden", size = 1.5, light = "#ff4030", health = ${floor < 4 ? 200 : 360}, speed = 1.8, charges = true, flinch = 1, knockback = 1.2`;
  const { o: _barrel, ...plan } = region.legend;
  const scenery = Object.entries(plan).filter(([symbol]) => !PLAN_MONSTERS.includes(symbol));
  const legend = {
    ...Object.fromEntries(scenery.map(([symbol, entry]) => [RENAMED[symbol] ?? symbol, entry])),
    ...landingLegend(region, `${title}: ${GOALS[region.task]}`),
    X: `{ ${boss}, boss = true, on-death = [{ spawn = ">", at = "X" }, ${opened}] }`,
    S: `{ thing = "gem", name = "seal", size = 0.7, light = "#e060ff", light-radius = 5, on-take = [${lastSeal}] }`,
  };
  return writeMap(settings, legend, draft);
}

/** A square plan with no monsters, and a landing to its west. */
function dig(region: Region, side: number, landing: number, random: Random): Draft {
  const plan = new Draft(side, side);
  region.draw(plan, random);
  // A dungeon's start has its back to the west wall or the north one. In the second case the plan is mirrored to suit.
  const isMirrored = WALKABLE.includes(plan.cells[plan.cells.indexOf('@') - 1]);
  const draft = new Draft(LANDING_WIDTH + side, side + 2 * LANDING_REACH);
  plan.each(plan.bounds, (cell, x, y) => {
    // A plan's barrels become powder kegs.
    const symbol = RENAMED[plan.cells[cell]] ?? plan.cells[cell].replace('o', '!');
    const isMonster = PLAN_MONSTERS.includes(symbol);
    const floorNearby = (): string =>
      plan.ring.map((step) => plan.cells[cell + step]).find((near) => FLOORS.includes(near)) ?? '.';
    const [across, down] = isMirrored ? [y, x] : [x, y];
    draft.cells[draft.at(LANDING_WIDTH + across, LANDING_REACH + down)] = isMonster ? floorNearby() : symbol;
  });
  drawLanding(draft, draft.cells.indexOf('@'), landing);
  return draft;
}

/** The bare floor that can be walked to from a cell without entering the landing, nearest first. */
const floorsFrom = (draft: Draft, from: number, over = WALKABLE): number[] =>
  draft.flood(from, over).filter((cell) => FLOORS.includes(draft.cells[cell]));

function gap({ width }: Draft, a: number, b: number): number {
  return Math.max(Math.abs((a % width) - (b % width)), Math.abs(Math.floor(a / width) - Math.floor(b / width)));
}

/** Puts a boss or a seal in the exit's place. Each further seal is as far as can be from the others and the gate. */
function setTask(draft: Draft, { task }: Region): void {
  if (task === 'find') return;
  const { cells } = draft;
  const taken = [cells.indexOf('+'), cells.indexOf('>')];
  const free = floorsFrom(draft, taken[0] + 1);
  const room = (cell: number): number => Math.min(...taken.map((other) => gap(draft, cell, other)));
  while (task === 'seals' && taken.length < 4) taken.push(free.reduce((a, b) => (room(b) > room(a) ? b : a)));
  for (const cell of taken.slice(1)) cells[cell] = task === 'seals' ? 'S' : 'X';
}

/** Monsters come in packs, so that a perk that strikes several has several to strike. Each guards supplies. */
function populate(draft: Draft, { natives, landing }: Region, floor: number, random: Random): void {
  const { cells } = draft;
  const gate = cells.indexOf('+');
  const over = `${WALKABLE}SX${landing.pool === 'water' ? '~' : ''}`;
  const far = floorsFrom(draft, gate + 1, over).filter((cell) => gap(draft, cell, gate) > CALM);
  const free = (): number[] => far.filter((cell) => FLOORS.includes(cells[cell]));
  const met = Object.entries(ENCOUNTERS).flatMap(([symbol, first]) => (first <= floor ? symbol : []));
  const common = [...met, ...met.filter((symbol) => natives.includes(symbol))];
  const packs = Math.min(3 + floor, 14);
  const leaders: number[] = [];
  const room = (cell: number): number => Math.min(...leaders.map((other) => gap(draft, cell, other)));
  for (let pack = 0; pack < packs; pack++) {
    const places = free();
    // The roomiest of several tries keeps the packs apart.
    const leader = Array.from({ length: 6 }, () => random.pick(places)).reduce((a, b) => (room(b) > room(a) ? b : a));
    leaders.push(leader);
    const near = floorsFrom(draft, leader).filter((cell) => places.includes(cell) && gap(draft, cell, leader) < 3);
    // The newest kinds lead the first packs, so that each is met.
    const members = [met.at(-1 - pack) ?? random.pick(common)];
    while (members.length < Math.min(3 + Math.floor(floor / 4), 6)) members.push(random.pick(common));
    const prize = ['A', 'i', floor > 1 ? 'Y' : 'o'][pack] ?? random.pick([...(floor > 1 ? 'iiioe' : 'i')]);
    const keg = near.findIndex((cell) => draft.isOutOfTheWay(cell, FLOORS, '#'));
    if (keg >= 0 && pack % 2 === 0) cells[near.splice(keg, 1)[0]] = '!';
    for (const symbol of [...members, 'h', prize]) {
      if (near.length > 0) cells[near.splice(random.between(0, near.length - 1), 1)[0]] = symbol;
    }
  }
}
