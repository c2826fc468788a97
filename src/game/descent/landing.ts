// The room in which a floor of the descent begins. Taking one of its three rewards removes the others and opens its gate.

import type { Random } from 'raycast-term/core';
import type { Draft } from '../generate/draft.ts';
import { WEAPONS } from '../weapons/weapons.ts';

const ROOM = [
  '##H#H#####', //
  '#F...1...#',
  '#........I',
  'H@,,,2,,,+',
  '#........I',
  '#F...3...#',
  '##H#H#####',
];

export const LANDING_WIDTH = ROOM[0].length;

/** Draws it at the west edge, and digs from its gate to the cell `end`, which must be three cells from the top and bottom. */
export function drawLanding(draft: Draft, end: number): void {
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
  const damage = Math.min(Math.round((WEAPONS[tool].weapon?.damage ?? 0) * (1 + floor / 5)), 100_000);
  return { name: `${tool} +${floor}`, keys: `thing = "${tool}", weapon = { damage = ${damage} }` };
}

/** The legend of a floor's landing, and a line that names its rewards from left to right. */
export function offer(floor: number, random: Random, then: string): { legend: Record<string, string>; goal: string } {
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
