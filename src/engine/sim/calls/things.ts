import type { Action } from '../../world/sprite.ts';
import type { Placement } from '../entities.ts';
import type { EntityState, Simulation } from '../game.ts';
import { isEnemy, MAX_LIGHT_RADIUS } from '../kinds.ts';
import { type Lamp, makeThing, type ThingState } from '../things.ts';
import { markAnimated, markChanged, nextSerial, writable } from './change.ts';

/** How far above a thing's feet its flame is. */
const FLAME_HEIGHT = 0.55;

export function spawn(game: Simulation, placement: Placement): ThingState {
  const thing = makeThing(nextSerial(game), placement);
  writable(game).entities.push(thing);
  game.things.regions.get(thing.x, thing.y).push(thing);
  if (isEnemy(thing.traits)) writable(game.totals).kills++;
  shine(game, thing, true);
  if (thing.traits.scripted) setAwake(game, thing, true);
  markChanged(game);
  return thing;
}

/** Does nothing for a thing that has already gone. */
export function remove(game: Simulation, thing: ThingState): void {
  const index = game.things.indexOf(thing.id);
  if (index < 0) return;
  writable(game).entities.splice(index, 1);
  unfile(game, thing, thing.x, thing.y);
  if (thing.health > 0 && isEnemy(thing.traits)) writable(game.totals).kills--;
  setAwake(game, thing, false);
  shine(game, thing, false);
  markChanged(game);
}

export function setSprite(game: Simulation, thing: ThingState, sprite: string | undefined): void {
  if (thing.traits.sprite === sprite) return;
  writable(thing).traits = { ...thing.traits, sprite };
  markChanged(game);
}

export function setAwake(game: Simulation, thing: ThingState, awake: boolean): void {
  if (thing.awake === awake) return;
  writable(thing).awake = awake;
  if (awake) writable(game).awake.push(thing.id);
  else writable(game).awake.splice(game.awake.indexOf(thing.id), 1);
}

/** `stand` and `walk` continue their animation. Any other action restarts from its first frame. */
export function begin(game: Simulation, entity: EntityState, action: Action): void {
  const loops = action === 'walk' || action === 'stand';
  if (loops && action === entity.action) return;
  writable(entity).action = action;
  writable(entity).since = game.ticks;
  if (loops) markChanged(game);
  else markAnimated(game);
}

/** Lights a thing's lamp where the thing now is, if its kind has one, or puts it out. */
export function shine(game: Simulation, thing: ThingState, on: boolean): void {
  const { traits: kind, x, y, z, lamp: before } = thing;
  if (kind.light === undefined) return;
  const after: Lamp | undefined = !on
    ? undefined
    : {
        x,
        y,
        z: z + Math.min(FLAME_HEIGHT, (kind.size ?? Infinity) / 2),
        color: kind.light,
        radius: Math.min(kind.lightRadius ?? 5, MAX_LIGHT_RADIUS),
        flickers: kind.flicker ?? false,
        order: nextSerial(game),
      };
  writable(thing).lamp = after;
  for (const watcher of game.watchers) watcher.lampChanged(before, after);
}

/** For this folder, once a thing has moved from (x, y). Its light follows in half-cell steps. */
export function refile(game: Simulation, thing: ThingState, x: number, y: number): void {
  const { regions } = game.things;
  if (regions.indexOf(x, y) !== regions.indexOf(thing.x, thing.y)) {
    unfile(game, thing, x, y);
    regions.get(thing.x, thing.y).push(thing);
    writable(thing).order = nextSerial(game);
  }
  const { lamp } = thing;
  if (!lamp) return;
  if (Math.abs(lamp.x - thing.x) + Math.abs(lamp.y - thing.y) > 0.5 || lamp.z < thing.z || lamp.z > thing.z + 1) {
    shine(game, thing, true);
  }
}

function unfile(game: Simulation, thing: ThingState, x: number, y: number): void {
  const things = game.things.regions.get(x, y);
  things.splice(things.indexOf(thing), 1);
}
