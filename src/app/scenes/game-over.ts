import type { Picture } from '../../engine/cells/picture.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { CLOSING_PAUSE } from '../../engine/sim/intent.ts';
import type { Menu } from '../../engine/ui/menu.ts';
import type { Session } from '../session/session.ts';
import { MenuScene } from './menu.ts';

/** The ways on from a game that has ended. It goes when there is another. */
export class GameOverScene extends MenuScene {
  readonly live = true;
  private readonly game: Simulation;

  /** `openMenu` is what Esc and the key for the menu do: a key pressed in dismay should not quit. */
  constructor(session: Session, game: Simulation, menu: Menu, openMenu?: () => void) {
    super(session, () => menu, { escape: ['menu', () => openMenu?.()], menu: openMenu });
    this.game = game;
  }

  /** Until then, keys are still those of the fight. */
  private get ready(): boolean {
    return this.game.ticks >= this.game.endedAt + CLOSING_PAUSE;
  }

  override input(event: UserEvent): void {
    if (this.ready) super.input(event);
    this.tick();
  }

  tick(): void {
    if (this.session.view?.game !== this.game && this.session.top === this) this.session.close(this);
  }

  override draw(picture: Picture): void {
    if (this.ready) super.draw(picture);
  }
}
