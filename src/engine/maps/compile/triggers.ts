// Works out beforehand every form that a cell can take in play, so that its materials have their ids from the start.

import type { Form, Role, Spot, Triggers } from '../../sim/triggers.ts';
import type { Report } from '../problems.ts';
import type { Entry, Faces, MapDescription, Name } from '../schema/description.ts';
import { MAX_FORMS } from '../schema/limits.ts';
import { hasTriggers, placeOf, stepsIn } from '../targets.ts';
import type { Pictures } from './pictures.ts';
import { type FloorPlan, NOTHING } from './plan.ts';

export function compileTriggers(
  description: MapDescription,
  plans: readonly FloorPlan[],
  width: number,
  pictures: Pictures,
  report: Report,
): Triggers | undefined {
  if (!hasTriggers(description)) return undefined;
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
  return { roles, timers, goal, spots, bySymbol, byCell };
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
    const formAt = (x: number, y: number, symbol: string): Form => {
      const entry = legend.get(symbol) ?? {};
      const entryOn = switched.get(symbol);
      return {
        blocks: plan.columnAs(x, y, entry),
        blocksOn: entryOn && plan.columnAs(x, y, entryOn),
        z: plan.standingZ(entry),
      };
    };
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
        const above = plans.slice(storey + 1).find((upper) => upper.symbolAt(x, y) !== NOTHING);
        spots.push({ x, y, z: level, top: above ? above.level - 1 : Infinity, symbol, forms });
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
