import type { Picture } from '../../engine/cells/picture.ts';
import type { Controls } from '../../engine/input/controls.ts';
import type { UserEvent } from '../../engine/input/events.ts';
import { closingPanel, drawPanel, type Panel } from '../../engine/ui/panels.ts';
import type { View } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

type Below = Scene & { readonly view: View; readonly controls: Controls };

/** The end of a level or a life. The game decides when that is over, so it goes on below and gets the keys. */
export class ClosingScene implements Scene {
  readonly live = true;
  private readonly session: Session;
  private readonly below: Below;

  constructor(session: Session, below: Below) {
    this.session = session;
    this.below = below;
  }

  private get panel(): Panel | undefined {
    const { view, controls } = this.below;
    return closingPanel(view.game, view.player, controls.keymap);
  }

  input(event: UserEvent, now: number): void {
    this.below.input(event, now);
  }

  tick(): void {
    if (this.session.top === this && !this.panel) this.session.close(this);
  }

  draw(picture: Picture): void {
    const { panel } = this;
    if (panel && this.session.top === this) drawPanel(picture, panel);
  }

  covered(): void {
    this.below.covered?.();
  }
}
