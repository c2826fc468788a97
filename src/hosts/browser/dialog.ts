// Menus, questions and text fields as HTML. The browser then does the scrolling, the focus and the typing.

import type { Dialog, DialogItem } from '../../app/session/presenter.ts';
import type { Session } from '../../app/session/session.ts';
import type { ItemEvent } from '../../engine/input/events.ts';
import { byId, element } from './dom.ts';
import { tapKey } from './keyboard.ts';

/** A dialog with a line or a label longer than this is made wider. */
const NARROW_COLUMNS = 40;
const MAX_NOTICES = 2;

const paragraphs = (lines: readonly string[]): HTMLElement[] =>
  lines.map((line) => element('p', { dir: 'auto' }, line));

/** Shows the top scene's dialog, and gives that scene what the player does in it. */
export class DialogView {
  /** What is on the screen. */
  shown?: Dialog;
  private readonly sessionOf: () => Session;
  private readonly backdrop = byId('backdrop');
  private readonly scroller = byId('scroller');
  private readonly items = byId('items');
  private readonly field = byId<HTMLInputElement>('field');
  private scene?: object;
  /** All of the dialog but its selection, as JSON. The elements are made again only when this changes. */
  private content = '';
  /** The notices that the player has had a chance to read, and the newer ones that the dialog shows. */
  private oldNotices: readonly string[] = [];
  private newNotices: readonly string[] = [];

  /** `clicked` is called after a click has had its effect. */
  constructor(sessionOf: () => Session, clicked: () => void) {
    this.sessionOf = sessionOf;
    const { backdrop } = this;
    let isPressOutside = false;
    backdrop.onpointerdown = ({ target }) => (isPressOutside = target === backdrop);
    backdrop.onclick = ({ target }) => {
      // A stray click must not answer a question or lose what has been typed.
      const isOutside =
        target === backdrop && isPressOutside && this.shown?.kind === 'menu' && this.shown.back === 'back';
      if (isOutside || target === byId('back')) tapKey(sessionOf(), 'escape');
      clicked();
    };
    byId('form').onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
  }

  /** Whether a key is for the browser, which types it, moves the focus or presses the focused button. */
  takesKey({ key, target, isComposing }: KeyboardEvent): boolean {
    if (!this.shown || (key === 'Escape' && !isComposing)) return false;
    const isOnButton = target instanceof HTMLButtonElement && !target.matches('.row > :first-child');
    const isTyping = this.shown.kind === 'field' || target === this.field;
    return isTyping || key === 'Tab' || (isOnButton && (key === 'Enter' || key === ' '));
  }

  scrollBy(pixels: number): void {
    this.scroller.scrollTop += pixels;
  }

  /** Enters what has been typed, or shares the link. */
  submit(): void {
    const session = this.sessionOf();
    if (this.shown?.link) this.share(this.shown.link);
    else {
      session.input({ type: 'paste', text: this.field.value });
      tapKey(session, 'enter');
    }
  }

  /** `top` is the number of pixels to leave free above it. */
  show(dialog: Dialog | undefined, top: number): void {
    const { backdrop, field, scroller, shown } = this;
    const { top: scene, notices } = this.sessionOf();
    const isNew = !shown || scene !== this.scene;
    this.shown = dialog;
    this.scene = scene;
    if (backdrop.hidden !== !dialog) backdrop.hidden = !dialog;
    if (shown && (isNew || !dialog)) (document.activeElement as HTMLElement | null)?.blur();
    if (!dialog) {
      this.oldNotices = notices.lines;
      return;
    }
    // They stay until the dialog closes, since rows that moved when one expired would be missed by a finger.
    const all = new Set([...(isNew ? [] : this.newNotices), ...notices.lines]);
    this.newNotices = [...all]
      .filter((line) => !this.oldNotices.includes(line) && !dialog.lines.includes(line))
      .slice(-MAX_NOTICES);
    const content = JSON.stringify([{ ...dialog, selected: 0 }, this.newNotices, top]);
    const hasChanged = isNew || content !== this.content;
    this.content = content;
    if (hasChanged) {
      backdrop.style.setProperty('--top', `${top}px`);
      byId('notices').replaceChildren(...paragraphs(this.newNotices));
      this.build(dialog);
    }
    if (isNew) {
      field.value = dialog.link ?? '';
      scroller.scrollTop = 0;
      if (dialog.kind === 'field') field.focus();
    }
    // The newest line of chat is the last.
    if (hasChanged && dialog.kind === 'field') scroller.scrollTop = scroller.scrollHeight;
    const hasMoved = isNew ? dialog.selected > 0 : dialog.selected !== shown.selected;
    if (hasChanged || hasMoved) this.select(dialog, hasMoved);
  }

  private build({ kind, title, lines, items, back, link, field }: Dialog): void {
    const isWide = [...lines, ...items.map(({ label }) => label)].some(({ length }) => length > NARROW_COLUMNS);
    this.backdrop.className = `${kind} ${isWide || kind === 'field' ? 'wide' : ''}`;
    byId('heading').textContent = title;
    Object.assign(byId('back'), { textContent: back ?? '', hidden: !back });
    byId('lines').replaceChildren(...paragraphs(lines));
    this.items.replaceChildren(...items.map((item, index) => this.row(item, index)));
    byId('form').hidden = !field && !link;
    byId('submit').textContent = link ? ('share' in navigator ? 'Share' : 'Copy') : 'OK';
    byId('about').hidden = !field?.hint && !items.some(({ about }) => about);
    this.field.readOnly = Boolean(link);
    if (field) this.field.maxLength = field.longest;
    else this.field.removeAttribute('maxlength');
  }

  private select({ items, selected, field }: Dialog, scrolls: boolean): void {
    const rows = [...this.items.children];
    for (const [index, row] of rows.entries()) row.classList.toggle('selected', index === selected);
    byId('about').textContent = field?.hint ?? items[selected]?.about ?? '';
    if (scrolls) rows[selected]?.scrollIntoView({ block: 'nearest' });
  }

  private row({ label, value = '', about, adjusts, removes }: DialogItem, index: number): HTMLElement {
    const send = (action: ItemEvent['action']) => (): void => this.sessionOf().input({ type: 'item', index, action });
    const button = (text: string, action: ItemEvent['action'], name: string): HTMLElement =>
      element('button', { onclick: send(action), ariaLabel: `${name}: ${label}`, tabIndex: -1 }, text);
    const name = element('span', { dir: 'auto' }, label, about ? element('small', {}, about) : '');
    const main = element('button', { onclick: send('choose'), onfocus: send('select') }, name);
    const row = element('div', { className: 'row' }, main);
    if (adjusts)
      row.append(button('‹', 'previous', 'Previous'), element('output', {}, value), button('›', 'next', 'Next'));
    else if (value) main.append(element('span', { dir: 'auto' }, value));
    if (removes) row.append(button('×', 'remove', 'Delete'));
    // A click leaves the focus where it was, so that Enter goes on meaning the selected row.
    row.onmousedown = (event) => event.preventDefault();
    row.onpointermove = ({ pointerType }) => {
      if (pointerType === 'mouse' && this.shown?.selected !== index) send('select')();
    };
    return row;
  }

  private share(url: string): void {
    this.field.select();
    // Closing the browser's own sheet rejects the promise.
    if (navigator.share) navigator.share({ url }).catch(() => {});
    // `navigator.clipboard` exists only over HTTPS, which a server on a home network does not have.
    else if (document.execCommand('copy')) byId('submit').textContent = 'Copied';
  }
}
