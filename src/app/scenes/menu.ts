import { widthOf } from '../../engine/cells/glyphs.ts';
import type { Picture } from '../../engine/cells/picture.ts';
import type { Control } from '../../engine/input/bindings.ts';
import { type ItemEvent, isPress, type KeyEvent, type MouseEvent, type UserEvent } from '../../engine/input/events.ts';
import { GOLD, write } from '../../engine/ui/draw.ts';
import { drawMenu, type Menu, type MenuItem, type MenuLayout } from '../../engine/ui/menu.ts';
import { drawHints } from '../../engine/ui/status.ts';
import { clamp } from '../../engine/world/math.ts';
import type { Dialog } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

/** The player's own keys for walking, turning and using also work in menus. */
const MENU_KEY_OF: Partial<Record<Control, string>> = {
  forward: 'up',
  back: 'down',
  'turn-left': 'left',
  'turn-right': 'right',
  'strafe-left': 'left',
  'strafe-right': 'right',
  use: 'enter',
};
const MENU_KEYS = /^(up|down|left|right|pageup|pagedown|home|end|enter|escape|delete|backspace| )$/;
/** The number of items that PgUp and PgDn move by. */
const PAGE = 8;
/** Columns by which a finger may miss the items, or the arrows beside them, without leaving the menu. */
const SLACK = 4;

interface MenuOptions {
  /** What Esc does in place of closing the menu, and its word on the status line. */
  readonly escape?: readonly [action: string, run: () => void];
  /** Whether the menu key (P) closes it. */
  readonly toggles?: boolean;
  /** What that key does otherwise. */
  readonly menu?: () => void;
}

/** A menu for keys and the mouse. `build` is called for each frame and event, so the items show what they have changed. */
export class MenuScene implements Scene {
  readonly pointer = true;
  protected readonly session: Session;
  readonly build: () => Menu;
  private readonly options: MenuOptions;
  protected selected = 0;
  private isNew = true;
  private layout?: MenuLayout;

  constructor(session: Session, build: () => Menu, options: MenuOptions = {}) {
    this.session = session;
    this.build = build;
    this.options = options;
  }

  input(event: UserEvent): void {
    if (event.type === 'mouse') this.point(event);
    else if (event.type === 'item') this.useItem(event);
    else if (event.type === 'key' && event.phase !== 'release') this.press(event);
    else if (event.type === 'wheel') this.selected = Math.max(this.selected - Math.round(event.steps), 0);
    this.session.invalidate();
  }

  draw(picture: Picture): void {
    this.drawFrom(picture, 0);
  }

  /** Draws the menu below a row, unless another scene has taken its place. */
  protected drawFrom(picture: Picture, row: number): void {
    if (this.session.top !== this) return;
    const menu = this.current();
    const { presenter } = this.session;
    if (presenter.showDialog) {
      presenter.showDialog(this.toDialog(menu, row));
      return;
    }
    const item: MenuItem | undefined = menu.items[this.selected];
    this.layout = drawMenu(picture, menu, this.selected, this.layout?.first, row);
    const hints = [
      item && { keys: '↑↓', action: item.choose || item.adjust ? 'select' : 'scroll', rank: 2 },
      item?.adjust && { keys: '←→', action: 'change', rank: 1 },
      item?.choose && { keys: 'Enter', action: 'choose', rank: 1 },
      item?.remove && { keys: 'Del', action: 'delete', rank: 3 },
      { keys: 'Esc', action: this.escapeAction, rank: 0 },
    ];
    write(picture, 0, picture.rows - 1, ' '.repeat(picture.columns));
    // Half a sentence helps less than the keys that it would hide.
    const about = menu.terse && item?.about && widthOf(item.about) <= picture.columns - 12 ? item.about : '';
    const end = write(picture, 1, picture.rows - 1, about, GOLD);
    drawHints(
      picture,
      hints.filter((hint) => hint !== undefined),
      end + 1,
    );
  }

  /** What Esc does, in a word. It is empty where Esc would quit and may not. */
  private get escapeAction(): string {
    const [action = 'back'] = this.options.escape ?? [];
    return action === 'quit' && this.session.options.escapePauses ? '' : action;
  }

  private toDialog({ title, lines = [], link, items }: Menu, belowRow: number): Dialog {
    const rows = items.map(({ label, value, about, adjust, remove }) => ({
      label,
      value,
      about,
      adjusts: Boolean(adjust),
      removes: Boolean(remove),
    }));
    return {
      kind: 'menu',
      title,
      lines,
      link,
      items: rows,
      selected: this.selected,
      back: this.escapeAction,
      belowRow,
    };
  }

  private useItem({ index, action }: ItemEvent): void {
    const item: MenuItem | undefined = this.current().items[index];
    this.selected = index;
    if (action === 'choose') choose(item);
    else if (action === 'remove') item?.remove?.();
    else if (action !== 'select') item?.adjust?.(action === 'next' ? 1 : -1);
  }

  private current(): Menu {
    const menu = this.build();
    if (this.isNew) this.selected = menu.initial ?? 0;
    this.isNew = false;
    this.selected = Math.max(Math.min(this.selected, menu.items.length - 1), 0);
    return menu;
  }

  private press(event: KeyEvent): void {
    const { items } = this.current();
    const item: MenuItem | undefined = items[this.selected];
    const control = this.session.keymap.find(event);
    const key = MENU_KEYS.test(event.key) ? event.key : control && MENU_KEY_OF[control];
    const jump = { pageup: -PAGE, pagedown: PAGE, home: -items.length, end: items.length }[key ?? ''];
    if (key === 'up' || key === 'down')
      this.selected = (this.selected + items.length + (key === 'up' ? -1 : 1)) % (items.length || 1);
    else if (jump) this.selected = clamp(this.selected + jump, 0, items.length - 1);
    else if (key === 'left' || key === 'right') item?.adjust?.(key === 'left' ? -1 : 1);
    else if (!isPress(event)) return;
    else if (key === 'enter' || key === ' ') choose(item);
    else if (key === 'delete' || key === 'backspace') item?.remove?.();
    else if (key === 'escape' || (control === 'menu' && this.options.toggles)) this.escape();
    else if (control === 'menu') this.options.menu?.();
  }

  private point({ column, row, button, phase }: MouseEvent): void {
    if (!this.layout) return;
    const { left, top, width, first, count, edges } = this.layout;
    const { items } = this.current();
    const pressed = phase === 'press' && button === 0;
    const outside = row < edges[0] || row > edges[1] || column < left - SLACK || column >= left + width + SLACK;
    // The arrows that show more items lie on the right edge.
    if (pressed && column === left + width && (row === top || row === top + count - 1)) {
      this.selected = clamp(row === top ? first - 1 : first + count, 0, items.length - 1);
    } else if (((pressed && outside) || (phase === 'press' && button === 2)) && !this.options.escape) {
      this.escape();
    } else if (column >= left && column < left + width && row >= top && row < top + count) {
      this.selected = first + row - top;
      const item: MenuItem | undefined = items[this.selected];
      // The left arrow stands two columns before the value, which ends three before the edge.
      const leftArrow = left + width - 5 - widthOf(item?.value ?? '');
      if (pressed && item?.adjust && Math.abs(column - leftArrow) <= 1) item.adjust(-1);
      else if (pressed) choose(item);
    }
  }

  private escape(): void {
    if (!this.escapeAction) return;
    if (this.options.escape) this.options.escape[1]();
    else this.session.close(this);
  }
}

const choose = (item?: MenuItem): void => (item?.choose ? item.choose() : item?.adjust?.(1));

/** `build` is given a function that closes the menu. */
export function openMenu(session: Session, build: (close: () => void) => Menu, options?: MenuOptions): void {
  const scene: Scene = new MenuScene(session, () => build(() => session.close(scene)), options);
  session.open(scene);
}
