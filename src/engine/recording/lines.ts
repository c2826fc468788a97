// The lines of a recording that hold JSON.

import type { Report, Where } from '../maps/problems.ts';
import { at, type Source } from '../maps/source.ts';
import { isTable, list, mustBe, number, type Type } from '../schema/types.ts';
import type { GameMap } from '../sim/map.ts';
import { MAX_SIDE } from '../world/world.ts';
import type { Start } from './start.ts';

/** A line of one word and a JSON object. */
export interface JsonLine {
  readonly json: Record<string, unknown>;
  readonly where: Where;
  /** Throws a `MapError` if the object is not of this type. */
  as<T>(type: Type<T>): T;
  /** Throws a `MapError` that points at a key, or else at the object. */
  stop(message: string, key?: string): never;
}

export function readJsonLine(source: Source, line: number, word: string, report: Report): JsonLine {
  const text = source.lines[line];
  const offset = text.search(/\S/) + word.length;
  const where = at(source, line, Math.max(text.indexOf('{'), offset));
  let json: unknown;
  try {
    json = JSON.parse(text.slice(offset));
  } catch {}
  if (!isTable(json)) report.stop(where, `"${word}" must be followed by one JSON object, on the same line`);
  const locate = (key?: string | number): Where =>
    key !== undefined && text.includes(`"${key}"`) ? at(source, line, text.indexOf(`"${key}"`)) : where;
  return {
    json,
    where,
    as<T>(type: Type<T>): T {
      const value = type(json, { path: [], report, locate: ([key]) => locate(key) });
      report.throwIfFailed();
      return value as T;
    },
    stop: (message, key) => report.stop(locate(key), message),
  };
}

export const string: Type<string> = (value, field) =>
  typeof value === 'string' ? value : mustBe(field, 'text in quotes');

export const seed = number(0, 0xffffffff, 1);
export const place = list(number(-MAX_SIDE, MAX_SIDE), 5, 5);

export function checkPlaces(line: JsonLine, { players }: Start, map: GameMap): void {
  for (const [x, y, , angle, pitch] of players.flatMap(({ at }) => (at ? [at] : []))) {
    if (angle < 0 || angle > 360 || Math.abs(pitch) > 90) {
      line.stop('"at" must end with an angle from 0 to 360 and a pitch from -90 to 90', 'at');
    }
    if (x < 0 || y < 0 || x >= map.width || y >= map.height) {
      line.stop(`this game begins at ${x},${y}, which is outside its map`);
    }
  }
}
