// Works out beforehand every form that a cell can take in play, so that its materials have their ids from the start.

import type { ExtraCells, Form, Role, Spot, Triggers } from '../../sim/triggers.ts';
import type { Material } from '../../world/material.ts';
import { MAX_SIDE } from '../../world/world.ts';
import { defaultEntry } from '../default-legend.ts';
import type { Report } from '../problems.ts';
import type { Entry, Faces, MapDescription, Name } from '../schema/description.ts';
import { MAX_FORMS } from '../schema/limits.ts';
import { atFile } from '../source.ts';
import { hasTriggers, placeOf, stepsIn } from '../targets.ts';
import { buildColumn } from './column.ts';
import { Materials } from './materials.ts';
import type { Pictures } from './pictures.ts';
import { FloorPlan, NOTHING } from './plan.ts';

export function compileTriggers(
  description: MapDescription,
  plans: readonly FloorPlan[],
  pictures: Pictures,
  report: Report,
): Triggers {
  const width = Math.max(0, ...plans.map(({ grid }) => grid.width));
  const { legend, timers = [], goal } = description;
  const roles = new Map<string, Role>();
  for (const [symbol, { on = {}, verb = 'use', thing, angle = 90 }] of legend) {
    const spriteOn = thing?.sprite && onName(thing.sprite);
    roles.set(symbol, {
      on,
      verb,
      thing,
      angle,
      spriteOn: spriteOn && pictures.hasSprite(spriteOn) ? spriteOn : undefined,
    });
  }
  const spots = findSpots(description, plans, pictures, report);
  const [bySymbol, byCell] = [new Map<string, number[]>(), new Map<number, number[]>()];
  for (const [index, { x, y, symbol }] of spots.entries()) {
    addTo(bySymbol, symbol, index);
    addTo(byCell, y * width + x, index);
  }
  return {
    roles,
    timers,
    goal,
    spots,
    bySymbol,
    byCell,
    extra: extraCells(description, plans, spots.length, pictures, report),
  };
}

const topOf = (plans: readonly FloorPlan[], storey: number, x: number, y: number): number =>
  (plans.slice(storey + 1).find((upper) => upper.symbolAt(x, y) !== NOTHING)?.level ?? Infinity) - 1;

function formOf(plan: FloorPlan, x: number, y: number, entry: Entry, entryOn: Entry | undefined): Form {
  return {
    blocks: plan.columnAs(x, y, entry),
    blocksOn: entryOn && plan.columnAs(x, y, entryOn),
    z: plan.standingZ(entry),
  };
}

/** Every set of arms that a thin wall can have. */
const ARMS = ['ws', 'we', 'wn', 'se', 'sn', 'en', 'wse', 'wsn', 'wen', 'sen', 'wsen'];

/** Ids count the cells of each storey in turn, from `firstId`. */
function extraCells(
  description: MapDescription,
  mapPlans: readonly FloorPlan[],
  firstId: number,
  pictures: Pictures,
  report: Report,
): ExtraCells {
  // The map's own list of materials must not grow, since games number theirs after it.
  const materials = new Materials(pictures, report);
  const plans = mapPlans.map((plan) => new FloorPlan(plan, description.legend, { ...plan.site, materials }));
  const legend = new Map<string, Entry | undefined>(description.legend);
  const entryOf = (symbol: string): Entry | undefined => {
    if (!legend.has(symbol) && plans.length > 0)
      legend.set(symbol, defaultEntry(report.content, symbol, atFile('game.run')));
    return legend.get(symbol);
  };
  const idOf = (storey: number, x: number, y: number): number => firstId + (storey * MAX_SIDE + y) * MAX_SIDE + x;
  const drawn = new Map<string, number[]>();
  return {
    materials: materials.list,
    role(symbol) {
      const entry = entryOf(symbol);
      const thing = entry?.thing && hasTriggers(description) ? { ...entry.thing, symbol } : entry?.thing;
      return entry && { on: {}, verb: '', thing, angle: 90 };
    },
    mover(symbol) {
      const { door, lift, secret } = entryOf(symbol) ?? {};
      return door ? 'door' : lift || secret ? 'other' : undefined;
    },
    drawnAs(symbol) {
      const ids = drawn.get(symbol) ?? [];
      for (const [storey, { grid, level }] of drawn.has(symbol) ? [] : plans.entries()) {
        const index = grid.symbols.indexOf(symbol);
        for (let cell = 0; index >= (level > 0 ? 1 : 0) && cell < grid.cells.length; cell++) {
          if (grid.cells[cell] === index) ids.push(idOf(storey, cell % grid.width, Math.floor(cell / grid.width)));
        }
      }
      drawn.set(symbol, ids);
      return ids;
    },
    at: (x, y) => plans.map((_, storey) => idOf(storey, x, y)),
    spot(id) {
      const cell = id - firstId;
      const [x, y, storey] = [
        cell % MAX_SIDE,
        Math.floor(cell / MAX_SIDE) % MAX_SIDE,
        Math.floor(cell / MAX_SIDE / MAX_SIDE),
      ];
      const plan = plans[storey];
      const symbol = plan.grid.symbols[plan.symbolAt(x, y)];
      return { x, y, z: plan.level, top: topOf(plans, storey, x, y), symbol, forms: new Map() };
    },
    form({ x, y, z }, symbol) {
      const entry = entryOf(symbol) ?? {};
      return formOf(plans.find(({ level }) => level === z) as FloorPlan, x, y, entry, switchedOn(entry, pictures));
    },
    findMaterial(name) {
      const find = (): Material | undefined => materials.list.find((material) => material.name === name);
      // A snapshot names its materials without the cells that made them, so every entry is tried.
      for (const { site } of find() ? [] : plans) {
        for (const entry of [...description.legend.values()].flatMap((each) =>
          [each, switchedOn(each, pictures) ?? []].flat(),
        )) {
          for (const arms of entry.thin ? ARMS : ['']) if (!find()) buildColumn(entry, site, arms);
        }
      }
      return find();
    },
  };
}

function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  list.push(item);
}

const onName = (name: string): string => `${name}-on`;

function findSpots(
  description: MapDescription,
  plans: readonly FloorPlan[],
  pictures: Pictures,
  report: Report,
): Spot[] {
  const { legend } = description;
  const steps = stepsIn(description);
  const named = new Set(steps.map(placeOf));
  const becomes = new Map<string, string[]>();
  for (const step of steps) if (step.type === 'become' && legend.has(step.into)) addTo(becomes, step.target, step.into);
  const switched = new Map([...legend].map(([symbol, entry]) => [symbol, switchedOn(entry, pictures)]));

  const spots: Spot[] = [];
  let made = 0;
  for (const [storey, plan] of plans.entries()) {
    const { grid, level } = plan;
    const isSpot = grid.symbols.map((symbol) => {
      const { on, thing } = legend.get(symbol) ?? {};
      return named.has(symbol) || Boolean(on?.enter || (on?.use && !thing?.sprite));
    });
    const formAt = (x: number, y: number, symbol: string): Form =>
      formOf(plan, x, y, legend.get(symbol) ?? {}, switched.get(symbol));
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        if (!isSpot[plan.symbolAt(x, y)]) continue;
        const symbol = grid.symbols[plan.symbolAt(x, y)];
        const forms = new Map([[symbol, formAt(x, y, symbol)]]);
        for (const from of forms.keys()) {
          for (const into of becomes.get(from) ?? []) if (!forms.has(into)) forms.set(into, formAt(x, y, into));
        }
        made += forms.size;
        if (made > MAX_FORMS) {
          const counted = 'counting each once more for all that it may become';
          report.stop(grid.where(x, y), `triggers name more than ${MAX_FORMS} cells, ${counted}`);
        }
        spots.push({ x, y, z: level, top: topOf(plans, storey, x, y), symbol, forms });
      }
    }
  }
  return spots;
}

/** An entry with `NAME-on` for each of its textures that has such a twin; nothing if none has. */
function switchedOn(entry: Entry, pictures: Pictures): Entry | undefined {
  const { wall, floor } = entry;
  const hasTwin = ({ name }: Name): boolean => pictures.isNamed(onName(name).toLowerCase());
  const twins = (faces: Faces): Faces =>
    faces.map((face) => (hasTwin(face) ? { ...face, name: onName(face.name) } : face));
  if (!wall?.some(hasTwin) && !(floor || []).some(hasTwin)) return undefined;
  return { ...entry, wall: wall && twins(wall), floor: floor && twins(floor) };
}
