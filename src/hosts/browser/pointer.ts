// The mouse and fingers on the picture: looking, clicking, the wheel and pinching.

import { ClosingScene } from '../../app/scenes/ending.ts';
import type { Session } from '../../app/session/session.ts';
import type { MouseEvent as GameMouseEvent } from '../../engine/input/events.ts';
import { clamp } from '../../engine/world/math.ts';
import type { DialogView } from './dialog.ts';
import { byId } from './dom.ts';
import { tapControl } from './keyboard.ts';

/** The pixels that a captured mouse, a dragged mouse and a finger move to turn the view by 240°. */
const [CAPTURED_TRAVEL, DRAG_TRAVEL, FINGER_TRAVEL] = [1600, 1000, 600];
/** A press that moves less than this many pixels is a tap or a click, and not a drag. */
const SLOP = 8;
/** The pixels that one notch of a wheel scrolls by. A touchpad's pinch comes as much smaller turns, with Ctrl. */
const NOTCH = 100;
const TOUCHPAD_NOTCH = 25;
/** Milliseconds between two changes of tool by the wheel, since a touchpad sends a stream of turns. */
const SWITCH_INTERVAL = 200;
/** The pixels that a finger moves to scroll a panel by a row. */
const ROW_HEIGHT = 16;
const NO_BUTTON = 3;
/** The bit of an event's `buttons` for each value of its `button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];
const PHASES = { pointerdown: 'press', pointerup: 'release', pointermove: 'move' } as const;

type Phase = GameMouseEvent['phase'];

/** A finger, or a free mouse with a button down. */
interface Press {
  readonly start: PointerEvent;
  /** The scene that was on top at the start. */
  readonly scene?: object;
  /** Not every browser tells how far a finger has moved. */
  last: PointerEvent;
  isDrag: boolean;
}

export class PointerInput {
  private readonly sessionOf: () => Session;
  private readonly view = byId('view');
  private readonly presses = new Map<number, Press>();
  /** Whether the browser refused the last request to capture the mouse, as it does in a sandboxed iframe. */
  private isRefused = false;
  private switchedAt = -Infinity;

  constructor(sessionOf: () => Session, dialog: DialogView) {
    this.sessionOf = sessionOf;
    const surface = byId('surface');
    for (const [type, phase] of Object.entries(PHASES)) {
      const listener = (event: Event): void => {
        if (!(event.target as Element).closest('button, #stick')) this.handle(event as PointerEvent, phase);
      };
      surface.addEventListener(type, listener, { capture: true });
    }
    surface.addEventListener('pointercancel', ({ pointerId }) => this.presses.delete(pointerId));
    // Otherwise a tap that opens a menu goes on to click in it, and two quick taps zoom the page.
    surface.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
    document.addEventListener('pointerlockerror', () => (this.isRefused = true));
    document.addEventListener('pointerlockchange', () => {
      this.isRefused = false;
      this.presses.clear();
    });
    // The wheel and the right button must not reach the browser, or the page around an iframe.
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      if (dialog.shown) dialog.scrollBy(event.deltaY);
      else this.turnWheel(event);
    };
    addEventListener('wheel', onWheel, { passive: false });
    addEventListener('contextmenu', (event) => {
      if (!(event.target as Element).closest('input, #lines')) event.preventDefault();
    });
  }

  /** Asks the browser to capture the mouse. It agrees only in answer to a click, and not for a moment after Esc. */
  capture(): void {
    if (!this.view.requestPointerLock) this.isRefused = true;
    else this.view.requestPointerLock()?.catch(() => (this.isRefused = true));
  }

  private handle(event: PointerEvent, phase: Phase): void {
    const { presses } = this;
    const { top, bottom } = this.sessionOf();
    if (document.pointerLockElement) {
      this.send(event, phase, moveOf(event.movementX, event.movementY, CAPTURED_TRAVEL));
      return;
    }
    if (phase === 'press') {
      presses.set(event.pointerId, { start: event, last: event, scene: top, isDrag: false });
      // So that a drag goes on outside the window or the iframe.
      if (event.pointerType === 'mouse') this.view.setPointerCapture(event.pointerId);
    }
    const press = presses.get(event.pointerId);
    if (!press) return;
    if (phase === 'release') presses.delete(event.pointerId);
    press.isDrag ||= Math.hypot(event.x - press.start.x, event.y - press.start.y) >= SLOP;
    if (phase === 'move' && !press.isDrag) return;
    const isTap = phase === 'release' && !press.isDrag && press.scene === top;
    if (top?.pointer) this.pointAt(event, phase, press);
    else if (top === bottom) this.look(event, phase, press, isTap);
    else if (isTap) tapControl(this.sessionOf(), 'use');
    else if (!(top instanceof ClosingScene)) this.scroll(event, (event.y - press.last.y) / ROW_HEIGHT);
    press.last = event;
  }

  /** On the map, one finger points and two pinch. */
  private pointAt(event: PointerEvent, phase: Phase, press: Press): void {
    const other = [...this.presses.values()].find((each) => each !== press)?.last;
    if (!other || phase !== 'move') this.send(event, phase);
    else {
      const gap = ({ x, y }: PointerEvent): number => Math.max(Math.hypot(x - other.x, y - other.y), 1);
      const middle = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
      this.scroll(middle, Math.log2(gap(event) / gap(press.last)));
    }
  }

  /** In play a drag looks, and a click captures the mouse. Where that is refused, a click acts as a captured one does. */
  private look(event: PointerEvent, phase: Phase, { last }: Press, isTap: boolean): void {
    const isMouse = event.pointerType === 'mouse';
    if (phase === 'move') {
      const moved = moveOf(event.x - last.x, event.y - last.y, isMouse ? DRAG_TRAVEL : FINGER_TRAVEL);
      this.sessionOf().input({ type: 'mouse', column: 0, row: 0, button: NO_BUTTON, phase, moved });
    } else if (isMouse && phase === 'press') this.capture();
    else if (isMouse && isTap && this.isRefused) {
      for (const each of ['press', 'release'] as const) this.send(event, each, { x: 0, y: 0 });
    }
  }

  private send(event: PointerEvent, phase: Phase, moved?: GameMouseEvent['moved']): void {
    // A second button makes a move with `button` set, not a press.
    const isChord = phase === 'move' && event.button >= 0;
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    this.sessionOf().input({
      type: 'mouse',
      ...this.cellAt(event),
      button: event.button >= 0 ? event.button : event.buttons & 1 ? 0 : NO_BUTTON,
      phase: isChord ? (isDown ? 'press' : 'release') : phase,
      moved,
    });
  }

  private turnWheel(event: WheelEvent): void {
    const session = this.sessionOf();
    if (session.top !== session.bottom)
      this.scroll(event, clamp(-event.deltaY / (event.ctrlKey ? TOUCHPAD_NOTCH : NOTCH), -1, 1));
    else if (event.deltaY !== 0 && event.timeStamp > this.switchedAt + SWITCH_INTERVAL) {
      this.switchedAt = event.timeStamp;
      tapControl(session, 'switch');
    }
  }

  private scroll(at: { x: number; y: number }, steps: number): void {
    this.sessionOf().input({ type: 'wheel', ...this.cellAt(at), steps });
  }

  private cellAt({ x, y }: { x: number; y: number }): { column: number; row: number } {
    const { columns, rows } = this.sessionOf().presenter;
    const { left, top, width, height } = this.view.getBoundingClientRect();
    return { column: Math.floor(((x - left) / width) * columns), row: Math.floor(((y - top) / height) * rows) };
  }
}

/** The engine tilts the view a quarter as far as it turns it, and here both should be alike. */
const moveOf = (x: number, y: number, travel: number): GameMouseEvent['moved'] => ({
  x: x / travel,
  y: (4 * y) / travel,
});
