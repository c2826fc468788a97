// What the exported page and a server's page have in common: the canvas, the loop, sound, and all input.

import type { Store } from '../../app/saves/store.ts';
import { Loop } from '../../app/session/loop.ts';
import { Session } from '../../app/session/session.ts';
import type { SettingName } from '../../app/session/settings.ts';
import { SETTINGS_FILE } from '../../app/session/settings-file.ts';
import { Soundtrack } from '../../app/session/soundtrack.ts';
import { hashGame } from '../../engine/sim/snapshot.ts';
import { webAudio } from './audio.ts';
import { CanvasPresenter } from './canvas.ts';
import { toKeyEvent } from './keyboard.ts';
import { followPointer } from './pointer.ts';
import { addTouchControls } from './touch.ts';

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

export interface PageOptions {
  /** Where the player's settings are kept. */
  readonly config: Store;
  /** Settings that mean nothing on this page, besides those that no page has. */
  readonly without?: readonly SettingName[];
  /** Called when the player frees the mouse or hides the page. */
  pause(): void;
}

export class Page {
  /** A page has nothing to quit to, so when one session ends it calls `openSession` for another. */
  session!: Session;
  soundtrack!: Soundtrack;
  private readonly options: PageOptions;
  private readonly presenter = new CanvasPresenter(byId('view'), byId('text'));
  private readonly audio = webAudio();
  /** The loop wakes with the screen, and so not at all while the tab is hidden. */
  private readonly loop = new Loop({
    now: () => performance.now(),
    after(_, wake) {
      const request = requestAnimationFrame(wake);
      return () => cancelAnimationFrame(request);
    },
  });

  /** Call `openSession` at once. */
  constructor(options: PageOptions) {
    this.options = options;
    followPointer(byId('view'), () => this.session);
    const showTouchControls = addTouchControls(byId('stick'), byId('buttons'), () => this.session);
    this.loop.add({
      frame: () => {
        showTouchControls();
        if (this.session.top?.pointer && document.pointerLockElement) document.exitPointerLock();
      },
    });
    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, (event) => this.onKey(event));
    addEventListener('resize', () => this.presenter.forget());
    addEventListener('blur', () => this.session.input({ type: 'focus', focused: false }));
    document.addEventListener('pointerlockchange', () => {
      const mouse = Boolean(document.pointerLockElement);
      // In place: new settings would let go of the keys that are down.
      Object.assign(this.session.settings, { mouse });
      // The browser keeps the Esc that frees the mouse to itself.
      if (!mouse) this.pause();
    });
    document.addEventListener('visibilitychange', () => document.hidden && this.pause());
  }

  /** Makes a session, which the caller starts. */
  openSession(): Session {
    const { config, without = [] } = this.options;
    this.session = new Session(this.loop, this.presenter, {
      config,
      mouse: false,
      without: ['colors', 'mouse', 'sticky', ...without],
      choices: { detail: ['pixels', 'ascii'] },
    });
    if (config.read(SETTINGS_FILE) === undefined) this.session.choose({ sound: true });
    this.soundtrack = new Soundtrack(this.session, () => this.audio);
    this.presenter.forget();
    return this.session;
  }

  /** What `raycastTerm.now()` gives an author's own tests. Outside a game it has only `frames`. */
  now(): object {
    const { view } = this.session;
    const standing = view && { hash: hashGame(view.game), ticks: view.game.ticks, player: view.player };
    return { ...standing, frames: this.presenter.frames };
  }

  private pause(): void {
    this.session.input({ type: 'focus', focused: false });
    this.options.pause();
  }

  private onKey(event: KeyboardEvent): void {
    const key = toKeyEvent(event);
    if (!key) return;
    event.preventDefault();
    this.session.input(key);
  }
}
