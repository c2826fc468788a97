// In version 2 a `map` line holds a whole map, and a `level` line names one by its number.

import type { LoadedMap } from '../maps/load.ts';
import { type MapPack, unpackMap } from '../maps/pack.ts';
import { MAX_CELL_WIDTH } from '../maps/schema/limits.ts';
import { flag, isTable, list, mustBe, number, oneOf, type Type, table } from '../schema/types.ts';
import { DIFFICULTIES, RULES_VERSION } from '../sim/state.ts';
import { type JsonLine, place, seed, string } from './lines.ts';
import type { Start } from './start.ts';

const MAX_LISTED = 1000;

const isContent = (value: unknown): boolean =>
  typeof value === 'string' ||
  (isTable(value) &&
    typeof value.base64 === 'string' &&
    value.base64.length % 4 === 0 &&
    /^[A-Za-z\d+/]*={0,2}$/.test(value.base64));

const contents: Type<MapPack['files']> = (value, field) =>
  isTable(value) && Object.values(value).every(isContent)
    ? (value as MapPack['files'])
    : mustBe(field, 'the text or base64 of each file, by its path');

const MAP = table({
  file: string,
  walls: string,
  floors: string,
  manifest: string,
  level: string,
  cellWidth: number(1, MAX_CELL_WIDTH, 1),
  files: contents,
} satisfies Record<keyof MapPack, unknown>);

const LEVEL = table({
  map: number(1, Number.MAX_SAFE_INTEGER, 1),
  rulesVersion: number(1, RULES_VERSION, 1),
  seed,
  peaceful: flag,
  respawn: flag,
  difficulty: oneOf(DIFFICULTIES),
  players: list(table({ name: string, at: place }), MAX_LISTED, 0),
  rules: list(string, MAX_LISTED),
});

export class Version2Levels {
  private readonly maps: LoadedMap[] = [];

  addMap(line: JsonLine): void {
    const { file, files, ...options } = line.as(MAP);
    if (file === undefined || files?.[file] === undefined) line.stop('a map needs "files", with its "file" among them');
    this.maps.push(unpackMap({ file, files, ...options }));
  }

  read(line: JsonLine): { map: LoadedMap; start: Start; rules?: readonly string[] } {
    if (Number(line.json.rulesVersion) > RULES_VERSION) {
      line.stop('this game was played by the rules of a later version; upgrade raycast-term', 'rulesVersion');
    }
    const { map: number, rules, players, ...settings } = line.as(LEVEL);
    if (number === undefined || players === undefined || settings.rulesVersion === undefined) {
      line.stop('a level needs "map", "rulesVersion" and "players"');
    }
    const map = this.maps[number - 1] ?? line.stop(`there is no map ${number} before this line`, 'map');
    return { map, rules, start: { ...settings, players: players.map(({ name = 'you', at }) => ({ name, at })) } };
  }
}
