import type { Picture } from '../../engine/cells/picture.ts';
import type { Control } from '../../engine/input/bindings.ts';
import { Controls } from '../../engine/input/controls.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import { whyNotPlaced } from '../../engine/sim/placing.ts';
import { helpOf, hintsOf } from '../../engine/ui/keys.ts';
import { closingPanel, shownName } from '../../engine/ui/panels.ts';
import { type Overlays, Screen } from '../../engine/ui/screen.ts';
import type { Traffic, View } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';
import { screenOptions } from '../session/settings.ts';
import { Statistics } from '../session/statistics.ts';
import { ClosingScene } from './ending.ts';
import { MapScene } from './map.ts';
import { openHelp } from './pause.ts';

/** Handlers for the keys that are commands. They override the scene's own. */
export type Commands = Partial<Record<Control, () => void>>;

/** A game through a player's eyes, with its map, help and closing screen: all that play and replay have in common. */
export abstract class GameScene implements Scene {
  abstract readonly view: View;
  readonly opaque = true;
  readonly session: Session;
  readonly commands: Commands;
  private fullMap?: MapScene;
  private statistics?: Statistics;
  private note?: string;
  /** The goal and the messages of the last tick. */
  private logged: readonly string[] = [];
  private made?: { readonly controls: Controls; readonly screen: Screen };

  constructor(session: Session, commands: Commands = {}) {
    this.session = session;
    this.commands = {
      help: () => this.showHelp(),
      map: () => this.toggleMap(),
      run: () => session.notify(this.controls.isAlwaysRunning ? 'You are running.' : 'You are walking.'),
      statistics: () => {
        this.statistics = this.statistics ? undefined : new Statistics(this.traffic, session.loop.clock.now());
      },
      quit: () => {
        if (session.top === this.fullMap) this.toggleMap();
        else if (session.options.escapePauses) this.commands.menu?.();
        else if (!session.router.hasJustEscaped) session.quit();
      },
      ...commands,
    };
  }

  /** Whether the game is this player's alone, so that it stands still under the full map. */
  get canPause(): boolean {
    return false;
  }

  /** What the network statistics measure. */
  protected get traffic(): Traffic {
    return this.session.presenter;
  }

  get controls(): Controls {
    const { controls } = this.fromSettings;
    const { baseKeymap } = this.session;
    // The names of the keys change when the player picks up a gamepad or touches the screen.
    if (controls.keymap.host !== baseKeymap.host) controls.keymap = baseKeymap;
    return controls;
  }

  get staleAt(): number {
    return this.fromSettings.screen.staleAt;
  }

  input(event: UserEvent, now: number): void {
    const { controls, session } = this;
    if (event.type === 'mouse') controls.point(event, session.presenter.columns, session.presenter.rows);
    else if (event.type === 'stick') controls.stick = event;
    else if (event.type === 'focus' && !event.focused) controls.stop();
    const command = event.type === 'key' ? controls.key(event, now) : undefined;
    if (!command) return;
    this.commands[command]?.();
    session.invalidate();
  }

  tick(now: number): void {
    const { session } = this;
    const { game, player } = this.view;
    const note = this.statistics?.read(this.traffic, now);
    if (note !== this.note) session.invalidate();
    this.note = note;
    this.logMessages();
    const refusal = whyNotPlaced(game, player);
    if (refusal) session.notify(refusal);
    if (session.top === this && closingPanel(game, player, this.controls.keymap)) session.open(this.closing());
  }

  draw(picture: Picture, clock: number): void {
    const { minimap } = this.session.settings;
    this.drawWith(picture, clock, { minimap: minimap === 'off' ? 'off' : 'pane' });
  }

  drawWith(picture: Picture, clock: number, overlays: Partial<Overlays>): void {
    const { note, view, session, controls } = this;
    const { screen } = this.fromSettings;
    const prompt = session.top === this || session.top === this.fullMap;
    const paused = this.canPause && session.pauses(this);
    const mapStyle = session.settings.minimap === 'plan' ? 'plan' : 'lit';
    const hints = hintsOf(view.game, controls.keymap, session.settings.mouse);
    const usual = {
      note,
      prompt,
      hints,
      keymap: controls.keymap,
      notices: session.notices.lines,
      closing: false,
      paused,
    };
    screen.draw(picture, view.game, view.player, { minimap: 'off', mapStyle, ...usual, ...overlays }, clock);
  }

  covered(): void {
    this.controls.stop();
  }

  /** The scene that ends a level or a life. */
  protected closing(): Scene {
    return new ClosingScene(this.session, this, () => {
      const { game, player } = this.view;
      return closingPanel(game, player, this.controls.keymap, !this.tellsEnding);
    });
  }

  /** Whether the ending's text gets a page of its own, so that the closing panel leaves it out. */
  protected get tellsEnding(): boolean {
    return false;
  }

  /** Adds the goal and the messages that have appeared since the last tick to the session's log. */
  private logMessages(): void {
    const { game, player } = this.view;
    const texts = player.messages.map(({ text, speaker }) => (speaker ? `${speaker}: ${text}` : text));
    if (game.hud.goal) texts.unshift(`Goal: ${game.hud.goal}`);
    for (const text of texts) {
      if (!this.logged.includes(text)) this.session.notices.remember(this.controls.keymap.fillKeys(text));
    }
    this.logged = texts;
  }

  /** The controls and the screen, which are made anew when the settings change. */
  private get fromSettings(): { readonly controls: Controls; readonly screen: Screen } {
    const { settings, options } = this.session;
    if (this.made?.controls.settings === settings) return this.made;
    const screen = new Screen({ ...screenOptions(settings), flat: options.flat, aids: true });
    this.made = { controls: new Controls(settings), screen };
    return this.made;
  }

  private toggleMap(): void {
    const { session } = this;
    if (this.fullMap && session.top === this.fullMap) session.close(this.fullMap);
    else if (this.view.game.map.minimap !== false) {
      this.fullMap = new MapScene(session, this);
      session.open(this.fullMap);
    }
  }

  private showHelp(): void {
    const { session, commands, controls } = this;
    const { game } = this.view;
    const rows = helpOf(game, controls.keymap, session.settings.mouse, (command) => commands[command] !== undefined);
    openHelp(session, shownName(game.map.name), rows);
  }
}
