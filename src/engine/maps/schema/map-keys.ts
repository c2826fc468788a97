import {
  type Field,
  flag,
  inside,
  isTable,
  list,
  mapName,
  merge,
  mustBe,
  name,
  named,
  number,
  oneOf,
  type Type,
  table,
  text,
  whereIs,
} from '../../schema/types.ts';
import type { Content } from '../../sim/content.ts';
import { CARRIABLE, MODES } from '../../sim/map.ts';
import { FULL_HEALTH } from '../../sim/player.ts';
import { LEVELS, LOWEST } from '../../world/chunk.ts';
import { MAX_SIDE } from '../../world/world.ts';
import type { Where } from '../problems.ts';
import { referTo } from '../source.ts';
import { timer } from './action-keys.ts';
import { flashlight, fog, light, sky, toFlashlight, toFog } from './atmosphere-keys.ts';
import type { Change, Entry, MapSettings, Name, SpritePlan, TexturePlan } from './description.ts';
import { angle, entryType, faces } from './entry-keys.ts';
import { MAX_CHANGES, MAX_FRAMES, MAX_IMAGE_SIDE, MAX_INCLUDED_FILES, MAX_TIMERS } from './limits.ts';
import { ammoCounts, armorPoints } from './rule-keys.ts';
import { musicName, soundPlan } from './sound-keys.ts';

const pixels = number(0, MAX_IMAGE_SIDE, 1);
const ANIMATION = { frames: number(1, MAX_FRAMES, 1), seconds: number(0.01, 60), glow: flag };
const rows = list(number(0, MAX_FRAMES - 1, 1), MAX_FRAMES);

const TEXTURE = table({
  file: list(text, MAX_FRAMES),
  rect: list(pixels, 4, 4),
  tile: list(pixels, 2, 2),
  size: number(1, MAX_IMAGE_SIDE, 1),
  ...ANIMATION,
});

const SPRITE = table({
  file: text,
  views: number(1, 8, 1),
  ...ANIMATION,
  stand: rows,
  walk: rows,
  attack: rows,
  hurt: rows,
  die: rows,
});

const NEEDS_FILE = 'a table with a file, such as { file = "wall.png" }';

function texturePlan(mapFile: string): Type<TexturePlan> {
  return (value, field) => {
    const { file, tile, size = 16, rect, ...rest } = TEXTURE(isTable(value) ? value : { file: value }, field) ?? {};
    if (!file) return mustBe(field, NEEDS_FILE);
    const files = file.map((path) => referTo(mapFile, path, whereIs(field), field.report));
    return { ...rest, where: whereIs(field), files, rect: tile ? [tile[0] * size, tile[1] * size, size, size] : rect };
  };
}

function spritePlan(mapFile: string): Type<SpritePlan> {
  return (value, field) => {
    const { file, ...rest } = SPRITE(isTable(value) ? value : { file: value }, field) ?? {};
    const where = whereIs(field);
    return file ? { ...rest, where, file: referTo(mapFile, file, where, field.report) } : mustBe(field, NEEDS_FILE);
  };
}

const coordinate = number(0, MAX_SIDE - 1, 1);
const level = number(LOWEST, LOWEST + LEVELS - 1, 1);

const change: Type<Change> = (value, field) => {
  if (!Array.isArray(value) || value.length !== 4) return mustBe(field, 'a list like [3, 4, 0, "brick"]');
  const [x, y, z] = [coordinate, coordinate, level].map((type, i) => type(value[i], inside(field, i)));
  if (typeof value[3] !== 'string') return mustBe(inside(field, 3), 'the name of a material, or "air"');
  if (x === undefined || y === undefined || z === undefined) return undefined;
  return { x, y, z, material: { name: value[3], where: () => whereIs(field)() } };
};

/** All that `--walls` takes, since a save writes it down: also a lone space, or nothing. */
const walls: Type<string> = (value, field) => (typeof value === 'string' ? value : mustBe(field, 'text in quotes'));

const MAX_PAR = 24 * 60 * 60;

/** A time in whole seconds, written as a number or as minutes and seconds. */
const par: Type<number> = (value, field) => {
  const clock = typeof value === 'string' ? /^\s*(\d+):([0-5]\d)\s*$/.exec(value) : undefined;
  const seconds = clock ? 60 * Number(clock[1]) + Number(clock[2]) : value;
  const isValid = typeof seconds === 'number' && Number.isInteger(seconds) && seconds > 0 && seconds <= MAX_PAR;
  return isValid
    ? seconds
    : mustBe(field, 'whole seconds such as 150, or a time in quotes such as "2:30", up to a day');
};

export const carry = list(oneOf(CARRIABLE), CARRIABLE.length, 0);

const lowerKeys = <T>(map: ReadonlyMap<string, T> = new Map()): Map<string, T> =>
  new Map([...map].map(([key, value]) => [key.toLowerCase(), value]));

export const includeList = list(
  (value, field): Name | undefined => name(value, { ...field, fromMap: undefined }),
  MAX_INCLUDED_FILES,
  0,
);

/** The parsed settings of a map, or of a file that it includes. */
export interface SettingsDocument {
  readonly file: string;
  readonly value: unknown;
  readonly field: Field;
}

/** A level need not use all of a shared legend, so each entry holds its warnings until it is known to be used. */
const includedEntry =
  (type: Type<Entry>): Type<Entry> =>
  (value, field) => {
    const warnings: [Where, string][] = [];
    const report: Field['report'] = {
      error: (where, message) => field.report.error(where, message),
      warn: (where, message) => void warnings.push([where, message]),
    };
    const entry = type(value, { ...field, report });
    return entry && { ...entry, included: { warnings } };
  };

/** The keys of a map's settings, as they are read from `file`. A key that can be turned off must give `false` for that. */
function settingsType(content: Content, file: string, isIncluded = false) {
  const entry = entryType(content);
  return table({
    include: includeList,
    name: text,
    next: mapName,
    par,
    sky,
    sight: number(4, 256),
    jump: flag,
    build: flag,
    mode: oneOf(MODES),
    angle,
    walls,
    floor: faces,
    ceiling: faces,
    light,
    fog,
    flashlight,
    minimap: flag,
    goal: text,
    tools: list(name, 50, 0),
    health: number(1, FULL_HEALTH, 1),
    ammo: ammoCounts,
    armor: armorPoints,
    carry,
    timers: list(timer, MAX_TIMERS, 0),
    legend: named(isIncluded ? includedEntry(entry) : entry),
    textures: named(texturePlan(file)),
    sprites: named(spritePlan(file)),
    sounds: named(soundPlan),
    music: musicName,
    changes: list(change, MAX_CHANGES, 0),
    terrain: table({ seed: number(-(2 ** 53), 2 ** 53, 1) }),
  });
}

/** The settings and the legend of a map, laid over those of the files that it includes, each over the one before. */
export function readSettings(
  content: Content,
  own: SettingsDocument,
  included: readonly SettingsDocument[],
): [MapSettings, Map<string, Entry>] {
  const { file, field } = own;
  let merged: NonNullable<ReturnType<ReturnType<typeof settingsType>>> = {};
  for (const document of [...included, own]) {
    const type = settingsType(content, document.file, document !== own);
    merged = merge(type, merged, type(document.value, document.field) ?? {});
  }
  const { include, legend, terrain, ...keys } = merged;
  if (keys.next) referTo(file, keys.next.name, keys.next.where, field.report);
  const settings = {
    ...keys,
    sky: keys.sky ? keys.sky.sky : undefined,
    skyImage: keys.sky ? keys.sky.image : undefined,
    fog: toFog(keys.fog),
    flashlight: toFlashlight(keys.flashlight),
    light: { ...(keys.sky && { color: keys.sky.light }), ...keys.light },
    textures: lowerKeys(keys.textures),
    sprites: lowerKeys(keys.sprites),
    seed: terrain?.seed,
  };
  return [settings, legend ?? new Map()];
}
