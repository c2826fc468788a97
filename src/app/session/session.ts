import type { Picture } from '../../engine/cells/picture.ts';
import { type ActionControl, type Control, Keymap } from '../../engine/input/bindings.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { refuseIfSmall } from '../../engine/ui/screen.ts';
import { widgetsOf } from '../../engine/ui/widgets.ts';
import type { Store } from '../saves/store.ts';
import { InputRouter } from './input.ts';
import type { Loop } from './loop.ts';
import { Notices } from './notices.ts';
import type { FrameSource, Presenter, View } from './presenter.ts';
import type { Scene } from './scene.ts';
import { type SettingName, type Settings, type SettingValue, settingsWith } from './settings.ts';
import { loadSettings, SETTINGS_FILE, saveSettings } from './settings-file.ts';

/** Settings given here override the saved ones. */
export interface SessionOptions extends Partial<Settings> {
  readonly name?: string;
  /** Where the player's settings are saved. */
  readonly config?: Store;
  /** Settings that mean nothing on this host, which its menu leaves out. */
  readonly without?: readonly SettingName[];
  /** The values that this host has for a setting, where it has only some. It treats any other as the first. */
  readonly choices?: Partial<Record<SettingName, readonly SettingValue[]>>;
  /** Plain colours, with no textures or lamps. */
  readonly flat?: boolean;
  /** Makes Esc open the menu and never quit, for a host where it has other uses, such as freeing the mouse. */
  readonly escapePauses?: boolean;
  /** What Ctrl-Z does. */
  readonly suspend?: () => void;
  /** Schedules the drawing of a frame, for a host that shares its CPU time among players. */
  readonly turn?: (frame: (now: number) => void) => void;
  /** Handles an error thrown by a scene or while drawing. Without it, the error propagates to the host. */
  readonly onFault?: (error: Error) => void;
}

/** One player at one screen, with a stack of scenes. A host gives it a presenter, and calls `input`. */
export class Session implements FrameSource {
  name: string;
  settings: Settings;
  readonly loop: Loop;
  readonly presenter: Presenter;
  readonly options: SessionOptions;
  readonly notices = new Notices();
  /** Resolves when the player has left and the host has released the screen. */
  readonly ended: Promise<void>;
  /** Errors with the player's files. Each is also shown once as a notice. */
  readonly problems = new Set<string>();
  /** When the player last pressed a key, or used a pointer or a stick. */
  activeAt: number;
  /** Whether another program has the screen, as after Ctrl-Z. */
  suspended = false;
  /** What the player's request to quit does. A host that saves replaces this, to ask first if saving fails. */
  quit = (): void => void this.end();
  /** Whether Settings lists a control. A game of its own leaves out those that it has no use for. */
  listsControl = (_control: Control | ActionControl): boolean => true;
  /** The stack of scenes, bottom first. Only `open` and `close` change it. */
  scenes: readonly Scene[] = [];
  readonly router = new InputRouter(this);
  private cachedKeymap?: { readonly settings: Settings; readonly keymap: Keymap };
  /** Counts the changes that need a new picture. */
  private changes = 0;
  private lastGame?: { readonly game?: Simulation; readonly revision?: number; readonly widgets: string };
  /** Resolves `ended`. It is undefined once the session has ended. */
  private finish?: () => void;

  constructor(loop: Loop, presenter: Presenter, options: SessionOptions = {}) {
    this.loop = loop;
    this.presenter = presenter;
    this.options = options;
    this.name = options.name ?? 'you';
    const stored = loadSettings(options.config);
    for (const problem of stored.problems) this.notifyProblem(problem);
    this.settings = settingsWith(stored.settings, options);
    this.activeAt = loop.clock.now();
    this.ended = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  get running(): boolean {
    return this.finish !== undefined;
  }

  /** The player's keys, with those for the actions of the game's rules. */
  get keymap(): Keymap {
    return this.baseKeymap.withActions(this.view?.game.content.actions);
  }

  get baseKeymap(): Keymap {
    const { settings } = this;
    const { buttons } = this.presenter;
    if (this.cachedKeymap?.settings !== settings || this.cachedKeymap.keymap.host.buttons !== buttons) {
      const host = { buttons, escapePauses: this.options.escapePauses };
      this.cachedKeymap = { settings, keymap: new Keymap(settings.preset, settings.keys, {}, host) };
    }
    return this.cachedKeymap.keymap;
  }

  /** Whether this player's settings can be saved, and never have been. */
  get isFirstStart(): boolean {
    const { config } = this.options;
    return config !== undefined && this.problems.size === 0 && config.read(SETTINGS_FILE) === undefined;
  }

  get top(): Scene | undefined {
    return this.scenes.at(-1);
  }

  get bottom(): Scene | undefined {
    return this.scenes[0];
  }

  get view(): View | undefined {
    return this.scenes.findLast((scene) => scene.view)?.view;
  }

  get revision(): number {
    const { game, player } = this.view ?? {};
    // A program's rule may draw from its memory or the clock, which change with no change to the game's revision.
    const widgets =
      player && game?.content.ownRules.some(({ draw }) => draw) ? JSON.stringify(widgetsOf(game, player)) : '';
    const last = this.lastGame;
    if (game !== last?.game || game?.revision !== last?.revision || widgets !== (last?.widgets ?? '')) {
      this.lastGame = { game, revision: game?.revision, widgets };
      this.changes++;
    }
    return this.changes;
  }

  /** Opens the first scene, and shows it at once. */
  start(scene: Scene): void {
    if (!this.running) return;
    this.loop.add(this);
    this.guard(() => this.open(scene));
    this.present(this.loop.clock.now());
  }

  /** Puts a scene on top. */
  open(scene: Scene): void {
    if (!this.running) return;
    this.top?.covered?.();
    this.router.ignoreHeldKeys();
    this.scenes = [...this.scenes, scene];
    try {
      scene.opened?.();
    } catch (error) {
      // Remove the scene without calling `closed`, which could throw a second error and hide this one.
      this.scenes = this.scenes.filter((each) => each !== scene);
      throw error;
    }
    this.configure();
  }

  /** Closes a scene and all that are above it. */
  close(scene: Scene): void {
    const index = this.scenes.indexOf(scene);
    if (index < 0) return;
    const closing = this.scenes.slice(index).reverse();
    this.scenes = this.scenes.slice(0, index);
    this.router.ignoreHeldKeys();
    for (const each of closing) each.closed?.();
    this.configure();
  }

  /** Closes the scenes that cover this one. */
  closeAbove(scene: Scene): void {
    this.close(this.scenes[this.scenes.indexOf(scene) + 1]);
  }

  /** Closes every scene, and opens this one. */
  replace(scene: Scene): void {
    this.close(this.scenes[0]);
    this.open(scene);
  }

  /** Whether a scene's game should be paused, if it is a single-player game. */
  pauses(scene: Scene): boolean {
    return this.suspended || this.scenes.slice(this.scenes.indexOf(scene) + 1).some(({ live }) => !live);
  }

  /** Applies changes to the settings, and saves them. */
  async choose(changes: Partial<Settings>): Promise<void> {
    const before = this.settings.keys;
    this.settings = settingsWith(this.settings, changes);
    this.configure();
    const { config } = this.options;
    try {
      if (config) await saveSettings(config, changes, before);
    } catch (error) {
      this.notifyProblem(`Settings are not being kept. ${(error as Error).message}`);
    }
  }

  /** `notify`, once for each problem. A host may print these again after play. */
  notifyProblem(problem: string): void {
    if (!this.problems.has(problem)) this.notify(problem);
    this.problems.add(problem);
  }

  notify(text: string): void {
    this.notices.add(text);
    this.invalidate();
  }

  /** `notify`, with the player's own keys in place of `{key:...}`. It is not for what other players have written. */
  notifyOfKeys(text: string): void {
    this.notify(this.keymap.fillKeys(text));
  }

  /** Marks the picture as out of date, so that the scenes are drawn again. */
  invalidate(): void {
    this.changes++;
  }

  input(event: UserEvent): void {
    this.guard(() => this.router.input(event));
  }

  tick(now: number): void {
    this.guard(() => this.router.tick(now));
    for (const scene of this.scenes) if (this.scenes.includes(scene)) this.guard(() => scene.tick?.(now));
    if (this.notices.tick()) this.invalidate();
  }

  frame(now: number): void {
    if (this.options.turn) this.options.turn(this.present);
    else this.present(now);
  }

  draw(picture: Picture, clock: number): number {
    if (refuseIfSmall(picture)) return Infinity;
    const lowest = this.scenes.findLastIndex(({ opaque }) => opaque);
    const shown = this.scenes.slice(Math.max(lowest, 0));
    for (const scene of shown) scene.draw(picture, clock);
    return shown[0]?.staleAt ?? Infinity;
  }

  /** Ends the session. Closing its scenes also takes the player out of their room. */
  end(): Promise<void> {
    const { finish } = this;
    this.finish = undefined;
    if (finish) {
      this.loop.remove(this);
      try {
        this.guard(() => this.close(this.scenes[0]));
      } finally {
        this.release().then(finish);
      }
    }
    return this.ended;
  }

  /** A host overrides this to restore its screen when the session ends. */
  protected release(): Promise<void> {
    return Promise.resolve();
  }

  private configure(): void {
    this.presenter.configure?.(this.settings, this.settings.mouse || Boolean(this.top?.pointer));
    this.invalidate();
  }

  protected readonly present = (now: number): void => {
    if (this.running) this.guard(() => this.presenter.present(this, now));
  };

  protected guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!this.options.onFault) throw error;
      this.options.onFault(error as Error);
    }
  }
}
