// The kinds of value that an option can take. Each is a schema type, with what flags, menus and docs need besides.

import * as schema from '../../engine/schema/types.ts';

export interface ValueType<T> {
  readonly check: schema.Type<T>;
  /** Converts the text of a flag or a setting. Text that does not convert is returned as it is, for `check` to refuse. */
  readonly fromText: (text: string) => unknown;
  /** The type in the published declarations. */
  readonly typescript: string;
  /** The allowed values in a few words, for help and docs. */
  readonly allowed?: string;
  /** Every allowed value, if there are only a few. */
  readonly choices?: readonly T[];
}

/** In characters. */
const MAX_TEXT_LENGTH = 4096;
const BOOLEANS = new Map([
  ['true', true],
  ['on', true],
  ['false', false],
  ['off', false],
]);

const toNumber = (text: string): number | string => (text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text);

export const boolean: ValueType<boolean> = {
  check: schema.flag,
  fromText: (text) => BOOLEANS.get(text.toLowerCase()) ?? text,
  typescript: 'boolean',
  choices: [false, true],
};

export const text: ValueType<string> = {
  check: schema.string(MAX_TEXT_LENGTH),
  fromText: String,
  typescript: 'string',
};

export const nameOrNumber: ValueType<string> = { ...text, check: schema.nameOrNumber };

export const number = (low: number, high: number, step?: number): ValueType<number> => ({
  check: schema.number(low, high, step),
  fromText: toNumber,
  typescript: 'number',
  allowed: `${low} to ${high}`,
});

export const integer = (low: number, high: number): ValueType<number> => number(low, high, 1);

export const choice = <const T extends string>(choices: readonly T[]): ValueType<T> => ({
  check: schema.oneOf(choices),
  fromText: String,
  typescript: `'${choices.join("' | '")}'`,
  allowed: choices.join(', '),
  choices,
});

/** A width and a height, written as `80x24`. Only flags take one. */
export function size(min: number, maxWidth: number, maxHeight: number): ValueType<readonly [number, number]> {
  const allowed = `${min}x${min} to ${maxWidth}x${maxHeight}`;
  return {
    check(value, field) {
      const [width, height] = (/^(\d+)[x×](\d+)$/i.exec(String(value).trim()) ?? []).slice(1).map(Number);
      return width >= min && height >= min && width <= maxWidth && height <= maxHeight
        ? [width, height]
        : schema.mustBe(field, `two numbers with an x between, from ${allowed}`);
    },
    fromText: String,
    typescript: 'readonly [number, number]',
    allowed,
  };
}

type Coordinates = Readonly<{ x: number; y: number; angle: number; z?: number; pitch?: number }>;

/** Any object passes, so that a player will do as a place. The numbers are checked later, against the map. */
export const place: ValueType<Coordinates> = {
  check: (value, field) =>
    schema.isTable(value)
      ? (value as Coordinates)
      : schema.mustBe(field, 'X,Y,DEG with an optional Z and PITCH, such as 4.5,2.5,90; or in code, { x, y, angle }'),
  fromText(text) {
    const numbers = text.split(',').map(toNumber);
    const [x, y, angle, z, pitch] = numbers;
    return numbers.length >= 3 && numbers.length <= 5 && numbers.every(Number.isFinite)
      ? { x, y, angle, z, pitch }
      : text;
  },
  typescript: 'Place',
};
