// The table of controls and their keys. Input handling, the help, the status line and the settings all read it.

import { ATTACK, BREAK, JUMP, PLACE, SWITCH, USE } from '../sim/intent.ts';
import type { KeyEvent } from './events.ts';

export const AXES = ['walk', 'strafe', 'turn', 'look'] as const;
export type Axis = (typeof AXES)[number];

/** A fraction of full speed on each axis, −1 to 1. */
export type Motion = Record<Axis, number>;

/** What a key does to the player: it moves them, or is one of `Intent.buttons`. */
export type Effect = { readonly axis: Axis; readonly sign: 1 | -1 } | { readonly button: number };

interface Binding {
  readonly label: string;
  /** As `keyName` spells them. */
  readonly keys: readonly string[];
  /** A binding with no effect is a command, such as opening the map, which a scene handles. */
  readonly effect?: Effect;
}

const TABLE = {
  forward: { label: 'Walk', keys: ['w', 'up'], effect: { axis: 'walk', sign: 1 } },
  back: { label: 'Walk back', keys: ['s', 'down'], effect: { axis: 'walk', sign: -1 } },
  'turn-left': { label: 'Turn left', keys: ['a', 'left'], effect: { axis: 'turn', sign: -1 } },
  'turn-right': { label: 'Turn right', keys: ['d', 'right'], effect: { axis: 'turn', sign: 1 } },
  'strafe-left': { label: 'Strafe left', keys: ['q'], effect: { axis: 'strafe', sign: -1 } },
  'strafe-right': { label: 'Strafe right', keys: ['e'], effect: { axis: 'strafe', sign: 1 } },
  'look-up': { label: 'Look up', keys: ['pageup'], effect: { axis: 'look', sign: 1 } },
  'look-down': { label: 'Look down', keys: ['pagedown'], effect: { axis: 'look', sign: -1 } },
  use: { label: 'Open, talk, push', keys: ['space'], effect: { button: USE } },
  attack: { label: 'Attack, use tool', keys: ['f'], effect: { button: ATTACK } },
  jump: { label: 'Jump', keys: ['j'], effect: { button: JUMP } },
  break: { label: 'Break a block', keys: ['b'], effect: { button: BREAK } },
  place: { label: 'Place a block', keys: ['n'], effect: { button: PLACE } },
  switch: { label: 'Next tool or block', keys: ['tab'], effect: { button: SWITCH } },
  map: { label: 'Map', keys: ['m'] },
  menu: { label: 'Menu', keys: ['p'] },
  chat: { label: 'Chat', keys: ['t'] },
  who: { label: 'Who is here', keys: ['v'] },
  help: { label: 'Help', keys: ['?'] },
  statistics: { label: 'Network statistics', keys: ['i'] },
  save: { label: 'Save what is built', keys: ['ctrl-s'] },
  quit: { label: 'Quit', keys: ['escape'] },
} as const satisfies Record<string, Binding>;

export type Control = keyof typeof TABLE;
export const BINDINGS: Readonly<Record<Control, Binding>> = TABLE;
export const CONTROLS = Object.keys(BINDINGS) as Control[];

/** Keys that replace the default ones, by control. */
export type Keys = Partial<Record<Control, readonly string[]>>;

const movementKeys = (...[forward, left, back, right, strafeLeft, strafeRight]: string[]): Keys => ({
  forward: [forward, 'up'],
  back: [back, 'down'],
  'turn-left': [left, 'left'],
  'turn-right': [right, 'right'],
  'strafe-left': [strafeLeft],
  'strafe-right': [strafeRight],
});

export const PRESETS = {
  wasd: {},
  azerty: movementKeys('z', 'q', 's', 'd', 'a', 'e'),
  dvorak: { ...movementKeys(',', 'a', 'o', 'e', "'", '.'), attack: ['u'] },
  vi: { ...movementKeys('k', 'h', 'j', 'l', 'y', 'u'), jump: ['g'] },
  shooter: {
    'turn-left': ['left'],
    'turn-right': ['right'],
    'strafe-left': ['a'],
    'strafe-right': ['d'],
    use: ['e'],
    jump: ['space'],
  },
} satisfies Record<string, Keys>;

export type Preset = keyof typeof PRESETS;

export const isCharacter = (key: string): boolean => [...key].length === 1;

/** A key as the table and the settings file spell it: `w`, `space`, `pageup`, `ctrl-s`. */
export const keyName = (key: string, ctrl = false): string => (ctrl ? 'ctrl-' : '') + (key === ' ' ? 'space' : key);

const LEGENDS: Readonly<Record<string, string>> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  escape: 'Esc',
};

/** A key as it is printed on a keyboard. */
export const keyLegend = (name: string): string =>
  LEGENDS[name] ?? name.replace(/(?<=^|^ctrl-)./gu, (first) => (first === 'ß' ? first : first.toUpperCase()));

/** Which keys do what, for one player. */
export class Keymap {
  private readonly keys = new Map<Control, readonly string[]>();
  private readonly legends = new Map<Control, string>();
  private readonly byName = new Map<string, Control>();
  /** The default movement keys are matched by physical position, so that they lie under one hand in any layout. */
  private readonly byPosition = new Map<string, Control>();

  /** A key in `custom` is removed from any other control that had it. */
  constructor(preset: Preset = 'wasd', custom: Keys = {}) {
    const base: Keys = PRESETS[preset];
    const taken = Object.values(custom).flat();
    for (const control of CONTROLS) {
      const { keys: defaults, effect } = BINDINGS[control];
      const keys = custom[control] ?? (base[control] ?? defaults).filter((key) => !taken.includes(key));
      const byPosition = preset === 'wasd' && taken.length === 0 && effect && 'axis' in effect;
      this.keys.set(control, keys);
      this.legends.set(control, keyLegend(keys[0] ?? ''));
      for (const key of keys) (byPosition ? this.byPosition : this.byName).set(key, control);
    }
  }

  keysOf(control: Control): readonly string[] {
    return this.keys.get(control) ?? [];
  }

  /** The first key of a control, as it is printed; empty if it has none. */
  legend(control: Control): string {
    return this.legends.get(control) ?? '';
  }

  /** Replaces each placeholder such as `{key:attack}` with that control's key. One that names no control is left as it is. */
  fillKeys(text: string): string {
    return text.replace(/\{key: *([\w-]+) *\}/gi, (placeholder, name: string) => {
      const legend = this.legends.get(name.toLowerCase() as Control);
      return legend === '' ? '(no key)' : (legend ?? placeholder);
    });
  }

  /** Returns the control that a key event is bound to. While the mouse turns the view, the letters that would turn it strafe. */
  find({ key, base, ctrl }: KeyEvent, mouse = false): Control | undefined {
    const { byName, byPosition } = this;
    const [name, position] = [keyName(key, ctrl), keyName(base, ctrl)];
    const control = byPosition.get(position) ?? byName.get(name) ?? byPosition.get(name) ?? byName.get(position);
    if (!mouse || !isCharacter(key)) return control;
    return control === 'turn-left' ? 'strafe-left' : control === 'turn-right' ? 'strafe-right' : control;
  }
}

export const DEFAULT_KEYMAP = new Keymap();
