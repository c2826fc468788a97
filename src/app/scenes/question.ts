import type { Picture } from '../../engine/cells/picture.ts';
import { type ItemEvent, isPress, type KeyEvent, type MouseEvent, type UserEvent } from '../../engine/input/events.ts';
import type { Question } from '../../engine/sim/entities.ts';
import { repeat } from '../../engine/ui/draw.ts';
import { drawQuestion, KEYPAD, type QuestionLayout, type QuestionState } from '../../engine/ui/question.ts';
import { drawHints } from '../../engine/ui/status.ts';
import type { Dialog } from '../session/presenter.ts';
import type { Scene } from '../session/scene.ts';
import type { Session } from '../session/session.ts';

const KEYPAD_KEYS = KEYPAD.flat();
const KEYPAD_LABELS: Readonly<Record<string, string>> = { backspace: 'Delete', escape: 'Leave' };
/** How far each arrow moves the selection on a keypad. */
const KEYPAD_STEPS: Readonly<Record<string, number>> = {
  left: -1,
  right: 1,
  up: -KEYPAD[0].length,
  down: KEYPAD[0].length,
};

/** The game that asks. */
interface Asker {
  /** The question that is open now, if any. */
  question(): Question | undefined;
  answer(question: Question, choice: number): void;
  openMenu(): void;
}

/** Takes a player's answer to one question, by keys or by clicks. A game of their own is paused meanwhile. */
export class QuestionScene implements Scene {
  readonly pointer = true;
  private readonly session: Session;
  private readonly asker: Asker;
  private readonly state: QuestionState = { page: 0, selected: 0, typed: '' };
  private question: Question;
  private layout?: QuestionLayout;
  /** The key of a dialog's keypad that the arrows have selected, for a gamepad. None at first. */
  private keypadKey = -1;

  constructor(session: Session, question: Question, asker: Asker) {
    this.session = session;
    this.question = question;
    this.asker = asker;
  }

  input(event: UserEvent): void {
    if (event.type === 'mouse') this.point(event);
    else if (event.type === 'item') this.useItem(event);
    else if (event.type === 'key' && event.phase !== 'release') this.key(event);
  }

  /** A shared game goes on, so its question may be reworded or taken back. */
  tick(): void {
    const question = this.asker.question();
    if (question?.serial === this.question.serial) {
      this.question = question;
      if (this.state.selected >= question.choices.length) this.state.selected = 0;
    } else if (this.session.top === this) this.session.close(this);
  }

  draw(picture: Picture): void {
    const { session, question, state } = this;
    if (session.top !== this) return;
    if (session.presenter.showDialog) {
      session.presenter.showDialog(this.toDialog());
      return;
    }
    this.layout = drawQuestion(picture, question, session.keymap, state);
    const isKeypad = question.digits !== undefined;
    const hint = (keys: string, action: string, rank: number) => ({ keys, action, rank });
    let hints = isKeypad ? [hint('0-9', 'type', 0)] : [hint('↑↓', 'select', 1), hint('Enter', 'choose', 0)];
    if (this.layout.hasMore) hints = [hint('Enter', 'more', 0)];
    repeat(picture, 0, picture.rows - 1, picture.columns, ' ');
    drawHints(picture, [...hints, hint('Esc', isKeypad ? 'leave' : 'menu', 2)], 1);
  }

  private toDialog(): Dialog {
    const { title = '', text, choices, digits } = this.question;
    const { keymap } = this.session;
    const { selected, typed } = this.state;
    const lines = keymap.fillKeys(text).trim().split(/\r?\n/);
    if (digits === undefined) {
      const items = choices.map((choice, i) => ({ label: `${i + 1}. ${keymap.fillKeys(choice)}` }));
      return { kind: 'question', title, lines, items, selected, back: 'menu' };
    }
    const items = KEYPAD_KEYS.map((key) => ({ label: KEYPAD_LABELS[key] ?? key }));
    const display = [...typed.padEnd(digits, '_')].join(' ');
    return { kind: 'keypad', title, lines: [...lines, display], items, selected: this.keypadKey, back: 'leave' };
  }

  private useItem({ index, action }: ItemEvent): void {
    if (this.question.digits !== undefined) {
      this.keypadKey = index;
      if (action === 'choose') this.press(KEYPAD_KEYS[index]);
    } else if (action === 'choose') this.answer(index);
    else this.state.selected = index;
  }

  /** The arrows and Enter work a dialog's keypad. Returns whether the key was one of them. */
  private steerKeypad(event: KeyEvent): boolean {
    if (this.question.digits === undefined || !this.session.presenter.showDialog) return false;
    const { keypadKey } = this;
    const { length } = KEYPAD_KEYS;
    const step = KEYPAD_STEPS[event.key];
    if (!step && event.key !== 'enter') return false;
    if (keypadKey < 0) this.keypadKey = 0;
    else if (step) this.keypadKey = (keypadKey + length + step) % length;
    else if (isPress(event)) this.press(KEYPAD_KEYS[keypadKey]);
    return true;
  }

  private key(event: KeyEvent): void {
    if (this.steerKeypad(event)) return;
    const control = this.session.keymap.find(event);
    // On an AZERTY keyboard the top row types digits only with Shift.
    const digit = [event.key, event.base].find((key) => /^\d$/.test(key));
    if (digit) {
      if (isPress(event)) this.press(digit);
    } else if (event.key === 'up' || control === 'forward') this.move(-1);
    else if (event.key === 'down' || control === 'back') this.move(1);
    else if (!isPress(event)) return;
    else if (control === 'menu') this.asker.openMenu();
    else this.press(event.key === ' ' || control === 'use' ? 'enter' : event.key);
  }

  private point({ column, row, button, phase }: MouseEvent): void {
    const isClick = phase === 'press' && button === 0;
    const { buttons = [], hasMore } = this.layout ?? {};
    const value = buttons.find(
      (each) => each.row === row && column >= each.column && column < each.column + each.width,
    )?.value;
    if (typeof value === 'number' && (isClick || !this.isScrolling)) this.state.selected = value;
    if (isClick && (hasMore || value !== undefined)) this.press(typeof value === 'string' ? value : 'enter');
    // A finger has no arrow keys, so a tap above or below the choices scrolls them.
    else if (isClick && this.isScrolling) this.move(row < buttons[0].row ? -1 : 1);
  }

  private get isScrolling(): boolean {
    const shown = new Set(this.layout?.buttons.map(({ value }) => value)).size;
    return shown > 0 && shown < this.question.choices.length;
  }

  private move(step: number): void {
    const { state, question, layout } = this;
    const { length } = question.choices;
    if (layout?.hasMore) state.page = Math.max(state.page + step, 0);
    else if (step < 0 && state.selected === 0 && state.page > 0) state.page--;
    else if (length > 0) state.selected = (state.selected + length + step) % length;
  }

  private press(key: string): void {
    const { state, question } = this;
    const { digits, choices } = question;
    const isDigit = /^\d$/.test(key);
    if (key === 'escape') {
      if (digits === undefined) this.asker.openMenu();
      else this.answer(-1);
    } else if (this.layout?.hasMore) {
      if (key === 'enter') state.page++;
    } else if (digits !== undefined) {
      if (isDigit) state.typed += key;
      else if (key === 'backspace' || key === 'delete') state.typed = state.typed.slice(0, -1);
      if (state.typed.length >= digits) this.answer(Number(state.typed));
    } else if (key === 'enter') this.answer(state.selected);
    else if (isDigit && key !== '0' && Number(key) <= choices.length) this.answer(Number(key) - 1);
  }

  private answer(choice: number): void {
    this.session.close(this);
    this.asker.answer(this.question, choice);
  }
}
