// Works out what a player can achieve in a map: it searches for reachable places, runs the actions found there, and
// repeats. It is optimistic, so that a warning is never false: no item is used up, and no door shuts again.

import type { Placement } from '../../sim/entities.ts';
import { isKillable, type Kind } from '../../sim/kinds.ts';
import { allLists, type Form, type Spot, type Step, TALLIES } from '../../sim/triggers.ts';
import type { Point } from '../../world/ray.ts';
import type { LoadedMap } from '../load.ts';
import { ReachSearch } from './reach.ts';

/** The distances, in cells between centres, from which a thing can be used and an enemy can be shot. */
const USE_RANGE = 2.5;
const SHOT_RANGE = 16;
/** With more enemies than this, all are assumed to be in range, since checking each would take too long. */
const MAX_SIGHT_CHECKS = 500;

/** Something that happens once its condition holds, such as that a player can reach it. */
interface PendingTrigger {
  isReady(): boolean;
  run(): void;
}

const playthroughs = new WeakMap<LoadedMap, { readonly carried: string; readonly played: Playthrough }>();

/** The warnings and the solver ask for the same playthrough, and in a large map it takes seconds. */
export function playthroughOf(map: LoadedMap, carried: readonly string[]): Playthrough {
  const known = playthroughs.get(map);
  const played = known?.carried === JSON.stringify(carried) ? known.played : new Playthrough(map, carried);
  playthroughs.set(map, { carried: JSON.stringify(carried), played });
  return played;
}

export class Playthrough {
  /** The map's own things that can be reached, and the steps that can be run. */
  readonly reached = new Set<Placement>();
  readonly done = new Set<Step>();
  won = false;
  private readonly map: LoadedMap;
  private readonly search: ReachSearch;
  /** The largest amount that a player can have of each key, tool and counter. */
  private readonly inventory = new Map<string, number>();
  /** For each cell that actions name, the legend symbols that it can become. */
  private readonly symbols = new Map<Spot, Set<string>>();
  private readonly hasManyEnemies: boolean;
  private pending: PendingTrigger[] = [];

  /** `carried` names what players may have from earlier levels. */
  constructor(map: LoadedMap, carried: readonly string[] = []) {
    const { things, triggers } = map;
    this.map = map;
    this.search = new ReachSearch(map, forcedTeleports(map));
    this.hasManyEnemies = things.filter(({ kind }) => isKillable(kind)).length > MAX_SIGHT_CHECKS;
    for (const name of [...TALLIES, ...carried, ...(map.kit?.tools ?? map.content.startingTools)])
      this.gain(name, Infinity);
    for (const name of carried) this.search.useKey(name);
    for (const thing of things) this.addThing(thing.kind, thing, 1, thing);
    for (const spot of triggers?.spots ?? []) this.addSpot(spot, spot.symbol);
    for (const { steps, stopped } of triggers?.timers ?? []) if (!stopped) this.run(steps, Infinity);
    do this.search.explore();
    while (this.runReadyTriggers() || this.tryForms());
  }

  private runReadyTriggers(): boolean {
    const all = this.pending;
    const open = new Set(all.filter((trigger) => trigger.isReady()));
    this.pending = all.filter((trigger) => !open.has(trigger));
    for (const trigger of open) trigger.run();
    return open.size > 0;
  }

  /** Explores with the cells that change in each of their forms in turn. Returns whether that led anywhere new. */
  private tryForms(): boolean {
    const before = this.search.size;
    const changing = [...this.symbols].filter(([, symbols]) => symbols.size > 1);
    for (const symbol of new Set(changing.flatMap(([, symbols]) => [...symbols]))) {
      const spots = changing.flatMap(([spot, symbols]) => (symbols.has(symbol) ? [spot] : []));
      for (const spot of spots) this.search.rebuild(spot, spot.forms.get(symbol) as Form);
      this.search.explore();
      if (this.runReadyTriggers()) return true;
    }
    return this.search.size > before;
  }

  private when(isReady: () => boolean, run: () => void): void {
    this.pending.push({ isReady, run });
  }

  private gain(name: string, amount: number): void {
    this.inventory.set(name, (this.inventory.get(name) ?? 0) + amount);
  }

  /** A thing with no position is spawned where a player has been. `times` is how many such things there can be. */
  private addThing(kind: Kind, at: Point | undefined, times: number, own?: Placement): void {
    const { search } = this;
    const on = this.map.triggers?.roles.get(kind.symbol ?? '')?.on ?? {};
    const isWithin = (range: number) => (): boolean => !at || search.touches(at) || search.sees(at, range);
    if (on.use) this.when(isWithin(kind.speed ? 3 * USE_RANGE : USE_RANGE), () => this.run(on.use, Infinity, times));
    if (on.death) this.when(this.hasManyEnemies ? () => true : isWithin(SHOT_RANGE), () => this.run(on.death, times));
    if (!(kind.exit || kind.key || kind.tool || on.take)) return;
    const take = (): void => {
      if (own) this.reached.add(own);
      this.won ||= Boolean(kind.exit);
      if (kind.tool) this.gain(kind.tool, 1);
      if (kind.key) this.giveKey(kind.key);
      this.run(on.take, times);
    };
    // An item that walks may come to the player.
    this.when(() => !at || Boolean(kind.speed && !kind.exit) || search.touches(at), take);
  }

  private giveKey(name: string): void {
    this.gain(name, 1);
    this.search.useKey(name);
  }

  private addSpot(spot: Spot, symbol: string): void {
    const symbols = this.symbols.get(spot) ?? new Set();
    if (symbols.has(symbol)) return;
    this.symbols.set(spot, symbols.add(symbol));
    const { on = {}, thing } = this.map.triggers?.roles.get(symbol) ?? {};
    const middle = centreOf(spot, symbol);
    if (thing && symbol !== spot.symbol) this.addThing(thing, middle, Infinity);
    if (on.enter)
      this.when(
        () => this.search.touches(middle),
        () => this.run(on.enter, Infinity, 1),
      );
    if (!on.use || thing?.sprite) return;
    // A wall can be used at any of its levels.
    const levels = Array.from({ length: (spot.forms.get(symbol) as Form).blocks.length }, (_, i) => spot.z + i);
    this.when(
      () => levels.some((z) => this.search.sees({ ...middle, z }, USE_RANGE)),
      () => this.run(on.use, Infinity, 1),
    );
  }

  /** Runs actions from index `from`. The list can be triggered `times` times in all, and `each` things or cells share it. */
  private run(steps: readonly Step[] = [], times = 1, each = times, from = 0): void {
    let repeats = times;
    for (let index = from; index < steps.length; index++) {
      const step = steps[index];
      const hasEnough = (): boolean =>
        step.type !== 'needs' || (this.inventory.get(step.name) ?? 0) >= (step.atLeast ?? 1);
      if (!hasEnough()) {
        this.when(hasEnough, () => this.run(steps, repeats, each, index));
        return;
      }
      // The steps after a question are run once, below, and not again after each of its choices.
      if (step.type === 'jump') return;
      if (step.type === 'ask') {
        this.runChoices(steps, index, repeats, each);
        index += step.length;
      }
      if (step.type === 'once' && !step.each && this.done.has(step)) return;
      if (step.type === 'once') repeats = step.each ? Math.min(repeats, each) : 1;
      if (step.type === 'count')
        this.gain(step.name, Math.max(step.to ?? ((step.by ?? 1) > 0 ? (step.by ?? 1) * repeats : 0), 0));
      if (!this.done.has(step)) {
        this.done.add(step);
        this.perform(step);
      }
    }
  }

  /** Runs each choice of the `ask` at this index, as soon as a player could have what it needs. */
  private runChoices(steps: readonly Step[], index: number, times: number, each: number): void {
    const { choices, length } = steps[index] as Step & { type: 'ask' };
    for (const [i, { needs, atLeast = 1, offset }] of choices.entries()) {
      const last = steps[index + (choices[i + 1]?.offset ?? length)];
      const repeats = last.type === 'jump' && last.by < 0 ? Infinity : times;
      this.when(
        () => needs === undefined || (this.inventory.get(needs) ?? 0) >= atLeast,
        () => this.run(steps, repeats, each, index + 1 + offset),
      );
    }
  }

  /** Calls `act` for each spot that can be this symbol, now or later. */
  private forSpots(symbol: string, act: (spot: Spot) => void): void {
    for (const spot of this.map.triggers?.spots ?? []) {
      if (spot.forms.has(symbol))
        this.when(
          () => Boolean(this.symbols.get(spot)?.has(symbol)),
          () => act(spot),
        );
    }
  }

  private arrive(spot: Spot, symbol: string): void {
    if (spot.forms.size > 1) this.search.rebuild(spot, spot.forms.get(symbol) as Form);
    this.search.arrive(centreOf(spot, symbol));
    this.search.explore();
  }

  private perform(step: Step): void {
    const { search, map } = this;
    if (step.type === 'open' || step.type === 'toggle') this.forSpots(step.target, (spot) => search.openDoor(spot));
    else if (step.type === 'teleport') this.forSpots(step.target, (spot) => this.arrive(spot, step.target));
    else if (step.type === 'become') this.forSpots(step.target, (spot) => this.addSpot(spot, step.into));
    else if (step.type === 'signal') for (const door of doorsForCode(map)) search.openDoor(door);
    else if (step.type === 'give') this.giveKey(step.name);
    else if (step.type === 'go' || (step.type === 'end' && step.outcome === 'won')) this.won = true;
    else if (step.type === 'start') {
      for (const timer of map.triggers?.timers ?? []) {
        if (timer.name === step.name) this.run(timer.steps, Infinity);
      }
    } else if (step.type === 'spawn') {
      const { at } = step;
      const kind = map.triggers?.roles.get(step.target)?.thing;
      if (!kind) return;
      if (at === undefined) this.addThing(kind, undefined, Infinity);
      else this.forSpots(at, (spot) => this.addThing(kind, centreOf(spot, at), Infinity));
    }
  }
}

const centreOf = ({ x, y, forms }: Spot, symbol: string): Point => ({
  x: x + 0.5,
  y: y + 0.5,
  z: (forms.get(symbol) as Form).z,
});

/** The locked doors that no action opens. Code that hears a signal may open them. */
function doorsForCode({ movers, triggers }: LoadedMap): Point[] {
  const opened = (triggers ? allLists(triggers) : [])
    .flat()
    .flatMap((step) => (step.type === 'open' || step.type === 'toggle' ? step.target : []));
  const spots = triggers?.spots.filter(({ symbol }) => opened.includes(symbol)) ?? [];
  const cells = new Set(spots.map(({ x, y, z }) => `${x} ${y} ${z}`));
  return movers.filter((plan) => plan.type === 'door' && plan.locked && !cells.has(`${plan.x} ${plan.y} ${plan.z}`));
}

/** The cells that nobody can walk across, because they always send a player away at once. */
function forcedTeleports({ triggers }: LoadedMap): Point[] {
  if (!triggers) return [];
  const changed = allLists(triggers).flatMap((steps) =>
    steps.flatMap((step) => (step.type === 'become' ? step.target : [])),
  );
  return triggers.spots.flatMap((spot) => {
    const first = triggers.roles
      .get(spot.symbol)
      ?.on.enter?.find(({ type }) => /^(teleport|needs|unless|once|wait|ask|keypad)$/.test(type));
    const leads = first?.type === 'teleport' && triggers.bySymbol.has(first.target) && !changed.includes(first.target);
    return leads && spot.forms.size === 1 ? [centreOf(spot, spot.symbol)] : [];
  });
}
