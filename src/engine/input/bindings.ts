// The table of controls and their keys. Input handling, the help, the status line and the settings all read it.

import { ATTACK, BREAK, JUMP, MAX_ACTION_NAME, PLACE, SWITCH, USE } from '../sim/intent.ts';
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
  'strafe-left': { label: 'Step left', keys: ['q'], effect: { axis: 'strafe', sign: -1 } },
  'strafe-right': { label: 'Step right', keys: ['e'], effect: { axis: 'strafe', sign: 1 } },
  'look-up': { label: 'Look up', keys: ['pageup'], effect: { axis: 'look', sign: 1 } },
  'look-down': { label: 'Look down', keys: ['pagedown'], effect: { axis: 'look', sign: -1 } },
  use: { label: 'Open, talk, push', keys: ['space'], effect: { button: USE } },
  attack: { label: 'Attack, use tool', keys: ['f'], effect: { button: ATTACK } },
  jump: { label: 'Jump', keys: ['j'], effect: { button: JUMP } },
  break: { label: 'Break a block', keys: ['b'], effect: { button: BREAK } },
  place: { label: 'Place a block', keys: ['n'], effect: { button: PLACE } },
  switch: { label: 'Next tool or block', keys: ['tab'], effect: { button: SWITCH } },
  run: { label: 'Run or walk', keys: ['r'] },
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

/** A rule's own action, by a name that no built-in control can have. */
export type ActionControl = `action:${string}`;
export const ACTION_PREFIX = 'action:';
export const isAction = (control: string): control is ActionControl => control.startsWith(ACTION_PREFIX);
export const isActionName = (name: string): boolean => /^[a-z][\w-]*$/i.test(name) && name.length <= MAX_ACTION_NAME;

/** A rule's action, as the help, the settings and touch buttons show it. */
export interface KeyAction {
  readonly name: string;
  readonly control: ActionControl;
  /** Its name as words: `dropFlare` and `drop-flare` are "Drop flare". */
  readonly label: string;
}

function toKeyAction(name: string): KeyAction {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase();
  return { name, control: `${ACTION_PREFIX}${name}`, label: words[0].toUpperCase() + words.slice(1) };
}

/** Keys that replace the default ones, by control. They may include the actions of other games. */
export type Keys = Partial<Record<Control | ActionControl, readonly string[]>>;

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

export const NAMED_KEYS = 'space tab enter escape backspace delete up down left right pageup pagedown home end'.split(
  ' ',
);
const KEY_ALIASES: Readonly<Record<string, string>> = { ' ': 'space', esc: 'escape', pgup: 'pageup', pgdn: 'pagedown' };

/** A key as a person has written it, such as `Ctrl+S` or `PgUp`, as `keyName` spells it. Undefined if it is no key. */
export function parseKey(given: unknown): string | undefined {
  const text = String(given)
    .toLowerCase()
    .replace(/^ctrl\+/, 'ctrl-');
  const key = Object.hasOwn(KEY_ALIASES, text) ? KEY_ALIASES[text] : text;
  return NAMED_KEYS.includes(key) || isCharacter(key.replace(/^ctrl-/, '')) ? key : undefined;
}

/** For a control whose key has been taken, in order of preference. */
const SPARE_KEYS = [...'gcxzhuokly0987654321,./;[]-='];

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

/** What prompts call the controls when the player has no keyboard in their hands. */
export interface ButtonNames {
  readonly device: 'touch' | 'gamepad';
  readonly controls: Partial<Record<Control, string>>;
  /** The buttons of the rules' actions, in order. Without them, each action has a button with its own label. */
  readonly actions?: readonly string[];
}

/** How a host differs from a terminal. */
export interface HostKeys {
  readonly buttons?: ButtonNames;
  /** Whether the key to quit opens the menu instead. */
  readonly escapePauses?: boolean;
}

/** Which keys do what, for one player. */
export class Keymap {
  /** The actions of the game's rules. */
  readonly actions: readonly KeyAction[];
  readonly host: HostKeys;
  private readonly preset: Preset;
  private readonly custom: Keys;
  private readonly keys = new Map<Control | ActionControl, readonly string[]>();
  /** By the name that a placeholder has, in lower case. */
  private readonly legends = new Map<string, string>();
  private readonly byName = new Map<string, Control>();
  /** The default movement keys are matched by physical position, so that they lie under one hand in any layout. */
  private readonly byPosition = new Map<string, Control>();
  private readonly actionsByKey = new Map<string, string>();
  private readonly forGames = new WeakMap<object, Keymap>();

  /** A key in `custom` is removed from any other control that had it. `actions` gives the usual key of each. */
  constructor(
    preset: Preset = 'wasd',
    custom: Keys = {},
    actions: Readonly<Record<string, string>> = {},
    host: HostKeys = {},
  ) {
    this.host = host;
    this.preset = preset;
    this.custom = custom;
    this.actions = Object.keys(actions).map(toKeyAction);
    const base: Keys = PRESETS[preset];
    const taken = CONTROLS.flatMap((control) => custom[control] ?? []);
    for (const control of CONTROLS) {
      const usual = base[control] ?? BINDINGS[control].keys;
      this.keys.set(control, custom[control] ?? usual.filter((key) => !taken.includes(key)));
    }
    this.bindActions(actions, [...taken, ...Object.values(base).flatMap((keys) => keys ?? [])]);
    for (const { name, control } of this.actions)
      this.legends.set(name.toLowerCase(), keyLegend(this.keysOf(control)[0] ?? ''));
    for (const control of CONTROLS) {
      const { effect } = BINDINGS[control];
      const keys = this.keysOf(control);
      const byPosition = preset === 'wasd' && taken.length === 0 && effect && 'axis' in effect;
      this.legends.set(control, keyLegend(keys[0] ?? ''));
      for (const key of keys) (byPosition ? this.byPosition : this.byName).set(key, control);
    }
    if (host.escapePauses) this.legends.set('quit', '');
    if (host.buttons) this.nameButtons(host.buttons);
  }

  private nameButtons({ controls, actions }: ButtonNames): void {
    for (const [control, name] of Object.entries(controls)) this.legends.set(control, name);
    for (const [i, { name, label }] of this.actions.entries()) {
      const button = actions ? actions[i] : label;
      if (button) this.legends.set(name.toLowerCase(), button);
    }
  }

  get device(): ButtonNames['device'] | 'keyboard' {
    return this.host.buttons?.device ?? 'keyboard';
  }

  /** What closes a panel, as the subject of a sentence. */
  get anyKey(): string {
    return { keyboard: 'Any key', touch: 'A tap', gamepad: 'A' }[this.device];
  }

  /** An action takes its key from a default control, but its usual key yields to those that the player has `chosen`. */
  private bindActions(usual: Readonly<Record<string, string>>, chosen: readonly string[]): void {
    const { keys, custom, actionsByKey } = this;
    const keyless: (Control | ActionControl)[] = [];
    const isCustom = ({ control }: KeyAction): number => Number(control in custom);
    for (const { name, control } of this.actions.toSorted((a, b) => isCustom(b) - isCustom(a))) {
      const wanted = custom[control] ?? (chosen.includes(usual[name]) ? [] : [usual[name]]);
      const free = wanted.filter((key) => !actionsByKey.has(key));
      for (const key of free) actionsByKey.set(key, name);
      keys.set(control, free);
      if (free.length === 0) keyless.push(control);
    }
    for (const control of CONTROLS) {
      const left = this.keysOf(control).filter((key) => !actionsByKey.has(key));
      if (left.length === 0 && this.keysOf(control).length > 0) keyless.push(control);
      keys.set(control, left);
    }
    for (const control of keyless) {
      const used = [...keys.values()].flat();
      const spare = [...Object.values(usual), ...SPARE_KEYS].find((key) => !used.includes(key));
      if (spare === undefined) return;
      keys.set(control, [spare]);
      if (isAction(control)) actionsByKey.set(spare, control.slice(ACTION_PREFIX.length));
    }
  }

  /** The same player's keys, in a game whose rules have these actions. */
  withActions(actions: Readonly<Record<string, string>> | undefined): Keymap {
    if (!actions) return this;
    let keymap = this.forGames.get(actions);
    if (!keymap) {
      const isSame = this.actions.length === 0 && Object.keys(actions).length === 0;
      keymap = isSame ? this : new Keymap(this.preset, this.custom, actions, this.host);
      this.forGames.set(actions, keymap);
      keymap.forGames.set(actions, keymap);
    }
    return keymap;
  }

  keysOf(control: Control | ActionControl): readonly string[] {
    return this.keys.get(control) ?? [];
  }

  /** The first key of a control as it is printed, or the name of its button. Empty if it has none. */
  legend(control: Control | ActionControl): string {
    return this.legends.get(isAction(control) ? control.slice(ACTION_PREFIX.length).toLowerCase() : control) ?? '';
  }

  /** The name of the rule's action that a key event is bound to. A control that is matched by position comes first. */
  findAction({ key, base, ctrl }: KeyEvent): string | undefined {
    const [name, position] = [keyName(key, ctrl), keyName(base, ctrl)];
    if (this.byPosition.has(position) || this.byName.has(name)) return undefined;
    return this.actionsByKey.get(name) ?? this.actionsByKey.get(position);
  }

  /** Replaces each placeholder such as `{key:attack}` with that control's key. One that names no control is left as it is. */
  fillKeys(text: string): string {
    return text.replace(/\{key: *([\w-]+) *\}/gi, (placeholder, name: string) => {
      const legend = this.legends.get(name.toLowerCase());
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
