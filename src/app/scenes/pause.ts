import { isPress } from '../../engine/input/events.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { drawPanel } from '../../engine/ui/panels.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { openMenu } from './menu.ts';
import { settingsItem } from './settings.ts';

/** Opens the menu over a game, with whatever more its host offers. */
export function openPause(session: Session, title: string, more?: () => MenuItem[]): void {
  const items = (close: () => void): MenuItem[] => [
    { label: 'Continue', about: 'Back to the game.', choose: close },
    ...(more?.() ?? []),
    settingsItem(session),
    { label: 'Quit', choose: () => session.quit() },
  ];
  openMenu(session, (close) => ({ title, items: items(close), terse: true }), { toggles: true });
}

/** Holds a game still until a key, a click or a touch. */
export function waitForKey(session: Session, title: string): void {
  const scene: Scene = {
    pointer: true,
    input(event) {
      if (!(event.type === 'key' ? isPress(event) : event.type === 'mouse' && event.phase === 'press')) return;
      session.close(scene);
      // A key to walk with should not need pressing twice.
      if (event.type === 'key' && event.key !== 'escape') session.input(event);
    },
    draw: (picture) => drawPanel(picture, { title, lines: ['', 'Press a key, click or tap to carry on.', ''] }),
  };
  session.open(scene);
}
