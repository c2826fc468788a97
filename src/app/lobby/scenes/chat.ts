import { pad, widthOf, wrapText } from '../../../engine/cells/glyphs.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { DIM, GOLD, INK, write } from '../../../engine/ui/draw.ts';
import type { Menu } from '../../../engine/ui/menu.ts';
import { settingsItem } from '../../scenes/settings.ts';
import type { Session } from '../../session/session.ts';
import { LINE_LENGTH } from '../names.ts';
import { CHAT_HINT, type ChatLine } from '../online-player.ts';
import { LineScene } from './line.ts';

const WIDEST = 78;

/** A line of chat being typed, below what has lately been said. */
export class ChatScene extends LineScene {
  private readonly history: readonly ChatLine[];

  constructor(session: Session, history: readonly ChatLine[], say: (text: string) => void) {
    super(session, {
      prompt: 'Say:',
      keys: 'Enter sends, Esc closes',
      hint: '/help lists the commands',
      longest: LINE_LENGTH,
      enter: say,
    });
    this.history = history;
  }

  protected override get lines(): readonly string[] {
    return this.history.map(({ from, text }) => (from ? `${from}: ${text}` : text));
  }

  override draw(picture: Picture): void {
    super.draw(picture);
    if (this.session.presenter.showDialog) return;
    const most = Math.floor(picture.rows * 0.4);
    const width = Math.min(picture.columns - 2, WIDEST);
    const rows = this.history
      .slice(-most)
      .flatMap(({ from, text }) =>
        wrapText(from ? `${from}: ${text}` : text, width).map((line, i) => ({ line, from, first: i === 0 })),
      )
      .slice(-most);
    const widest = Math.max(...rows.map(({ line }) => widthOf(line)));
    for (const [i, { line, from, first }] of rows.entries()) {
      const row = picture.rows - 1 - rows.length + i;
      write(picture, 0, row, ` ${pad(line, widest)} `, from ? INK : DIM);
      if (from && first) write(picture, 1, row, `${from}:`, GOLD);
    }
  }
}

/** The lobby's menu, with the parts that depend on the player's own session. */
export const withKeysAndSettings = (session: Session, { lines = [], ...menu }: Menu): Menu => ({
  ...menu,
  lines: [...lines, session.keymap.fillKeys(CHAT_HINT)],
  items: [...menu.items, settingsItem(session)],
});
