// A player's settings: the rows of the table of options that are marked as settings, and their own keys.

import type { Keys } from '../../engine/input/bindings.ts';
import type { ScreenOptions } from '../../engine/ui/screen.ts';
import type { OptionValue } from '../options/options.ts';
import { DEFAULT_FOV, type OptionRow, SETTING_OPTIONS } from '../options/table.ts';

type SettingRows = (typeof SETTING_OPTIONS)[number];
export type SettingName = SettingRows['name'];
export type SettingValue = string | number | boolean;
export type Settings = { readonly [Row in SettingRows as Row['name']]: OptionValue<Row> } & { readonly keys: Keys };

export type SettingRow = OptionRow & Required<Pick<OptionRow, 'setting'>> & { readonly name: SettingName };

/** In the order of the menu. */
export const SETTINGS: readonly SettingRow[] = SETTING_OPTIONS;

/** The values that the menu steps through. */
export const stepsOf = ({ setting, type }: SettingRow): readonly SettingValue[] =>
  setting.steps ?? (type.choices as SettingValue[]);

/** The default settings, overridden by each of `overrides` in turn. Any key in them that is not a setting is ignored. */
export function settingsWith(...overrides: Partial<Settings>[]): Settings {
  const last = (name: keyof Settings): unknown => overrides.findLast((each) => each[name] !== undefined)?.[name];
  const values = SETTINGS.map((row) => [row.name, last(row.name) ?? row.default]);
  return { ...Object.fromEntries(values), keys: last('keys') ?? {} };
}

/** The settings, as the renderer takes them. */
export const screenOptions = (settings: Settings): ScreenOptions => ({
  ...settings,
  fov: settings.fov === DEFAULT_FOV ? undefined : settings.fov,
  steady: !settings.flashing,
});
