import type { MenuItem } from '../../engine/ui/menu.ts';
import type { Session } from '../session/session.ts';
import { openMenu } from './menu.ts';
import { settingsItem } from './settings.ts';

/** Opens the menu over a game, with whatever more its host offers. */
export function openPause(session: Session, title: string, more?: () => MenuItem[]): void {
  const items = (close: () => void): MenuItem[] => [
    { label: 'Continue', about: 'Back to the game.', choose: close },
    ...(more?.() ?? []),
    settingsItem(session),
    { label: 'Quit', choose: () => session.end() },
  ];
  openMenu(session, (close) => ({ title, items: items(close), terse: true }), { toggles: true });
}
