import type { Picture } from '../../engine/cells/picture.ts';
import {
  type ActionControl,
  BINDINGS,
  CONTROLS,
  type Control,
  isAction,
  type Keymap,
  type Keys,
  keyLegend,
  keyName,
} from '../../engine/input/bindings.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { drawPanel } from '../../engine/ui/panels.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { SETTINGS, type SettingName, type SettingRow, type SettingValue, stepsOf } from '../session/settings.ts';
import { openMenu } from './menu.ts';

/** Players' words for the values that the settings file spells more briefly. */
const VALUE_NAMES: Readonly<Record<string, string>> = {
  true: 'on',
  false: 'off',
  wasd: 'WASD',
  azerty: 'AZERTY',
  dvorak: 'Dvorak',
  auto: 'automatic',
  truecolor: 'millions',
  ascii: 'characters',
  half: 'half blocks',
  sextant: 'sextants',
  octant: 'octants',
  best: 'the finest',
  lit: 'lamplit',
  plan: 'plain',
};

export const valueName = (value: SettingValue): string => VALUE_NAMES[String(value)] ?? String(value);

/** The next or previous value, wrapping at the ends. A number from the file may lie between two. */
export function stepped<T extends SettingValue>(choices: readonly T[], value: T, step: number): T {
  const all = choices.includes(value) ? choices : [...choices, value].sort((a, b) => Number(a) - Number(b));
  return all[(all.indexOf(value) + step + all.length) % all.length];
}

export function settingItem(session: Session, name: SettingName): MenuItem {
  const row = SETTINGS.find((each) => each.name === name) as SettingRow;
  const { setting, help } = row;
  const offered = session.options.choices?.[name];
  const value = offered?.includes(session.settings[name]) === false ? offered[0] : session.settings[name];
  const adjust = (step: number): void => void session.choose({ [name]: stepped(offered ?? stepsOf(row), value, step) });
  const shown = name === 'colors' && value === 'ascii' ? 'none' : valueName(value) + (setting.unit ?? '');
  return { label: setting.label, about: help, value: shown, adjust };
}

/** The item that leads to the settings, for any menu. */
export function settingsItem(session: Session): MenuItem {
  const keys = { label: 'Keys…', about: 'Give any action another key.', choose: () => openKeys(session) };
  const items = (): MenuItem[] =>
    SETTINGS.filter(({ name }) => !session.options.without?.includes(name)).flatMap(({ name }) =>
      name === 'preset' ? [settingItem(session, name), keys] : [settingItem(session, name)],
    );
  return {
    label: 'Settings',
    about: 'Keys, mouse, picture and more.',
    choose: () => openMenu(session, () => ({ title: 'Settings', items: items() })),
  };
}

/** All that a key can be given to: the actions of the game's rules, and then the built-in controls. */
const bindablesOf = (keymap: Keymap): { control: Control | ActionControl; label: string }[] => [
  ...keymap.actions,
  ...CONTROLS.map((control) => ({ control, label: BINDINGS[control].label })),
];

function openKeys(session: Session): void {
  openMenu(session, () => {
    const { keymap } = session;
    const items = bindablesOf(keymap)
      // Where Esc opens the menu, no key quits.
      .filter(({ control }) => session.listsControl(control) && !(control === 'quit' && keymap.host.escapePauses))
      .map(({ control, label }) => ({
        label,
        value: keymap.keysOf(control).map(keyLegend).join(' '),
        choose: () => session.open(new KeyScene(session, control, label)),
      }));
    return {
      title: 'Keys',
      items: [...items, { label: 'Undo all changes', choose: () => session.choose({ keys: {} }) }],
    };
  });
}

/** Waits for a key to replace a control's first key. Esc or a click cancels. */
class KeyScene implements Scene {
  readonly pointer = true;
  private readonly session: Session;
  private readonly control: Control | ActionControl;
  private readonly label: string;

  constructor(session: Session, control: Control | ActionControl, label: string) {
    this.session = session;
    this.control = control;
    this.label = label;
  }

  input(event: UserEvent): void {
    if (event.type === 'mouse' && event.phase === 'press') this.session.close(this);
    if (event.type !== 'key' || !isPress(event) || event.key === '') return;
    this.session.close(this);
    if (event.key !== 'escape') this.session.choose({ keys: this.rebound(keyName(event.key)) });
  }

  draw(picture: Picture): void {
    drawPanel(picture, { title: this.label, lines: ['', 'Press its new key, or Esc.', ''] });
  }

  /** A control that had the new key gets the old one in exchange, so that none is left without a key. */
  private rebound(key: string): Keys {
    const { control } = this;
    const { keymap, settings } = this.session;
    const [old, ...rest] = keymap.keysOf(control);
    // Settings are shared by all games, so an action changes no built-in control there. The keymap finds that a spare key.
    const other = bindablesOf(keymap)
      .map((each) => each.control)
      .find((each) => each !== control && (isAction(each) || !isAction(control)) && keymap.keysOf(each).includes(key));
    const keys: Keys = { ...settings.keys, [control]: [key, ...rest.filter((each) => each !== key)] };
    if (other) keys[other] = keymap.keysOf(other).flatMap((each) => (each === key ? (old ?? []) : each));
    return keys;
  }
}
