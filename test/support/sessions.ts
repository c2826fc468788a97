import { Loop, TICK } from '../../src/app/session/loop.ts';
import { Session } from '../../src/app/session/session.ts';
import { textOf } from '../../src/engine/cells/glyphs.ts';
import { pack } from '../../src/engine/cells/pack.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';

/** A loop whose time passes only in `run`. */
export function manualLoop() {
  let [time, due] = [0, undefined];
  const loop = new Loop({
    now: () => time,
    after(_, callback) {
      due = callback;
      return () => {
        due = undefined;
      };
    },
  });
  const run = (ticks = 1) => {
    for (let i = 0; i < ticks; i++) {
      time += TICK;
      due?.();
    }
  };
  return { loop, run };
}

/** A session with no host. It draws only when a test looks at it. */
export function memorySession({ columns = 80, rows = 24, time = manualLoop(), ...options } = {}) {
  const presenter = { columns, rows, frames: 0, bytes: 0, present() {}, forget() {} };
  const session = new Session(time.loop, presenter, options);
  const grid = () => {
    const picture = new Picture(cellGeometry(columns, rows));
    session.draw(picture, session.view?.game.ticks ?? 0);
    return pack(picture);
  };
  const text = () => {
    const { glyph, columns, rows } = grid();
    const line = (_, row) => `${textOf([...glyph.subarray(row * columns, (row + 1) * columns)])}\n`;
    return Array.from({ length: rows }, line).join('').replace(/[▀▄]/g, ' ');
  };
  /** Types keys, a tick apart. */
  const press = (...keys) => {
    for (const name of keys) {
      const key = name.replace('ctrl-', '');
      session.input({ type: 'key', key, base: key, ctrl: key !== name, phase: 'typed' });
      time.run();
    }
  };
  /** Clicks on the first place that shows some text. */
  const click = (label) => {
    const lines = text().split('\n');
    const row = lines.findIndex((line) => line.includes(label));
    session.input({ type: 'mouse', column: lines[row].indexOf(label), row, button: 0, phase: 'press' });
    time.run();
  };
  return { ...time, session, grid, text, press, click };
}
