// Finds the legend entries that a map's actions name, and warns of those that are missing or of the wrong kind.

import { ownToolOf, toolKeys } from '../sim/content.ts';
import { TALLIES } from '../sim/triggers.ts';
import { defaultEntry, isSolidWall } from './default-legend.ts';
import { didYouMean, quote, type Report } from './problems.ts';
import type { Entry, MapDescription, Name, WrittenStep } from './schema/description.ts';

/** Every step of a map, apart from those of the included entries that it does not use. */
export function stepsIn({ legend, timers = [] }: MapDescription): WrittenStep[] {
  const lists = [...legend.values()].flatMap(({ on = {}, unused }) => (unused ? [] : Object.values(on)));
  return [...lists, ...timers.map(({ steps }) => steps)].flat();
}

/** The maps that `go` steps lead to. */
export const goTargets = (description: MapDescription): Name[] =>
  stepsIn(description).flatMap((step) => (step.type === 'go' ? { name: step.map, where: step.where } : []));

export const hasTriggers = ({ legend, timers, goal }: MapDescription): boolean =>
  Boolean(timers?.length || goal) || [...legend.values()].some(({ on, locked }) => on || locked);

/** The symbol whose cells a step acts on, if any. */
export function placeOf(step: WrittenStep): string | undefined {
  if (step.type === 'spawn' || step.type === 'hurt') return step.at;
  return 'target' in step && step.type !== 'remove' ? step.target : undefined;
}

/** The symbol that a step brings into the map, if any. */
export const productOf = (step: WrittenStep): string | undefined =>
  step.type === 'spawn' ? step.target : step.type === 'become' ? step.into : undefined;

/** Marks the included entries that are neither drawn nor brought in by an action, and gives the others' warnings. */
function markUnused(description: MapDescription, report: Report): MapDescription {
  const { legend, storeys, timers = [] } = description;
  const own = [...legend].flatMap(([symbol, { included }]) => (included ? [] : symbol));
  if (own.length === legend.size) return description;
  const used = new Set([...own, ...drawnSymbols(storeys), ...timers.flatMap(({ steps }) => steps.map(productOf))]);
  // A set's loop also visits what is added to it.
  for (const symbol of used) {
    const { on = {}, included } = legend.get(symbol ?? '') ?? {};
    for (const step of Object.values(on).flat()) used.add(productOf(step));
    for (const [where, message] of included?.warnings ?? []) report.warn(where, message);
  }
  const marked = [...legend].map(
    ([symbol, entry]) => [symbol, used.has(symbol) ? entry : { ...entry, unused: true }] as const,
  );
  return { ...description, legend: new Map(marked) };
}

const drawnSymbols = (storeys: MapDescription['storeys']): string[] =>
  storeys.flatMap(({ grid }) => grid.symbols.filter((_, index) => grid.counts[index] > 0));

/** Adds a legend entry for each symbol that an action creates, and records each thing's symbol in its kind. */
export function findTargets(read: MapDescription, report: Report): MapDescription {
  const description = markUnused(read, report);
  checkTools(description, report);
  if (!hasTriggers(description)) return description;
  const steps = stepsIn(description);
  const { content } = report;
  const legend = new Map(description.legend);
  for (const step of steps) {
    const symbol = productOf(step);
    const usual = symbol !== undefined && !legend.has(symbol) && defaultEntry(content, symbol, step.where);
    if (usual) legend.set(symbol, usual);
    // A capital that occurs once is a flag by default, but one that an action transforms is meant as a wall.
    if (
      step.type === 'become' &&
      legend.get(step.target)?.thing === content.kinds.get(content.defaultLegend.loneCapital)
    ) {
      legend.set(step.target, defaultEntry(content, step.target, step.where) as Entry);
    }
  }
  for (const [symbol, entry] of legend) {
    const { thing } = entry;
    if (!thing) continue;
    // An item that has a `key` but does not look like one is for trading, so it is named "honey" and not "honey key".
    const isGoods = thing.name === `${thing.key} key` && entry.sprite && !entry.sprite.name.includes('key');
    legend.set(symbol, { ...entry, thing: { ...thing, symbol, name: (isGoods && thing.key) || thing.name } });
  }
  const found = { ...description, legend };
  checkSymbols(found, steps, report);
  checkNames(found, steps, report);
  return found;
}

function checkSymbols({ legend, storeys }: MapDescription, steps: readonly WrittenStep[], report: Report): void {
  const cells = new Set([
    ...drawnSymbols(storeys),
    ...steps.flatMap((step) => (step.type === 'become' ? step.into : [])),
  ]);
  const things = new Set([...cells, ...steps.map(productOf)]);
  for (const step of steps) {
    const warn = (symbol: string, what: string): undefined =>
      report.warn(step.where, `"${step.type}" names ${quote(symbol)}, ${what}`);
    const place = placeOf(step);
    const entry = legend.get(place ?? '');
    if (place !== undefined && !cells.has(place)) {
      const other = [place.toLowerCase(), place.toUpperCase()].find((symbol) => cells.has(symbol));
      warn(place, `which is missing from the grid; ${other ? `did you mean ${quote(other)}?` : 'draw it there'}`);
    } else if (place !== undefined && ['open', 'close', 'toggle'].includes(step.type) && !entry?.door) {
      warn(place, `which is no door; give it door = true, or use { become = [${quote(place)}, "."] }`);
    } else if (place !== undefined && step.type !== 'become' && isSolidWall(entry)) {
      warn(place, 'which is a wall; give it an entry such as { floor = "tiles" }');
    }
    if (step.type === 'spawn' || step.type === 'remove') {
      if (!legend.get(step.target)?.thing) warn(step.target, 'which is no thing; give it a "thing" in the legend');
      else if (!things.has(step.target)) warn(step.target, 'which is missing from the grid, and is never spawned');
    }
    if (step.type !== 'become') continue;
    if (!legend.has(step.into))
      report.error(step.where, `"become" names ${quote(step.into)}, which is not in the legend`);
    if ([entry, legend.get(step.into)].some((each) => each?.door || each?.secret || each?.lift)) {
      report.error(step.where, '"become" cannot make or unmake a door, a lift or a secret wall; use "open" for a door');
    }
  }
}

function checkNames({ timers = [] }: MapDescription, steps: readonly WrittenStep[], report: Report): void {
  const names = timers.flatMap(({ name }) => name ?? []);
  for (const step of steps) {
    if ((step.type === 'start' || step.type === 'stop') && !names.includes(step.name)) {
      const hint = didYouMean(step.name, names, '; give a timer that "name"');
      report.warn(step.where, `"${step.type}" names the timer ${quote(step.name)}, which is missing${hint}`);
    } else if (step.type === 'count' && TALLIES.some((tally) => tally === step.name)) {
      report.error(step.where, `the game itself counts ${quote(step.name)}; give this counter another name`);
    }
  }
}

function checkTools({ legend, tools = [] }: MapDescription, report: Report): void {
  const own = [...legend.values()].flatMap(({ thing }) => (ownToolOf(report.content, thing) && thing?.tool) || []);
  const known = [...report.content.tools.keys(), ...own];
  const orElse = toolKeys(report.content).map((key) => `, or give it a ${quote(key)}`);
  const named = [...tools, ...[...legend.values()].flatMap(({ tool }) => tool ?? [])];
  for (const { name, where } of named.filter(({ name }) => !known.includes(name.toLowerCase()))) {
    const hint = didYouMean(name, known, `; use one of ${known.join(', ')}${orElse.join('')}`);
    report.error(where, `unknown tool ${quote(name.toLowerCase())}${hint}`);
  }
}
