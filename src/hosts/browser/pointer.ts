import type { Session } from '../../app/session/session.ts';
import type { MouseEvent as GameMouseEvent } from '../../engine/input/events.ts';
import { clamp } from '../../engine/world/math.ts';

/** A captured mouse that moves this many pixels turns the view as a free one does in crossing the window. */
const MOUSE_TRAVEL = 1600;
/** The pixels that one notch of a wheel scrolls by. A touchpad's pinch comes as much smaller turns, with Ctrl. */
const NOTCH = 100;
const TOUCHPAD_NOTCH = 25;
const NO_BUTTON = 3;
/** The bit of an event's `buttons` for each value of its `button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];
const PHASES = { pointerdown: 'press', pointerup: 'release', pointermove: 'move' } as const;

/** In a menu or on the map, the pointer points and two fingers pinch. In play a click captures the mouse, and a finger drags the view. */
export function followPointer(canvas: HTMLElement, sessionOf: () => Session): void {
  /** Where each finger was, since not every browser tells how far it has moved. */
  const fingers = new Map<number, PointerEvent>();
  function cellAt(x: number, y: number): { column: number; row: number } {
    const { columns, rows } = sessionOf().presenter;
    return { column: Math.floor((x / innerWidth) * columns), row: Math.floor((y / innerHeight) * rows) };
  }
  function pinch(from: PointerEvent, to: PointerEvent, other: PointerEvent): void {
    const gap = (finger: PointerEvent): number => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
    const middle = cellAt((to.x + other.x) / 2, (to.y + other.y) / 2);
    sessionOf().input({ type: 'wheel', ...middle, steps: Math.log2(gap(to) / gap(from)) });
  }
  function handle(event: PointerEvent, phase: GameMouseEvent['phase']): void {
    const session = sessionOf();
    const { column, row } = cellAt(event.clientX, event.clientY);
    // A second button makes a move with `button` set, not a press.
    const chord = phase === 'move' && event.button >= 0;
    const isDown = (event.buttons & BUTTON_BITS[event.button]) !== 0;
    const button = event.button >= 0 ? event.button : event.buttons & 1 ? 0 : NO_BUTTON;
    const pointed = {
      type: 'mouse',
      column,
      row,
      button,
      phase: chord ? (isDown ? 'press' : 'release') : phase,
    } as const;
    const last = fingers.get(event.pointerId) ?? event;
    if (phase === 'release') fingers.delete(event.pointerId);
    else if (event.pointerType === 'touch') fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (session.top?.pointer) {
      if (other && phase === 'move') pinch(last, event, other);
      else session.input(pointed);
    } else if (event.pointerType === 'touch') {
      const moved = { x: (event.clientX - last.clientX) / innerWidth, y: (event.clientY - last.clientY) / innerHeight };
      session.input({ ...pointed, button: NO_BUTTON, phase: 'move', moved });
    } else if (document.pointerLockElement) {
      // Crossing the window tilts the view a quarter as far as it turns it.
      session.input({
        ...pointed,
        moved: { x: event.movementX / MOUSE_TRAVEL, y: (4 * event.movementY) / MOUSE_TRAVEL },
      });
    } else if (phase === 'press') {
      // The browser refuses for a moment after Esc; the next click will do.
      canvas.requestPointerLock()?.catch(() => {});
    }
  }
  for (const [type, phase] of Object.entries(PHASES)) {
    canvas.addEventListener(type, (event) => handle(event as PointerEvent, phase));
  }
  canvas.addEventListener('pointercancel', ({ pointerId }) => fingers.delete(pointerId));
  canvas.addEventListener('wheel', (event) => {
    if (!sessionOf().top?.pointer) return;
    event.preventDefault();
    const steps = clamp(-event.deltaY / (event.ctrlKey ? TOUCHPAD_NOTCH : NOTCH), -1, 1);
    sessionOf().input({ type: 'wheel', ...cellAt(event.clientX, event.clientY), steps });
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}
