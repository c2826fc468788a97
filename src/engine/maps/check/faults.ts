// Warnings about a map that loads: unreachable goals, doors that never open, items that nothing gives, and action loops.

import { CARRIABLE, type Carriable } from '../../sim/map.ts';
import { TALLIES } from '../../sim/triggers.ts';
import { firstPlace } from '../grid.ts';
import { findNext, type LoadedMap } from '../load.ts';
import { didYouMean, type Problem, quote, Report } from '../problems.ts';
import type { Entry, WrittenStep } from '../schema/description.ts';
import { goTargets, productOf, stepsIn } from '../targets.ts';
import { type Playthrough, playthroughOf } from './playthrough.ts';

/** `carried` names the keys, tools and counters that earlier levels may carry over. */
export function findFaults(map: LoadedMap, carried: readonly string[]): Problem[] {
  const report = new Report();
  const steps = stepsIn(map.description);
  const given = new Set([...givenBy(map, CARRIABLE), ...TALLIES, ...carried]);
  const hasGoals = steps.length > 0 || map.things.some(({ kind }) => kind.exit || kind.key);
  // Builders can get anywhere.
  const played = hasGoals && map.palette.length === 0 ? playthroughOf(map, carried) : undefined;
  checkNames(map, steps, given, report);
  checkDoors(map, steps, given, played, report);
  if (played) checkGoals(map, steps, played, report);
  checkLoops(map, report);
  return report.problems();
}

/** The names of the keys, tools or counters that a player can get in a map. */
export function givenBy({ description, things, kit, content }: LoadedMap, sorts: readonly Carriable[]): string[] {
  const steps = stepsIn(description);
  const made = steps.flatMap((step) => description.legend.get(productOf(step) ?? '')?.thing ?? []);
  const kinds = [...new Set(things.map(({ kind }) => kind)), ...made];
  const named = (type: 'give' | 'count'): string[] => steps.flatMap((step) => (step.type === type ? step.name : []));
  const given: Partial<Record<Carriable, readonly string[]>> = {
    keys: [...kinds.flatMap(({ key }) => key ?? []), ...named('give')],
    tools: [
      ...kinds.flatMap(({ tool }) => tool ?? []),
      ...(kit?.tools ?? content.startingTools),
      ...named('give').filter((name) => content.tools.has(name) || kit?.ownTools.has(name)),
    ],
    counters: named('count'),
  };
  return sorts.flatMap((sort) => given[sort] ?? []);
}

function checkNames(map: LoadedMap, steps: readonly WrittenStep[], given: ReadonlySet<string>, report: Report): void {
  const { file, origin, description } = map.campaign?.map ?? map;
  const nextMaps = goTargets(description);
  // A campaign decides what follows each of its levels.
  for (const { name, where } of description.next && !map.campaign ? [description.next, ...nextMaps] : nextMaps) {
    if (findNext({ file, next: name, origin, content: map.content })) continue;
    report.warn(where, `the next map ${quote(name)} is neither beside this one nor packaged`);
  }
  for (const step of steps) {
    const checkName = (key: string, name: string | undefined): void => {
      if (name === undefined || given.has(name)) return;
      const hint = didYouMean(name, given, '; add an item with that "key", a "give" or a "count"');
      report.warn(step.where, `"${key}" names ${quote(name)}, which nothing gives${hint}`);
    };
    if (step.type === 'needs' || step.type === 'unless' || step.type === 'take') checkName(step.type, step.name);
    for (const { needs, unless } of step.type === 'ask' ? step.choices : []) {
      checkName('needs', needs);
      checkName('unless', unless);
    }
  }
}

function checkDoors(
  { description: { storeys, legend } }: LoadedMap,
  steps: readonly WrittenStep[],
  given: ReadonlySet<string>,
  played: Playthrough | undefined,
  report: Report,
): void {
  for (const { grid } of storeys) {
    for (const [index, symbol] of grid.symbols.entries()) {
      const { door, lock, locked } = legend.get(symbol) ?? {};
      if (!door || grid.counts[index] === 0 || !(locked || (lock && !given.has(lock)))) continue;
      const openers = steps.filter(
        (step) => (step.type === 'open' || step.type === 'toggle') && step.target === symbol,
      );
      const warn = (why: string): undefined => report.warn(firstPlace(grid, index), `nothing opens this door${why}`);
      if (openers.length === 0) {
        // Code that hears a signal may open it.
        if (locked && steps.some(({ type }) => type === 'signal')) continue;
        warn(locked ? `; give a lever on-use = [{ open = ${quote(symbol)} }]` : `: the map has no ${lock} key`);
      } else if (played && !openers.some((step) => played.done.has(step))) {
        warn(`: the action on line ${openers[0].where().line} cannot be set off from the start`);
      }
    }
  }
}

function checkGoals(map: LoadedMap, steps: readonly WrittenStep[], played: Playthrough, report: Report): void {
  const { storeys, legend } = map.description;
  for (const thing of map.things) {
    const { exit, key, name } = thing.kind;
    if (!(exit || key) || played.reached.has(thing)) continue;
    const [x, y] = [Math.floor(thing.x), Math.floor(thing.y)];
    const storey = storeys.findLast(
      ({ level, grid }) =>
        level <= thing.z && legend.get(grid.symbols[grid.cells[y * grid.width + x]])?.thing === thing.kind,
    );
    const message = `this ${exit ? 'exit' : name} cannot be reached from the start; open a way to it`;
    if (storey) report.warn(storey.grid.where(x, y), message);
  }
  const wins = (step: WrittenStep): boolean =>
    step.type === 'go' ||
    (step.type === 'end' && step.outcome === 'won') ||
    Boolean(legend.get(productOf(step) ?? '')?.thing?.exit);
  const ending = !played.won && steps.find(wins);
  if (ending) report.warn(ending.where, 'this way to win cannot be reached from the start, and nor can any other');
}

/** The steps of an entry that are sure to trigger another entry's actions, at once or on the next tick. */
function chainsFrom(symbol: string, { on = {} }: Entry, legend: ReadonlyMap<string, Entry>): WrittenStep[] {
  const sure = (steps: readonly WrittenStep[] = []): readonly WrittenStep[] => {
    const end = steps.findIndex(({ type }) => /^(needs|unless|once|wait|ask|keypad|teleport|end|go)$/.test(type));
    return end < 0 ? steps : steps.slice(0, end);
  };
  return [
    ...sure(on.enter).filter(
      (step) =>
        step.type === 'become' && step.target === symbol && step.into !== symbol && legend.get(step.into)?.on?.enter,
    ),
    ...sure(on.take).filter(
      (step) => step.type === 'spawn' && step.at === undefined && legend.get(step.target)?.on?.take,
    ),
  ];
}

function checkLoops({ description: { legend } }: LoadedMap, report: Report): void {
  const seen = new Set<string>();
  const visit = (symbol: string, path: readonly string[]): void => {
    if (seen.has(symbol)) return;
    seen.add(symbol);
    const here = [...path, symbol];
    for (const step of chainsFrom(symbol, legend.get(symbol) ?? {}, legend)) {
      const next = productOf(step) as string;
      const loop = here.includes(next) && [...here.slice(here.indexOf(next)), next].slice(-8).map(quote).join(' to ');
      if (loop) report.warn(step.where, `a loop of actions, from ${loop}; break it with "once" or "wait"`);
      else visit(next, here);
    }
  };
  for (const [symbol, { unused }] of legend) if (!unused) visit(symbol, []);
}
