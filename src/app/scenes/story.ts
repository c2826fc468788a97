import { wrapText } from '../../engine/cells/glyphs.ts';
import type { Picture } from '../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../engine/input/events.ts';
import { PAPER, write } from '../../engine/ui/draw.ts';
import { drawPanel, STORY_WIDTH } from '../../engine/ui/panels.ts';
import { drawHints } from '../../engine/ui/status.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

/** Milliseconds before a page can be turned, so that a key that was meant for the game does not turn it. */
const MIN_PAGE_TIME = 400;
/** What turns the page, and what skips the rest. */
const HINT_KEYS = { keyboard: ['Space', 'Esc'], touch: ['Tap to'], gamepad: ['A', 'B'] };

/** A campaign's text, a page at a time, over the darkened view. */
export class StoryScene implements Scene {
  readonly pointer = true;
  private readonly session: Session;
  private readonly title: string;
  private readonly texts: readonly string[];
  private page = 0;
  private turnedAt: number;

  constructor(session: Session, title: string, texts: readonly string[]) {
    this.session = session;
    this.title = title;
    this.texts = texts;
    this.turnedAt = session.loop.clock.now();
  }

  input(event: UserEvent, now: number): void {
    const key = event.type === 'key' && isPress(event) ? event.key : '';
    const isUse = event.type === 'key' && isPress(event) && this.session.keymap.find(event) === 'use';
    const turns = key === ' ' || key === 'enter' || isUse || (event.type === 'mouse' && event.phase === 'press');
    if (turns && now >= this.turnedAt + MIN_PAGE_TIME) {
      this.page++;
      this.turnedAt = now;
    }
    if (key === 'escape' || this.page >= this.pages().length) this.session.close(this);
  }

  draw(picture: Picture): void {
    const { pixels, columns, rows } = picture;
    const pages = this.pages();
    this.page = Math.min(this.page, pages.length - 1);
    for (let x = 0; x < pixels.width; x++) for (let y = 0; y < pixels.height; y++) pixels.tint(x, y, PAPER, 0.5);
    drawPanel(picture, { title: this.title, lines: ['', ...pages[this.page], ''] });
    write(picture, 0, rows - 1, ' '.repeat(columns));
    const count = pages.length > 1 ? ` (${this.page + 1} of ${pages.length})` : '';
    const [next, skip] = HINT_KEYS[this.session.keymap.device];
    const hints = [{ keys: next, action: `continue${count}`, rank: 0 }];
    if (skip) hints.push({ keys: skip, action: 'skip', rank: 1 });
    drawHints(picture, hints, 1);
  }

  /** Each text begins a page, and takes as many as the window needs. They share its lines evenly. */
  private pages(): string[][] {
    const { columns, rows } = this.session.presenter;
    const [width, height] = [Math.max(Math.min(STORY_WIDTH, columns - 4), 1), Math.max(rows - 5, 1)];
    return this.texts.flatMap((text) => {
      const lines = this.session.keymap
        .fillKeys(text)
        .split('\n')
        .flatMap((line) => wrapText(line, width));
      const count = Math.ceil(lines.length / height);
      const startOf = (page: number): number => Math.ceil((page * lines.length) / count);
      return Array.from({ length: count }, (_, page) => lines.slice(startOf(page), startOf(page + 1)));
    });
  }
}
