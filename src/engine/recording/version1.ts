// A `level` line of version 1 names its map, which may since have changed or gone.

import { beside, type Files, packagedFile } from '../maps/files.ts';
import { type LoadedMap, loadMap, parseMap } from '../maps/load.ts';
import { headline } from '../maps/problems.ts';
import { flag, mustBe, type Type, table } from '../schema/types.ts';
import { type JsonLine, place, seed, string } from './lines.ts';
import type { Start } from './start.ts';

/** Where a recording is, for the paths in it. */
export interface Origin {
  readonly files: Files;
  readonly path: string;
}

const LEVEL = table({
  packaged: ((value, field) =>
    typeof value === 'string' && /^[\w-]+$/.test(value) ? value : mustBe(field, "a map's name")) satisfies Type<string>,
  file: string,
  text: string,
  walls: string,
  floors: string,
  manifest: string,
  id: string,
  seed,
  peaceful: flag,
  at: place,
});

export class Version1Levels {
  /** A located warning for each map that is no longer the one that was recorded. */
  readonly changed = new Map<LoadedMap, string>();
  private readonly origin?: Origin;
  /** A map that is played many times is loaded once. */
  private readonly loaded = new Map<string, LoadedMap>();

  constructor(origin?: Origin) {
    this.origin = origin;
  }

  read(line: JsonLine): { map: LoadedMap; start: Start } {
    const { id, seed, peaceful, at, ...named } = line.as(LEVEL);
    if (id === undefined || seed === undefined || peaceful === undefined) {
      line.stop('a level needs "id", "seed" and "peaceful"');
    }
    const { packaged, file = '', text, walls, floors, manifest } = named;
    if (!packaged === !file) line.stop('a level needs either "packaged" or "file"');

    const find = (path?: string): string | undefined => path && beside(this.origin?.path ?? '', path);
    const path = packaged ? packagedFile(packaged) : (find(file) as string);
    const options = { walls, floors: find(floors), manifest: find(manifest), file: path };
    const { files } = this.origin ?? {};
    const key = JSON.stringify([options, text]);
    const map =
      this.loaded.get(key) ?? (text === undefined ? loadMap(path, options, files) : parseMap(text, options, files));
    this.loaded.set(key, map);
    if (map.id !== id && !this.changed.has(map)) {
      const message = `the map ${packaged ?? file} has changed since it was recorded, so play may differ`;
      this.changed.set(map, headline({ ...line.where(), severity: 'warning', message }));
    }
    return { map, start: { rulesVersion: 1, seed, peaceful, players: [{ name: 'you', at }] } };
  }
}
