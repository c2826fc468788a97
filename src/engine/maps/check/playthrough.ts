// Plays a map in outline: walks wherever a player can, sets off all that can be reached, and walks on. Every doubt is
// settled in the player's favour, so that a warning is never false: nothing is used up, and no door shuts again.

import { isMonster, type Kind } from '../../sim/kinds.ts';
import type { Placement } from '../../sim/map.ts';
import { STARTING_WEAPONS } from '../../sim/tools.ts';
import { allLists, type Form, type Spot, type Step, TALLIES } from '../../sim/triggers.ts';
import type { Point } from '../../world/ray.ts';
import type { LoadedMap } from '../load.ts';
import { Search } from './reach.ts';

/** Cells, from middle to middle, at which something can be used, and a monster shot. */
const USED_FROM = 2.5;
const SHOT_FROM = 16;
/** With more monsters than this, each is taken to be within shot: looking for them all would take too long. */
const MOST_SIGHTED = 500;

/** Something that happens once a player can get to it. */
interface Chance {
  isOpen(): boolean;
  take(): void;
}

export class Playthrough {
  /** The map's own things that can be got to, and the steps that can be run. */
  readonly reached = new Set<Placement>();
  readonly done = new Set<Step>();
  won = false;
  private readonly map: LoadedMap;
  private readonly search: Search;
  /** The most that can be had of each key, tool and counter. */
  private readonly most = new Map<string, number>();
  /** For each spot, the symbols that it can be. */
  private readonly symbols = new Map<Spot, Set<string>>();
  private readonly isThronged: boolean;
  private chances: Chance[] = [];

  /** `brought` names what players may have from earlier levels. */
  constructor(map: LoadedMap, brought: readonly string[] = []) {
    const { things, triggers } = map;
    this.map = map;
    this.search = new Search(map, forcedTeleports(map));
    this.isThronged = things.filter(({ kind }) => isMonster(kind)).length > MOST_SIGHTED;
    for (const name of [...TALLIES, ...brought, ...(map.kit?.tools ?? STARTING_WEAPONS)]) this.gain(name, Infinity);
    for (const name of brought) this.search.useKey(name);
    for (const thing of things) this.addThing(thing.kind, thing, 1, thing);
    for (const spot of triggers?.spots ?? []) this.addSpot(spot, spot.symbol);
    for (const { steps, stopped } of triggers?.timers ?? []) if (!stopped) this.run(steps, Infinity);
    do this.search.explore();
    while (this.takeChances() || this.tryForms());
  }

  private takeChances(): boolean {
    const all = this.chances;
    const open = new Set(all.filter((chance) => chance.isOpen()));
    this.chances = all.filter((chance) => !open.has(chance));
    for (const chance of open) chance.take();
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
      if (this.takeChances()) return true;
    }
    return this.search.size > before;
  }

  private when(isOpen: () => boolean, take: () => void): void {
    this.chances.push({ isOpen, take });
  }

  private gain(name: string, amount: number): void {
    this.most.set(name, (this.most.get(name) ?? 0) + amount);
  }

  /** With no place, it is somewhere that a player has been. `times` is how many such things there can be. */
  private addThing(kind: Kind, at: Point | undefined, times: number, own?: Placement): void {
    const { search } = this;
    const on = this.map.triggers?.roles.get(kind.symbol ?? '')?.on ?? {};
    const isWithin = (range: number) => (): boolean => !at || search.touches(at) || search.sees(at, range);
    if (on.use) this.when(isWithin(kind.speed ? 3 * USED_FROM : USED_FROM), () => this.run(on.use, Infinity, times));
    if (on.death) this.when(this.isThronged ? () => true : isWithin(SHOT_FROM), () => this.run(on.death, times));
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
    const middle = middleOf(spot, symbol);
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
      () => levels.some((z) => this.search.sees({ ...middle, z }, USED_FROM)),
      () => this.run(on.use, Infinity, 1),
    );
  }

  /** Runs a list from a step on. It can be run `times` times, and there are `each` of what it belongs to. */
  private run(steps: readonly Step[] = [], times = 1, each = times, from = 0): void {
    let repeats = times;
    for (let index = from; index < steps.length; index++) {
      const step = steps[index];
      const hasEnough = (): boolean => step.type !== 'needs' || (this.most.get(step.name) ?? 0) >= (step.atLeast ?? 1);
      if (!hasEnough()) {
        this.when(hasEnough, () => this.run(steps, repeats, each, index));
        return;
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
    this.search.arrive(middleOf(spot, symbol));
    this.search.explore();
  }

  private perform(step: Step): void {
    const { search, map } = this;
    if (step.type === 'open' || step.type === 'toggle') this.forSpots(step.target, (spot) => search.openDoor(spot));
    else if (step.type === 'teleport') this.forSpots(step.target, (spot) => this.arrive(spot, step.target));
    else if (step.type === 'become') this.forSpots(step.target, (spot) => this.addSpot(spot, step.into));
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
      else this.forSpots(at, (spot) => this.addThing(kind, middleOf(spot, at), Infinity));
    }
  }
}

const middleOf = ({ x, y, forms }: Spot, symbol: string): Point => ({
  x: x + 0.5,
  y: y + 0.5,
  z: (forms.get(symbol) as Form).z,
});

/** The cells that nobody can walk across, because they always send a player away at once. */
function forcedTeleports({ triggers }: LoadedMap): Point[] {
  if (!triggers) return [];
  const changed = allLists(triggers).flatMap((steps) =>
    steps.flatMap((step) => (step.type === 'become' ? step.target : [])),
  );
  return triggers.spots.flatMap((spot) => {
    const first = triggers.roles
      .get(spot.symbol)
      ?.on.enter?.find(({ type }) => /^(teleport|needs|unless|once|wait)$/.test(type));
    const leads = first?.type === 'teleport' && triggers.bySymbol.has(first.target) && !changed.includes(first.target);
    return leads && spot.forms.size === 1 ? [middleOf(spot, spot.symbol)] : [];
  });
}
