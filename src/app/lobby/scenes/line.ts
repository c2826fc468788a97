import { glyphsOf, pad, textOf, WIDE_TAIL, widthOf } from '../../../engine/cells/glyphs.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { isPress, type UserEvent } from '../../../engine/input/events.ts';
import { DIM, GOLD, write } from '../../../engine/ui/draw.ts';
import type { Scene } from '../../session/scene.ts';
import type { Session } from '../../session/session.ts';

interface LineOptions {
  readonly prompt: string;
  /** Shown until something is typed. `keys` says what Enter and Esc do, and is only for a player with a keyboard. */
  readonly keys?: string;
  readonly hint?: string;
  /** In characters. */
  readonly longest: number;
  /** Called with the typed line, after the scene has closed. */
  enter(text: string): void;
}

/** One line of typing, in place of the status line. */
export class LineScene implements Scene {
  readonly live = true;
  protected readonly session: Session;
  readonly options: LineOptions;
  private typed: string[] = [];
  /** The key that opened it may still be down, and repeating. */
  private begun = false;

  constructor(session: Session, options: LineOptions) {
    this.session = session;
    this.options = options;
  }

  input(event: UserEvent): void {
    if (event.type === 'paste') this.add(event.text);
    if (event.type !== 'key' || event.phase === 'release') return;
    this.begun ||= isPress(event);
    if (!this.begun) return;
    if (event.key === 'escape' || event.key === 'enter') this.session.close(this);
    if (event.key === 'enter') this.options.enter(this.typed.join(''));
    else if (event.key === 'backspace') this.typed.pop();
    else this.add(event.text ?? '');
  }

  private add(text: string): void {
    this.typed.push(...[...text].slice(0, this.options.longest - this.typed.length));
  }

  /** What a host with its own fields shows above the field. */
  protected get lines(): readonly string[] {
    return [];
  }

  draw(picture: Picture): void {
    const { prompt, keys, longest } = this.options;
    const { presenter, keymap } = this.session;
    const hint = [keymap.device === 'keyboard' && keys, this.options.hint].filter(Boolean).join(', ');
    if (presenter.showDialog) {
      const field = { hint, longest };
      presenter.showDialog({
        kind: 'field',
        title: prompt,
        lines: this.lines,
        items: [],
        selected: 0,
        back: 'close',
        field,
      });
      return;
    }
    const row = picture.rows - 1;
    const left = write(picture, 0, row, ` ${prompt} `, GOLD);
    const glyphs = glyphsOf(this.typed.join('')).slice(left + 2 - picture.columns);
    const text = textOf(glyphs[0] === WIDE_TAIL ? glyphs.slice(1) : glyphs);
    write(picture, left, row, text);
    const end = write(picture, left + widthOf(text), row, '_', GOLD);
    write(picture, end, row, pad(text ? '' : ` ${hint}`, picture.columns), DIM);
  }
}
