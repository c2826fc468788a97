import type { Material } from '../world/material.ts';
import { Regions } from '../world/regions.ts';
import type { Action } from '../world/sprite.ts';
import type { Body } from './body.ts';
import type { Kind } from './kinds.ts';
import type { Lamp } from './lamp.ts';
import type { Lights } from './lights.ts';
import type { Placement } from './map.ts';

/** Anything in the world that is not a block or a player: a prop, an item, a monster, a shot. */
export class Thing implements Body {
  readonly kind: Kind;
  /** Where it began. */
  readonly home: Placement;
  x: number;
  y: number;
  z: number;
  angle: number;
  rise = 0;
  ground: Material | undefined = undefined;
  action: Action = 'stand';
  /** The tick at which the action began. */
  since = 0;
  /** The tick at which it may next attack, or change its mind. */
  readyAt = 0;
  /** The tick of its last wound. */
  hurtAt = -Infinity;
  health: number;
  /** Whether it stands in the way. */
  solid: boolean;
  /** How many times it has spoken. */
  spoken = 0;
  lamp: Lamp | undefined = undefined;

  constructor(home: Placement) {
    this.home = home;
    this.kind = home.kind;
    this.x = home.x;
    this.y = home.y;
    this.z = home.z;
    this.angle = home.angle;
    this.health = home.kind.health ?? 0;
    this.solid = home.kind.solid ?? (isMonster(home.kind) || isWanderer(home.kind));
  }

  begin(action: Action, tick: number): void {
    if (action === this.action && (action === 'walk' || action === 'stand')) return;
    this.action = action;
    this.since = tick;
  }
}

export const isMonster = (kind: Kind): boolean => kind.health !== undefined;
export const isWanderer = (kind: Kind): boolean => !isMonster(kind) && (kind.speed ?? 0) > 0;

/** All the things of a game, filed by region so that finding the near ones costs the same in any size of world. */
export class Things {
  readonly regions: Regions<Thing[]>;
  private readonly lights: Lights;

  constructor(width: number, height: number, lights: Lights) {
    this.regions = new Regions(width, height, () => []);
    this.lights = lights;
  }

  add(placement: Placement): Thing {
    const thing = new Thing(placement);
    this.regions.get(thing.x, thing.y).push(thing);
    thing.lamp = this.lights.add(thing.kind, thing);
    return thing;
  }

  remove(thing: Thing): void {
    this.unfile(thing, thing.x, thing.y);
    this.putOut(thing);
  }

  putOut(thing: Thing): void {
    if (thing.lamp) this.lights.remove(thing.lamp);
    thing.lamp = undefined;
  }

  /** To be called after a thing has moved from (x, y). Its light follows in half-cell steps. */
  moved(thing: Thing, x: number, y: number): void {
    if (this.regions.indexOf(x, y) !== this.regions.indexOf(thing.x, thing.y)) {
      this.unfile(thing, x, y);
      this.regions.get(thing.x, thing.y).push(thing);
    }
    const { lamp } = thing;
    if (!lamp) return;
    if (Math.abs(lamp.x - thing.x) + Math.abs(lamp.y - thing.y) > 0.5 || lamp.z < thing.z || lamp.z > thing.z + 1) {
      this.lights.remove(lamp);
      thing.lamp = this.lights.add(thing.kind, thing);
    }
  }

  /** The things within `reach` cells of a point on both axes, at any height. */
  near(x: number, y: number, reach: number): Thing[] {
    const near: Thing[] = [];
    this.regions.around(x, y, reach, (things) => {
      for (const thing of things)
        if (Math.abs(thing.x - x) <= reach && Math.abs(thing.y - y) <= reach) near.push(thing);
    });
    return near;
  }

  private unfile(thing: Thing, x: number, y: number): void {
    const things = this.regions.get(x, y);
    things.splice(things.indexOf(thing), 1);
  }
}
