import type { Color } from '../world/color.ts';
import { Regions } from '../world/regions.ts';
import type { Body } from './body.ts';
import type { Placement, Thing } from './entities.ts';
import { NEVER } from './intent.ts';
import { isKillable, isWanderer } from './kinds.ts';

/** A source of light. It never changes: a light that moves is a new lamp. */
export interface Lamp {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly color: Color;
  readonly radius: number;
  readonly flickers: boolean;
  /** Light is added up in this order, which decides its last bits. */
  readonly order: number;
}

/** A thing, with the fields that only the engine uses. */
export interface ThingState extends Thing, Readonly<Body> {
  /** The tick of its last wound. */
  readonly hurtAt: number;
  /** How many times it has spoken. */
  readonly spoken: number;
  /** Things in a region are iterated in this order, which is the order in which they entered it. */
  readonly order: number;
  readonly lamp: Lamp | undefined;
}

/** A thing that is in no game yet. */
export function makeThing(id: number, { kind, x, y, z, angle }: Placement): ThingState {
  return {
    id,
    kind: kind.base ?? kind.name,
    name: kind.name,
    traits: kind,
    home: { x, y, z, angle },
    x,
    y,
    z,
    angle,
    rise: 0,
    ground: undefined,
    action: 'stand',
    since: 0,
    readyAt: 0,
    hurtAt: NEVER,
    health: kind.health ?? 0,
    solid: kind.solid ?? (isKillable(kind) || isWanderer(kind)),
    awake: false,
    owner: 0,
    spoken: 0,
    order: id,
    lamp: undefined,
  };
}

/** A copy that V8 gives the same layout as `makeThing` does, which a spread would not. `Object.assign` is far slower. */
export function cloneThing(thing: ThingState): ThingState {
  const { id, kind, name, traits, home, x, y, z, angle, rise, ground, action, since, readyAt } = thing;
  const { hurtAt, health, solid, awake, owner, spoken, order, lamp } = thing;
  // biome-ignore format: several to a line, in the order of makeThing
  return { id, kind, name, traits, home, x, y, z, angle, rise, ground, action, since, readyAt, hurtAt, health, solid, awake, owner, spoken, order, lamp };
}

/** An index of a game's things: by id, and by region, so that finding the near ones costs the same in any world. */
export class Things {
  readonly regions: Regions<ThingState[]>;
  private readonly all: readonly ThingState[];
  /** Where the last thing was found. A rule asks for the same one several times running. */
  private last = 0;

  /** `all` is the state's own list. */
  constructor(width: number, height: number, all: readonly ThingState[]) {
    this.all = all;
    this.regions = new Regions(width, height, () => []);
    for (const thing of all.toSorted((a, b) => a.order - b.order)) this.regions.get(thing.x, thing.y).push(thing);
  }

  /** The place in the state's list, by binary search; −1 if there is no such thing. */
  indexOf(id: number | undefined): number {
    const { all } = this;
    let low = 0;
    for (let high = id === undefined ? 0 : all.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (all[middle].id < (id as number)) low = middle + 1;
      else high = middle;
    }
    return low < all.length && all[low].id === id ? low : -1;
  }

  get(id: number | undefined): ThingState | undefined {
    const { all, last } = this;
    if (last < all.length && all[last].id === id) return all[last];
    const index = this.indexOf(id);
    if (index < 0) return undefined;
    this.last = index;
    return all[index];
  }

  /** The things within `reach` cells of a point on both axes, at any height. */
  near(x: number, y: number, reach: number): ThingState[] {
    const near: ThingState[] = [];
    this.regions.around(x, y, reach, (things) => {
      for (let i = 0; i < things.length; i++) {
        const thing = things[i];
        // One branch, which is seldom taken. With `&&`, the first would often be mispredicted in a crowd.
        if (Number(Math.abs(thing.x - x) <= reach) & Number(Math.abs(thing.y - y) <= reach)) near.push(thing);
      }
    });
    return near;
  }
}
