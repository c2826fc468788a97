import type { Picture } from '../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import { drawPanel, type HelpRow, helpPanel } from '../../engine/ui/panels.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

/** The keys and what they do, until any is pressed. */
export class HelpScene implements Scene {
  private readonly session: Session;
  private readonly title: string;
  private readonly rows: readonly HelpRow[];

  constructor(session: Session, title: string, rows: readonly HelpRow[]) {
    this.session = session;
    this.title = title;
    this.rows = rows;
  }

  input(event: UserEvent): void {
    if (event.type === 'key' && isPress(event)) this.session.close(this);
  }

  draw(picture: Picture): void {
    drawPanel(picture, helpPanel(this.title, this.rows, picture.columns));
  }
}
