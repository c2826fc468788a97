import { clip, pad, widthOf } from '../../../engine/cells/glyphs.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../../engine/input/events.ts';
import { holdingsOf } from '../../../engine/sim/player.ts';
import { drawPanel } from '../../../engine/ui/panels.ts';
import type { Scene } from '../../session/scene.ts';
import type { Session } from '../../session/session.ts';
import type { Lobby } from '../lobby.ts';
import type { OnlinePlayer } from '../online-player.ts';

/** Milliseconds between redraws, for the round trips. */
const REFRESH = 1000;
const HEADER = ['Name', 'Where', 'Score', 'Kills', 'Deaths', 'Round trip'];
/** The columns from this one on are numbers, and are right-aligned. */
const FIGURES = 2;
const GAP = '  ';

/** A table of who is on the server. The arrows scroll, and any other key closes it. */
export class WhoScene implements Scene {
  readonly live = true;
  private readonly session: Session;
  private readonly rowsOf: () => readonly string[][];
  private first = 0;
  private drawnAt = 0;

  constructor(session: Session, rowsOf: () => readonly string[][]) {
    this.session = session;
    this.rowsOf = rowsOf;
  }

  input(event: UserEvent): void {
    if (event.type === 'wheel') this.first -= Math.round(event.steps) || Math.sign(event.steps);
    if (event.type !== 'key' || event.phase === 'release') return;
    const step = { up: -1, down: 1, pageup: -10, pagedown: 10 }[event.key];
    if (step) this.first += step;
    else if (isPress(event)) this.session.close(this);
  }

  tick(now: number): void {
    if (now < this.drawnAt + REFRESH) return;
    this.drawnAt = now;
    this.session.invalidate();
  }

  draw(picture: Picture): void {
    const all = this.rowsOf();
    const width = picture.columns - 4;
    const widths = HEADER.map((title, i) => Math.max(title.length, ...all.map((row) => widthOf(row[i]))));
    const cell = (text: string, i: number): string => (i < FIGURES ? pad(text, widths[i]) : text.padStart(widths[i]));
    // On a narrow screen, each player's figures go on a second line.
    const isNarrow = HEADER.map(cell).join(GAP).length > width;
    const linesOf = (row: readonly string[]): string[] => {
      const cells = row.map(cell);
      if (!isNarrow) return [cells.join(GAP)];
      return [clip(cells.slice(0, FIGURES).join(GAP).trimEnd(), width), cells.slice(FIGURES).join(GAP).padStart(width)];
    };
    const room = Math.max(Math.floor((picture.rows - 6) / (isNarrow ? 2 : 1)) - 1, 1);
    this.first = Math.max(Math.min(this.first, all.length - room), 0);
    const lines = [HEADER, ...all.slice(this.first, this.first + room)].flatMap(linesOf);
    const { anyKey, device } = this.session.keymap;
    const more =
      device === 'keyboard' ? '↑ ↓ for more. Any other key goes back.' : `Scroll for more. ${anyKey} goes back.`;
    const foot = all.length > room ? more : `${anyKey} goes back.`;
    drawPanel(picture, { title: `Who is here: ${all.length}`, lines: [...lines, '', foot] });
  }
}

/** A row of the table for each player on the server, those in the viewer's room first. */
export function whoRows(lobby: Lobby, viewer: OnlinePlayer): string[][] {
  const away = ({ room }: OnlinePlayer): number => Number(room !== viewer.room);
  return [...lobby.players]
    .sort((a, b) => away(a) - away(b) || b.account.kills - a.account.kills)
    .map(({ name, account, room, session: { view, presenter } }) => [
      lobby.accounts.hasMuted(viewer.account, account) ? `${name} (muted)` : name,
      clip(room?.title ?? 'Lobby', 24),
      view ? `${holdingsOf(view.game, view.player).score}` : '',
      `${account.kills}`,
      `${account.deaths}`,
      presenter.roundTrip === undefined ? '-' : `${Math.round(presenter.roundTrip)} ms`,
    ]);
}
