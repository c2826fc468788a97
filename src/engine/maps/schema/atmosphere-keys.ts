// The sky, the ambient light, the fog and the flashlight, as settings and actions write them.

import { color, flag, isTable, mustBe, name, number, oneOf, type Type, table } from '../../schema/types.ts';
import { NO_FOG } from '../../sim/atmosphere.ts';
import { DEFAULT_FLASHLIGHT } from '../../sim/flashlight.ts';
import type { Flashlight } from '../../sim/map.ts';
import { VISION_RADIUS } from '../../sim/vision.ts';
import type { Color } from '../../world/color.ts';
import type { Fog, Sky, Sun } from '../../world/weather.ts';
import type { SkyImagePlan } from './description.ts';

const RISING_SUN: Sun = { angle: 0, height: 7, size: 9, color: 0xfff6d8, glow: 0xff9440 };

/** A sky as it is written, with the colour of its light. */
export interface SkyPlan {
  readonly sky: Sky;
  readonly light: Color;
  readonly image?: SkyImagePlan;
}

export const SKIES: Readonly<Record<string, SkyPlan>> = {
  day: { sky: { zenith: 0x3c78d8, horizon: 0xbcdcf4 }, light: 0xffffff },
  dusk: { sky: { zenith: 0x282860, horizon: 0xf09060 }, light: 0xe0b098 },
  night: { sky: { zenith: 0x040614, horizon: 0x18244a }, light: 0x5868a0 },
  dawn: { sky: { zenith: 0x2c4c9c, horizon: 0xe0a8a8, sun: RISING_SUN }, light: 0xffd8b8 },
  space: { sky: { zenith: 0x000004, horizon: 0x020208, clouds: 0, stars: 1 }, light: 0xb8c0d8 },
};

/** A table, or true for all its defaults, or false for none of it. It merges key by key, as the table does. */
function switchable<T extends object>(type: Type<T> & { keys: Record<string, Type<unknown>> }) {
  const either: Type<T | false> = (value, field) =>
    value === false ? false : type(value === true ? {} : value, field);
  return Object.assign(either, { keys: type.keys });
}

const skyName = oneOf(Object.keys(SKIES));
const amount: Type<number> = (value, field) => (flag(value, field) ? 1 : 0);

const SKY = table({
  like: skyName,
  zenith: color,
  horizon: color,
  clouds: amount,
  stars: amount,
  sun: switchable(
    table({ angle: number(-360, 360), height: number(-12, 90), size: number(1, 60), color, glow: color }),
  ),
  image: name,
  repeat: number(1, 16, 1),
  horizonAt: number(0, 1),
});

export const sky: Type<SkyPlan | false> = (value, field) => {
  if (typeof value === 'boolean') return value && SKIES.day;
  if (!isTable(value)) return SKIES[skyName(value, field) ?? 'day'];
  const { like, sun, image: file, repeat = 1, horizonAt = 0.5, ...keys } = SKY(value, field) ?? {};
  const base = SKIES[like ?? 'day'];
  const takes = (['zenith', 'horizon'] as const).filter((key) => !like && keys[key] === undefined);
  return {
    sky: {
      ...base.sky,
      ...(file && { clouds: 0, image: 1 }),
      ...keys,
      ...(sun !== undefined && { sun: sun ? { ...RISING_SUN, ...sun } : undefined }),
    },
    light: base.light,
    ...(file && { image: { file, repeat, horizon: horizonAt, takes } }),
  };
};

/** The sky that an action changes to. */
export const newSky: Type<SkyPlan> = (value, field) => {
  const plan = sky(value, field);
  return plan && !plan.image ? plan : mustBe(field, 'a name such as "dawn", or a table of a sky with no image');
};

export const light = table({ radius: number(1, 1000), minimum: number(0, 1), color });

export const fog = switchable(table({ color, distance: number(1, 256) }));

export const toFog = (keys: ReturnType<typeof fog>): Fog =>
  keys ? { color: keys.color ?? 0x9098a0, density: 1 / (keys.distance ?? 12) } : NO_FOG;

export const flashlight = switchable(
  table({ color, reach: number(1, VISION_RADIUS), angle: number(5, 170), on: flag }),
);

export const toFlashlight = (keys: ReturnType<typeof flashlight>): Flashlight | undefined =>
  keys ? { ...DEFAULT_FLASHLIGHT, on: true, ...keys } : undefined;

export const flashlightSwitch: Type<'on' | 'off' | 'toggle'> = (value, field) =>
  typeof value === 'boolean' ? (value ? 'on' : 'off') : oneOf(['on', 'off', 'toggle'] as const)(value, field);
