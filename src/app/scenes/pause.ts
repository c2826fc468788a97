// The scenes that interrupt play: the pause menu, the log of messages, the help, and a wait for any key.

import { wrapText } from '../../engine/cells/glyphs.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import type { MenuItem } from '../../engine/ui/menu.ts';
import { drawPanel, type HelpRow, helpPages, STORY_WIDTH } from '../../engine/ui/panels.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { openMenu } from './menu.ts';
import { settingsItem } from './settings.ts';

/** Opens the menu over a game. `more` gives the host's own items. */
export function openPause(session: Session, title: string, more?: () => MenuItem[]): void {
  openMenu(
    session,
    (close) => {
      const isOver = session.view?.game.outcome !== 'playing';
      const items = [
        isOver ? { label: 'Back', choose: close } : { label: 'Continue', about: 'Back to the game.', choose: close },
        ...(more?.() ?? []),
        { label: 'Messages', about: 'Read again what you were told.', choose: () => openLog(session) },
        settingsItem(session),
        { label: 'Quit', choose: () => session.quit() },
      ];
      return { title: isOver && title === 'Paused' ? 'Menu' : title, items, terse: true };
    },
    { toggles: true },
  );
}

/** The log is a menu with an item for each line, so that keys, the mouse and a finger all scroll it. */
function openLog(session: Session): void {
  const log = [...session.notices.log];
  openMenu(session, () => {
    const width = Math.max(Math.min(STORY_WIDTH, session.presenter.columns - 10), 1);
    const wrapped = (text: string): string[] => wrapText(text, width).map((line, i) => (i > 0 ? `  ${line}` : line));
    // A host's own menus wrap their items.
    const lines = session.presenter.showDialog ? log : log.flatMap(wrapped);
    const items = lines.map((label) => ({ label }));
    return { title: 'Messages', lines: log.length > 0 ? [] : ['None yet.'], items, initial: items.length - 1 };
  });
}

const isKeyOrClick = (event: UserEvent): boolean =>
  event.type === 'key' ? isPress(event) : event.type === 'mouse' && event.phase === 'press';

/** Shows the keys and what they do. Any key turns the page, or closes the last one; Esc closes any. */
export function openHelp(session: Session, title: string, rows: readonly HelpRow[]): void {
  let page = 0;
  const scene: Scene = {
    input(event) {
      if (!isKeyOrClick(event)) return;
      const isEscape = event.type === 'key' && event.key === 'escape';
      if (isEscape || ++page >= helpPages(title, rows, session.presenter).length) session.close(scene);
    },
    draw(picture) {
      const pages = helpPages(title, rows, picture);
      drawPanel(picture, pages[Math.min(page, pages.length - 1)]);
    },
  };
  session.open(scene);
}

const CARRY_ON = {
  keyboard: 'Press a key or click to carry on.',
  touch: 'Tap to carry on.',
  gamepad: 'Press A to carry on.',
};

/** Pauses a game until a key, a click or a touch. */
export function waitForKey(session: Session, title: string): void {
  const scene: Scene = {
    pointer: true,
    input(event) {
      if (!isKeyOrClick(event)) return;
      session.close(scene);
      // A key to walk with should not need pressing twice.
      if (event.type === 'key' && event.key !== 'escape') session.input(event);
    },
    draw: (picture) => drawPanel(picture, { title, lines: ['', CARRY_ON[session.keymap.device], ''] }),
  };
  session.open(scene);
}
