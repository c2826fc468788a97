// The two questions that come before play: the first start's settings, and a new campaign's difficulty.

import type { Picture } from '../../engine/cells/picture.ts';
import { DIFFICULTIES, type Difficulty } from '../../engine/sim/state.ts';
import type { Menu, MenuItem } from '../../engine/ui/menu.ts';
import type { Session } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import { MenuScene } from './menu.ts';
import { settingItem, stepped, valueName } from './settings.ts';

/** The rows at the bottom that the menu may take. The rest of the window is the preview. */
const MENU_ROWS = 10;

/** The settings that matter most, over the title's moving view, which shows each change at once. */
export class WelcomeScene extends MenuScene {
  /** What the terminal was last known to have. Its replies come after the first frame. */
  private known = '';

  constructor(session: Session) {
    const done = (): void => {
      // This writes the settings file even if nothing was changed, so that the screen is shown only once.
      session.choose({});
      session.close(this);
    };
    super(session, () => welcomeMenu(session, done), { escape: ['done', done] });
  }

  tick(): void {
    const { presenter } = this.session;
    const known = `${presenter.finestDetail?.()} ${presenter.lacksKeyReleases}`;
    if (known !== this.known) this.session.invalidate();
    this.known = known;
  }

  override draw(picture: Picture): void {
    this.drawFrom(picture, Math.max(picture.rows - 1 - MENU_ROWS, 0));
  }
}

function welcomeMenu(session: Session, done: () => void): Menu {
  const items = [
    // Without colours the picture is made of characters, whatever is chosen.
    ...(session.presenter.finestDetail?.() === 'ascii' ? [] : [pictureItem(session)]),
    settingItem(session, 'sound'),
    ...(session.presenter.lacksKeyReleases ? [controlsItem(session)] : []),
    { label: 'Done', about: 'You can change these later, in Settings.', choose: done },
  ];
  return { title: 'Welcome', items, terse: session.presenter.rows < 2 * MENU_ROWS };
}

function pictureItem(session: Session): MenuItem {
  const { detail } = session.settings;
  const finest = session.presenter.finestDetail?.() ?? 'half';
  // `best` is what is saved, so that the choice also suits the player's other terminals.
  const choices: Settings['detail'][] = finest === 'half' ? ['half', 'ascii'] : ['half', 'best', 'ascii'];
  return {
    label: 'Picture',
    value: valueName(detail === 'best' ? finest : detail),
    about:
      finest === 'half'
        ? 'Half blocks are the finest that this terminal is known to draw.'
        : `This terminal can draw ${valueName(finest)}, which look much finer.${detail === 'half' ? ' Press → to try.' : ''}`,
    adjust: (step) => session.choose({ detail: stepped(choices, detail, step) }),
  };
}

const CONTROL_STYLES = [
  {
    name: 'plain keys',
    sticky: false,
    mouse: false,
    about: 'This terminal sees one held key at a time. Try sticky keys or the mouse.',
  },
  {
    name: 'sticky keys',
    sticky: true,
    mouse: false,
    about: 'You keep walking until you press back, and attacking until you press it again.',
  },
  { name: 'mouse', sticky: false, mouse: true, about: 'The mouse turns and attacks while a key walks.' },
];

function controlsItem(session: Session): MenuItem {
  const { settings } = session;
  const index = settings.mouse ? 2 : Number(settings.sticky);
  const adjust = (step: number): void => {
    const { sticky, mouse } = CONTROL_STYLES[(index + step + CONTROL_STYLES.length) % CONTROL_STYLES.length];
    session.choose({ sticky, mouse });
  };
  return { label: 'Controls', value: CONTROL_STYLES[index].name, about: CONTROL_STYLES[index].about, adjust };
}

const DIFFICULTY_ITEMS: Readonly<Record<Difficulty, MenuItem>> = {
  easy: { label: 'Easy', about: 'Wounds hurt half as much, and monsters fall sooner.' },
  normal: { label: 'Normal', about: 'The game as it was designed.' },
  hard: { label: 'Hard', about: 'Wounds hurt more, and monsters last longer.' },
};

/** Choosing a difficulty makes it the player's setting, and then calls `start`. */
export function difficultyMenu(session: Session, title: string, start: () => void): Menu {
  const items = DIFFICULTIES.map((difficulty) => ({
    ...DIFFICULTY_ITEMS[difficulty],
    choose(): void {
      if (difficulty !== session.settings.difficulty) session.choose({ difficulty });
      start();
    },
  }));
  return {
    title,
    lines: ['How hard should it be?'],
    items,
    initial: DIFFICULTIES.indexOf(session.settings.difficulty),
  };
}
