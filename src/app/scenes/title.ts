import type { Picture } from '../../engine/cells/picture.ts';
import { createGame } from '../../engine/game.ts';
import type { Sound } from '../../engine/sim/content.ts';
import type { MapData } from '../../engine/sim/map.ts';
import { makePlayer } from '../../engine/sim/player.ts';
import { step } from '../../engine/sim/step.ts';
import { drawNews } from '../../engine/ui/hud.ts';
import { drawLogo } from '../../engine/ui/logo.ts';
import type { Menu } from '../../engine/ui/menu.ts';
import { Screen } from '../../engine/ui/screen.ts';
import type { View } from '../session/presenter.ts';
import type { Session } from '../session/session.ts';
import { screenOptions } from '../session/settings.ts';
import { MenuScene } from './menu.ts';

/** The view sways this many degrees to each side, and back in this many ticks. */
const SWAY = 35;
const PERIOD = 1800;
/** It moves every few ticks, and stops once no key has been pressed for this many milliseconds. */
const TICKS_PER_MOVE = 3;
const IDLE_TIME = 60_000;

/** The view behind the menu has no players, which a game's own hooks need not expect. Their kinds and art stay. */
function withoutOwnRules(map: MapData): MapData {
  const { content } = map;
  if (content.ownRules.length === 0) return map;
  const rules = content.rules.filter((rule) => !content.ownRules.includes(rule));
  return { ...map, content: { ...content, rules, ownRules: [], thinks: new Map() } };
}

/** The first menu, under the name of the game and over a slowly turning view of a map. */
export class TitleScene extends MenuScene {
  readonly opaque = true;
  readonly covered: () => void;
  view: View;
  staleAt = Infinity;
  private readonly drawBanner: (picture: Picture) => number;
  private swayed = 0;
  private made?: { readonly settings: unknown; readonly screen: Screen };

  constructor(session: Session, map: MapData, build: () => Menu, music?: Sound, drawBanner = drawLogo) {
    // Building the menu lists the saved games, which is too slow to do for every frame.
    const kept: { menu?: Menu } = {};
    super(session, () => (kept.menu ??= build()), {
      escape: ['quit', () => session.router.hasJustEscaped || session.quit()],
    });
    this.covered = () => delete kept.menu;
    this.drawBanner = drawBanner;
    const game = createGame(withoutOwnRules(map), { peaceful: true });
    this.view = { game, player: makePlayer(0, '', 0, map.start), music };
  }

  tick(now: number): void {
    const { game, player } = this.view;
    step(game, new Map());
    if (game.ticks % TICKS_PER_MOVE !== 0 || now > this.session.activeAt + IDLE_TIME) return;
    this.swayed += TICKS_PER_MOVE;
    const angle = game.map.start.angle + SWAY * Math.sin((2 * Math.PI * this.swayed) / PERIOD);
    this.view = { ...this.view, player: { ...player, angle: (angle + 360) % 360 } };
    this.session.invalidate();
  }

  override draw(picture: Picture, clock = 0): void {
    const { settings, options, notices, top } = this.session;
    if (this.made?.settings !== settings) {
      this.made = { settings, screen: new Screen({ ...screenOptions(settings), flat: options.flat, viewOnly: true }) };
    }
    const { screen } = this.made;
    screen.draw(picture, this.view.game, this.view.player, { minimap: 'off' }, clock);
    this.staleAt = screen.staleAt;
    if (top === this) this.drawFrom(picture, this.drawBanner(picture));
    drawNews(picture, notices.lines, picture.columns);
  }
}
