import type { Picture } from '../../engine/cells/picture.ts';
import { BINDINGS, CONTROLS, type Control, type Keys, keyLegend, keyName } from '../../engine/input/bindings.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { drawPanel } from '../../engine/ui/panels.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { SETTINGS, type SettingRow, type SettingValue, stepsOf } from '../session/settings.ts';
import { openMenu } from './menu.ts';

const shown = (value: SettingValue, unit = ''): string =>
  typeof value === 'boolean' ? (value ? 'on' : 'off') : `${value}${unit}`;

/** The next or previous value, wrapping at the ends. A number from the file may lie between two. */
function stepped(choices: readonly SettingValue[], value: SettingValue, step: number): SettingValue {
  const all = choices.includes(value) ? choices : [...choices, value].sort((a, b) => Number(a) - Number(b));
  return all[(all.indexOf(value) + step + all.length) % all.length];
}

function settingItem(session: Session, row: SettingRow): MenuItem {
  const { name, setting, help } = row;
  const offered = session.options.choices?.[name];
  const value = offered?.includes(session.settings[name]) === false ? offered[0] : session.settings[name];
  const adjust = (step: number): void => void session.choose({ [name]: stepped(offered ?? stepsOf(row), value, step) });
  return { label: setting.label, about: help, value: shown(value, setting.unit), adjust };
}

/** The item that leads to the settings, for any menu. */
export function settingsItem(session: Session): MenuItem {
  const keys = { label: 'Keys…', about: 'Give any action another key.', choose: () => openKeys(session) };
  const items = (): MenuItem[] =>
    SETTINGS.filter(({ name }) => !session.options.without?.includes(name)).flatMap((row) =>
      row.name === 'preset' ? [settingItem(session, row), keys] : [settingItem(session, row)],
    );
  return {
    label: 'Settings',
    about: 'Keys, mouse, picture and more.',
    choose: () => openMenu(session, () => ({ title: 'Settings', items: items() })),
  };
}

function openKeys(session: Session): void {
  openMenu(session, () => {
    const { keymap } = session;
    const items = CONTROLS.map((control) => ({
      label: BINDINGS[control].label,
      value: keymap.keysOf(control).map(keyLegend).join(' '),
      choose: () => session.open(new KeyScene(session, control)),
    }));
    return {
      title: 'Keys',
      items: [...items, { label: 'Undo all changes', choose: () => session.choose({ keys: {} }) }],
    };
  });
}

/** Waits for the key that is to take the place of a control's first. A click leaves that as it is. */
class KeyScene implements Scene {
  readonly pointer = true;
  private readonly session: Session;
  private readonly control: Control;

  constructor(session: Session, control: Control) {
    this.session = session;
    this.control = control;
  }

  input(event: UserEvent): void {
    if (event.type === 'mouse' && event.phase === 'press') this.session.close(this);
    if (event.type !== 'key' || !isPress(event) || event.key === '') return;
    this.session.close(this);
    if (event.key !== 'escape') this.session.choose({ keys: this.rebound(keyName(event.key)) });
  }

  draw(picture: Picture): void {
    drawPanel(picture, { title: BINDINGS[this.control].label, lines: ['', 'Press its new key, or Esc.', ''] });
  }

  /** Whatever had the key gets the old one in exchange, so that nothing is left without. */
  private rebound(key: string): Keys {
    const { control } = this;
    const { keymap, settings } = this.session;
    const [old, ...rest] = keymap.keysOf(control);
    const other = CONTROLS.find((each) => each !== control && keymap.keysOf(each).includes(key));
    const keys = { ...settings.keys, [control]: [key, ...rest.filter((each) => each !== key)] };
    if (other) keys[other] = keymap.keysOf(other).flatMap((each) => (each === key ? (old ?? []) : each));
    return keys;
  }
}
