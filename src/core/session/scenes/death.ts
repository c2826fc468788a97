import type { Picture } from '../../cells/picture.ts';
import type { UserEvent } from '../../input/events.ts';
import { CLOSING_PAUSE } from '../../sim/intent.ts';
import type { MenuItem } from '../../ui/menu.ts';
import { figuresOf } from '../../ui/panels.ts';
import type { Room } from '../room.ts';
import type { Session } from '../session.ts';
import type { Commands } from './game.ts';
import { MenuScene } from './menu.ts';

/** The ways back into a game that was lost. It goes when the room has another. */
export class DeathScene extends MenuScene {
  readonly live = true;
  private readonly room: Room;

  constructor(session: Session, room: Room, ways: readonly MenuItem[], commands: Commands) {
    const items = [...ways, { label: 'Menu', choose: commands.menu }];
    const lines = ['', ...figuresOf(room.game)];
    super(session, () => ({ title: 'You died', lines, items }), {
      escape: ['quit', () => session.end()],
      menu: commands.menu,
    });
    this.room = room;
  }

  /** Until then, keys are still those of the fight. */
  private get ready(): boolean {
    const { ticks, endedAt } = this.room.game;
    return ticks >= endedAt + CLOSING_PAUSE;
  }

  override input(event: UserEvent): void {
    if (this.ready || (event.type === 'key' && event.key === 'escape')) super.input(event);
    this.tick();
  }

  tick(): void {
    if (this.room.game.outcome !== 'lost' && this.session.top === this) this.session.close(this);
  }

  override draw(picture: Picture): void {
    if (this.ready) super.draw(picture);
  }
}
