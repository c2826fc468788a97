import type { Picture } from '../../cells/picture.ts';
import type { Keymap } from '../../input/bindings.ts';
import { isPress, type UserEvent } from '../../input/events.ts';
import { drawPanel } from '../../ui/panels.ts';
import type { Scene } from '../scene.ts';
import type { Session } from '../session.ts';

/** Holds a game still. */
export class PauseScene implements Scene {
  private readonly session: Session;
  private readonly keymap: Keymap;

  constructor(session: Session, keymap: Keymap) {
    this.session = session;
    this.keymap = keymap;
  }

  input(event: UserEvent): void {
    if (event.type !== 'key' || !isPress(event)) return;
    if (event.key === 'escape' || this.keymap.find(event) === 'menu') this.session.close(this);
  }

  draw(picture: Picture): void {
    drawPanel(picture, { title: 'Paused', lines: [`Press ${this.keymap.legend('menu')} to play on.`] });
  }
}
