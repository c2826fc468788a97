// Everything that a player can choose. The settings menu and the settings file are both made from this table.

import { type Keys, PRESETS, type Preset } from '../../engine/input/bindings.ts';
import type { ScreenOptions } from '../../engine/ui/screen.ts';

export type Value = string | number | boolean;

export interface Setting<T extends Value = Value> {
  readonly label: string;
  /** One line, for the menu and for a comment in the file. */
  readonly about: string;
  readonly initial: T;
  /** What the menu steps through. */
  readonly choices: readonly T[];
  /** What the menu puts after a number. */
  readonly unit?: string;
  /** The file may give any number in this range. */
  readonly range?: readonly [number, number];
}

const choice = <const T extends string>(
  label: string,
  about: string,
  choices: readonly T[],
  initial?: NoInfer<T>,
): Setting<T> => ({
  label,
  about,
  choices,
  initial: initial ?? choices[0],
});

const flag = (label: string, about: string, initial = false): Setting<boolean> => ({
  label,
  about,
  initial,
  choices: [false, true],
});

const percent = (label: string, about: string): Setting<number> => ({
  label,
  about,
  initial: 100,
  unit: '%',
  choices: [25, 50, 75, 100, 125, 150, 200, 300],
  range: [10, 400],
});

/** The renderer's own field of view, in degrees and rounded. */
const USUAL_FOV = 67.4;

export const SETTINGS = {
  preset: choice('Keyboard', 'Which keys walk and turn.', Object.keys(PRESETS) as Preset[]),
  sticky: flag('Sticky keys', 'A walk goes on until you press back, and an attack until you press it again.'),
  turnSpeed: percent('Turn speed', 'How fast the keys turn, in percent.'),
  mouse: flag('Mouse look', 'The mouse turns the view, and the turning letters strafe.'),
  mouseSpeed: percent('Mouse speed', 'How far the mouse turns, in percent.'),
  fov: {
    label: 'Field of view',
    about: 'How wide the view is, in degrees.',
    initial: USUAL_FOV,
    unit: '°',
    choices: [50, 60, USUAL_FOV, 75, 80, 90, 100, 110],
    range: [10, 170],
  } as Setting<number>,
  colors: choice('Colours', 'How many colours to use. With auto, the terminal is asked.', [
    'auto',
    'truecolor',
    '256',
    '16',
    'ascii',
  ]),
  detail: choice('Detail', 'How fine the picture is. Choose best for the finest that this terminal can draw.', [
    'half',
    'sextant',
    'octant',
    'pixels',
    'best',
  ]),
  minimap: choice('Minimap', 'The pane in the corner: the map as it is lit, a plan, or none.', ['lit', 'plan', 'off']),
  crosshair: flag('Crosshair', 'A mark in the middle of the view.'),
  flashing: flag('Flashing', 'Wounds redden the view, and flames flicker.', true),
  sound: flag('Sound', 'Sound effects.'),
  difficulty: choice('Difficulty', 'How much wounds hurt, on both sides.', ['easy', 'normal', 'hard'], 'normal'),
};

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export type Settings = { readonly [Name in SettingName]: (typeof SETTINGS)[Name]['initial'] } & { readonly keys: Keys };

/** The usual settings, overridden by each of `chosen` in turn. Whatever in them is no setting is left out. */
export function settingsWith(...chosen: Partial<Settings>[]): Settings {
  const last = (name: keyof Settings): unknown => chosen.findLast((each) => each[name] !== undefined)?.[name];
  const values = SETTING_NAMES.map((name) => [name, last(name) ?? SETTINGS[name].initial]);
  return { ...Object.fromEntries(values), keys: last('keys') ?? {} };
}

/** What the settings say of how to draw. */
export const screenOptions = ({ fov, crosshair, flashing }: Settings): ScreenOptions => ({
  fov: fov === USUAL_FOV ? undefined : fov,
  crosshair,
  steady: !flashing,
});
