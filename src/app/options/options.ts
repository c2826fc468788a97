// What is derived from the table of options: each command's and function's rows, types, defaults and checks.

import { check, checkObject } from '../../engine/schema/check.ts';
import type { Table, Type } from '../../engine/schema/types.ts';
import { type CommandName, type FunctionName, OPTIONS, type OptionRow } from './table.ts';
import type { ValueType } from './values.ts';

type OptionTaker = CommandName | FunctionName;
type AnyOption = (typeof OPTIONS)[number];
export type OptionValue<Row> = Row extends { type: ValueType<infer T> } ? T : never;
type NameIn<Row extends AnyOption, Taker> = Taker extends Row['in'][number] ? Row['name'] : never;

/** The options of a command, such as `OptionsOf<'render'>`, or of a function, such as `OptionsOf<'renderFrame()'>`. */
export type OptionsOf<Taker extends OptionTaker> = {
  readonly [Row in AnyOption as NameIn<Row, Taker>]?: OptionValue<Row>;
};

type DefaultsOf<Taker extends OptionTaker> = {
  readonly [Row in Extract<AnyOption, { default: unknown }> as NameIn<Row, Taker>]: OptionValue<Row>;
};

export const rowsOf = (taker: OptionTaker): OptionRow[] => OPTIONS.filter((row: OptionRow) => row.in.includes(taker));

/** Parsing and checking never fill these in, since an option that is not given must not override a setting. */
export function defaultsOf<Taker extends OptionTaker>(taker: Taker): DefaultsOf<Taker> {
  const rows = rowsOf(taker).filter((row) => row.default !== undefined);
  return Object.fromEntries(rows.map((row) => [row.name, row.default])) as DefaultsOf<Taker>;
}

/** Picks out the options that `taker` has, for passing a command's flags on to a function. */
export function pickOptions<Taker extends OptionTaker>(taker: Taker, values: object): OptionsOf<Taker> {
  const entries = rowsOf(taker).map(({ name }) => [name, (values as Record<string, unknown>)[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/**
 * Returns a library function's options, checked. Throws a SchemaError for a wrong value or an unknown key.
 * `objects` checks the options that no flag or file could give, such as streams and rules, which have no row.
 */
export function checkOptions<
  Taker extends FunctionName,
  Objects extends Record<string, Type<unknown>> = Record<never, never>,
>(
  taker: Taker,
  options: unknown,
  objects?: Objects,
  call = taker.replace('()', ''),
): OptionsOf<Taker> & Table<Objects> {
  const keys = Object.fromEntries(rowsOf(taker).map(({ name, type }) => [name, type.check]));
  return checkObject(call, options, { ...keys, ...objects }) as OptionsOf<Taker> & Table<Objects>;
}

/** Converts and checks an option that was given as text. Messages call it `name`. */
export const parseOption = ({ type }: OptionRow, text: string, name: string): unknown =>
  check(type.check, type.fromText(text), name);
