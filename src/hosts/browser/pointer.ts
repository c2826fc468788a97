import type { Session } from '../../app/session/session.ts';
import type { MouseEvent as GameMouseEvent } from '../../engine/input/events.ts';

/** A captured mouse that moves this many pixels turns the view as a free one does in crossing the window. */
const MOUSE_TRAVEL = 1600;
const NO_BUTTON = 3;
/** The bit of an event's `buttons` for each value of its `button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];
const PHASES = { pointerdown: 'press', pointerup: 'release', pointermove: 'move' } as const;

/** In a menu the pointer points. In play a click captures the mouse, and a finger drags the view. */
export function followPointer(canvas: HTMLElement, sessionOf: () => Session): void {
  /** Where each finger was, since not every browser tells how far it has moved. */
  const fingers = new Map<number, PointerEvent>();
  function handle(event: PointerEvent, phase: GameMouseEvent['phase']): void {
    const session = sessionOf();
    const { columns, rows } = session.presenter;
    const column = Math.floor((event.clientX / innerWidth) * columns);
    const row = Math.floor((event.clientY / innerHeight) * rows);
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
    if (session.top?.pointer) {
      session.input(pointed);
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
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}
