// A server's map and rules as data. A rule's hooks stay on the server: a client gets only its tables, with each sprite
// already painted, so no code is ever sent.

import { TABLES, withRules } from '../../engine/maps/content.ts';
import { fromBase64 } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { encodeFile, type MapPack, packMap } from '../../engine/maps/pack.ts';
import type { Content } from '../../engine/sim/content.ts';
import type { Rule } from '../../engine/sim/rule.ts';
import { type PackedSprite, packSprite, unpackSprite } from '../../engine/world/sprite.ts';
import { CONTENT, unpackMap } from '../content.ts';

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

/** A `keypad` field and its digits, as TOML or JSON has it, also inside a string of JSON or XML, or as a Tiled property. */
const KEYPAD_FIELD = /(keypad(?:\s*=|\\?"\s*:|" value=)\s*(?:\\?["']|&quot;|&apos;)?)(\d+)(?=[\\"'&\s,}])/g;

/** Only the server checks a keypad, so a client's copy of the map has ones in place of each code. */
function withoutKeypadCodes(map: LoadedMap): MapPack {
  const pack = packMap(map);
  const hide = (_: string, field: string, code: string): string => field + '1'.repeat(code.length);
  const files = mapValues(pack.files, (text) => (typeof text === 'string' ? text.replace(KEYPAD_FIELD, hide) : text));
  return { ...pack, files };
}

export const packLevel = (map: LoadedMap, content: Content): PackedLevel => ({
  map: withoutKeypadCodes(map),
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
  return unpackMap(map, withRules(CONTENT, unpacked));
}
