// The room in which a floor begins. Taking one of its three perks removes the others and opens its gate.

import type { Draft } from '../generate/draft.ts';
import type { Region } from './regions.ts';

/** The north half and the middle row of each plan. The south half is its mirror image, with `3` in place of `1`. */
const PLANS = [
  ['###########', '%%&%%&%%&%%', '%9=======9%', '%======1==|', '&"@""""2""+'],
  ['####%%&%%##', '###%%???%%#', '#%%%9===9%%', '%%=====1==&', '&"@""""2""+'],
  ['%%%%%&%%%%%', '%=|=====|=%', '%======9==&', '%======1==%', '&"@""""2""+'],
  ['%%&%%%%&%%%', '%?????????%', '%?????=9=?&', '%?????=1=?|', '&"@""""2""+'],
  ['######%&%##', '####%%%9%%#', '%%&%%====%%', '%9=====1==&', '&"@""""2""+'],
].map((half) => [
  ...half,
  ...half
    .slice(0, -1)
    .map((row) => row.replace('1', '3'))
    .reverse(),
]);

export const LANDING_WIDTH = PLANS[0][0].length;
/** The rows to each side of its middle one. */
export const LANDING_REACH = PLANS[0].length >> 1;

/** Draws plan number `plan` at the west edge, and digs from its gate to the cell `end`. */
export function drawLanding(draft: Draft, end: number, plan: number): void {
  const { cells, width } = draft;
  const west = end - (end % width);
  cells.fill(';', west, end);
  cells[end] = '.';
  PLANS[plan % PLANS.length].forEach((row, y) => {
    cells.splice(west + (y - LANDING_REACH) * width, row.length, ...row);
  });
}

/** `goal` is the line that is shown once the gate is open. */
export function landingLegend({ landing }: Region, goal: string): Record<string, string> {
  const { wall, accent, floor, path, pool, lamp } = landing;
  const symbols = ['1', '2', '3'];
  const actions = [...symbols.map((symbol) => `{ remove = "${symbol}" }`), '{ open = "+" }', `{ goal = "${goal}" }`];
  const perk = `{ thing = "perk", floor = "plate", on-take = [${actions.join(', ')}] }`;
  return {
    ...Object.fromEntries(symbols.map((symbol) => [symbol, perk])),
    '%': `{ wall = "${wall}" }`,
    '&': `{ wall = "${accent}", above = "${wall}" }`,
    '|': '{ wall = "pillar", above = "pillar" }',
    '=': `{ floor = "${floor}" }`,
    '"': `{ floor = "${path}" }`,
    '?': `{ floor = "${pool}", surface = "block" }`,
    9: `{ thing = "${lamp}", floor = "${floor}" }`,
    '+': `{ door = "bars", locked = true, above = "${wall}" }`,
    ';': `{ wall = "${wall}", headroom = 1 }`,
  };
}
