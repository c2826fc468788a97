// What the exported page and a server's page have in common: the canvas, the loop, sound, and all input.

import type { Store } from '../../app/saves/store.ts';
import { ClosingScene } from '../../app/scenes/ending.ts';
import { GameScene } from '../../app/scenes/game.ts';
import { Loop } from '../../app/session/loop.ts';
import { Session } from '../../app/session/session.ts';
import type { SettingName } from '../../app/session/settings.ts';
import { SETTINGS_FILE } from '../../app/session/settings-file.ts';
import { Soundtrack } from '../../app/session/soundtrack.ts';
import type { ButtonNames } from '../../engine/input/bindings.ts';
import { hashGame } from '../../engine/sim/snapshot.ts';
import { webAudio } from './audio.ts';
import { CanvasPresenter } from './canvas.ts';
import { DialogView } from './dialog.ts';
import { byId } from './dom.ts';
import { GAMEPAD_NAMES, GamepadInput } from './gamepad.ts';
import { toKeyEvent } from './keyboard.ts';
import { PointerInput } from './pointer.ts';
import { TOUCH_NAMES, TouchControls } from './touch.ts';

/** Milliseconds after the player has freed the mouse, in which an Esc is taken for the one that did it. */
const ESCAPE_ECHO = 250;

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
  private readonly sessionOf = (): Session => this.session;
  private readonly dialog: DialogView = new DialogView(this.sessionOf, () => this.onDialogClick());
  private readonly presenter = new CanvasPresenter(byId('view'), byId('text'), this.dialog);
  private readonly pointer = new PointerInput(this.sessionOf, this.dialog);
  private readonly touch = new TouchControls(this.sessionOf, () => this.presentNow());
  private readonly gamepad = new GamepadInput(this.dialog);
  /** Whether the page itself has asked to free the mouse, and when the player last did. */
  private isFreeingMouse = false;
  private freedAt = -Infinity;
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
    this.presenter.buttons = matchMedia('(pointer: coarse)').matches ? TOUCH_NAMES : undefined;
    this.loop.add({ frame: (now) => this.onFrame(now) });
    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, (event) => this.onKey(event));
    addEventListener(
      'pointerdown',
      ({ pointerType }) => this.useDevice(pointerType === 'mouse' ? undefined : TOUCH_NAMES),
      true,
    );
    new ResizeObserver(() => this.presenter.forget()).observe(byId('stage'));
    addEventListener('resize', () => this.presenter.forget());
    addEventListener('blur', () => this.session.input({ type: 'focus', focused: false }));
    document.addEventListener('pointerlockchange', () => this.onCaptureChange());
    document.addEventListener('visibilitychange', () => document.hidden && this.pause());
  }

  /** Makes a session, which the caller starts. */
  openSession(): Session {
    const { config, without = [] } = this.options;
    this.session = new Session(this.loop, this.presenter, {
      config,
      mouse: false,
      escapePauses: true,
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

  private get isPlaying(): boolean {
    const { top } = this.session;
    return top instanceof GameScene || top instanceof ClosingScene;
  }

  /** Prompts name the buttons of the device that was used last, or keys if there are none. */
  private useDevice(buttons: ButtonNames | undefined): void {
    if (this.presenter.buttons === buttons) return;
    this.presenter.buttons = buttons;
    this.session.invalidate();
  }

  private onFrame(now: number): void {
    const { session, presenter } = this;
    if (this.gamepad.poll(session, this.isPlaying, now)) this.useDevice(GAMEPAD_NAMES);
    const isTouch = presenter.buttons === TOUCH_NAMES;
    document.body.classList.toggle('touch', isTouch);
    document.body.classList.toggle('bare', !session.view);
    this.touch.update(isTouch);
    if (document.pointerLockElement && (session.top?.pointer || this.dialog.shown)) {
      this.isFreeingMouse = true;
      document.exitPointerLock();
    }
  }

  private onCaptureChange(): void {
    const mouse = Boolean(document.pointerLockElement);
    // In place: new settings would let go of the keys that are down.
    Object.assign(this.session.settings, { mouse });
    this.session.invalidate();
    // Most browsers keep the Esc that frees the mouse to themselves.
    if (!mouse && !this.isFreeingMouse) {
      this.freedAt = performance.now();
      this.pause();
    }
    this.isFreeingMouse = false;
  }

  /** A click that leads back to the game captures the mouse again. */
  private onDialogClick(): void {
    this.presentNow();
    if (this.isPlaying && !this.presenter.buttons) this.pointer.capture();
  }

  /** A phone shows its keyboard only for a field that gets the focus during a tap, and the next key may be for a field. */
  private presentNow(): void {
    if (this.session.running && !this.isPlaying) this.presenter.present(this.session);
  }

  private onKey(event: KeyboardEvent): void {
    const { session } = this;
    const isDown = event.type === 'keydown';
    if (isDown && this.dialog.takesKey(event)) return;
    // Shift asks to run, as a stick's button does. Any key tells whether it is down, so it counts again after a menu.
    if (this.isPlaying) session.input({ type: 'stick', walk: 0, strafe: 0, turn: 0, look: 0, run: event.shiftKey });
    const key = toKeyEvent(event);
    if (!key) return;
    if (isDown) event.preventDefault();
    // Safari also gives the page the Esc that frees the mouse, which has paused the game already.
    if (isDown && key.key === 'escape' && performance.now() < this.freedAt + ESCAPE_ECHO) return;
    // A phone's own keyboard also sends keys.
    if (isDown && !this.dialog.shown?.field) this.useDevice(undefined);
    const { top } = session;
    session.input(key);
    if (session.top !== top) this.presentNow();
  }
}
