// A server's map and rules as data. A rule's hooks stay on the server: a client gets only its tables, with each sprite
// already painted, so no code is ever sent.

import { TABLES, withRules } from '../../engine/maps/content.ts';
import { fromBase64 } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { encodeFile, type MapPack, packMap } from '../../engine/maps/pack.ts';
import type { Content } from '../../engine/sim/content.ts';
import type { Rule } from '../../engine/sim/rule.ts';
import { ACTIONS, type Sprite } from '../../engine/world/sprite.ts';
import { frameStart, type Image, makeTexture, mipStart, type Texture } from '../../engine/world/texture.ts';
import { CONTENT, unpackMap } from '../content.ts';

const VIEWS = 8;

interface PackedTexture {
  readonly side: number;
  readonly ticksPerFrame: number;
  /** For each frame, column after column, pairs of a texel and how many times it repeats. */
  readonly frames: readonly number[][];
}

interface PackedSprite {
  readonly size: number;
  readonly textures: readonly PackedTexture[];
  /** For each action and then each view, its place in `textures`. */
  readonly places: readonly number[];
}

interface PackedRule {
  readonly id: string;
  readonly mode?: Rule['mode'];
  readonly sprites: Readonly<Record<string, PackedSprite>>;
  readonly sounds: MapPack['files'];
}

export interface PackedLevel {
  readonly map: MapPack;
  readonly rules: readonly PackedRule[];
}

const mapValues = <A, B>(table: Readonly<Record<string, A>> = {}, change: (value: A) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));

export const packLevel = (map: LoadedMap, content: Content): PackedLevel => ({
  map: packMap(map),
  // Only the tables are taken, since a rule may keep anything else beside them, such as a password.
  rules: content.ownRules.map((rule) => ({
    ...Object.fromEntries(TABLES.map((name) => [name, rule[name]])),
    id: rule.id,
    mode: rule.mode,
    sprites: mapValues(rule.sprites, (paint) => packSprite(paint())),
    sounds: mapValues(rule.sounds, (sound) => (typeof sound === 'string' ? sound : encodeFile(sound))),
  })),
});

export function unpackLevel({ map, rules }: PackedLevel): LoadedMap {
  const unpacked = rules.map(
    (rule): Rule => ({
      ...rule,
      sprites: mapValues(rule.sprites, (sprite) => () => unpackSprite(sprite)),
      sounds: mapValues(rule.sounds, (sound) => (typeof sound === 'string' ? sound : fromBase64(sound.base64))),
    }),
  );
  return unpackMap(map, undefined, withRules(CONTENT, unpacked));
}

function packSprite(sprite: Sprite): PackedSprite {
  const all = ACTIONS.flatMap((action) => Array.from({ length: VIEWS }, (_, view) => sprite.texture(action, view)));
  const textures = [...new Set(all)];
  return { size: sprite.size, textures: textures.map(packTexture), places: all.map((each) => textures.indexOf(each)) };
}

function unpackSprite({ size, textures, places }: PackedSprite): Sprite {
  const made: Texture[] = [];
  return {
    size,
    texture(action, view) {
      const place = places[ACTIONS.indexOf(action) * VIEWS + view];
      const { side, frames, ticksPerFrame } = textures[place];
      made[place] ??= makeTexture(
        frames.map((runs) => unpackImage(side, runs)),
        ticksPerFrame,
      );
      return made[place];
    },
  };
}

function packTexture(texture: Texture): PackedTexture {
  const { bits, texels, ticksPerFrame } = texture;
  const frames = Array.from({ length: texture.frames }, (_, frame) => {
    const start = frameStart(texture, frame) + mipStart(bits);
    const runs: number[] = [];
    for (const texel of texels.subarray(start, start + 4 ** bits)) {
      if (runs.at(-2) === texel) runs[runs.length - 1]++;
      else runs.push(texel, 1);
    }
    return runs;
  });
  return { side: 1 << bits, ticksPerFrame, frames };
}

function unpackImage(side: number, runs: readonly number[]): Image {
  const columns = new Int32Array(side * side);
  for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2) columns.fill(runs[i], at, at + runs[i + 1]);
  return {
    width: side,
    height: side,
    texels: columns.map((_, i) => columns[(i % side) * side + Math.floor(i / side)]),
  };
}
