// The view as one pane of a terminal-kit application. The arrows move, Space opens, and Q quits.
// node examples/pane.js

import { emitKeypressEvents } from 'node:readline';
import { createGame, loadMap, renderFrame } from 'raycast-term';
import termkit from 'terminal-kit';

const SIDEBAR = 24;
const INPUTS = { up: { walk: 1 }, down: { walk: -1 }, left: { turn: -1 }, right: { turn: 1 }, space: { use: true } };

const game = createGame(loadMap('town'));
const terminal = termkit.createTerminal({ generic: 'xterm-truecolor', appId: 'xterm-truecolor' });
const screen = new termkit.ScreenBufferHD({ dst: terminal });
const toColor = (rgb) => ({ r: rgb >> 16, g: (rgb >> 8) & 255, b: rgb & 255, a: 255 });
const style = (fg, bg) => ({ color: toColor(fg), bgColor: toColor(bg) });

function draw() {
  const frame = renderFrame(game, { columns: screen.width - SIDEBAR, rows: screen.height, viewOnly: true });
  screen.fill({ attr: style(0xffffff, 0x14141c) });
  for (const [y, row] of frame.cells().entries()) {
    for (const [x, { char, fg, bg }] of row.entries()) screen.put({ x, y, attr: style(fg, bg) }, char);
  }
  const inView = game.things.filter(({ id }) => frame.things().includes(id)).map(({ name }) => `  ${name}`);
  const lines = [`Facing ${Math.round(game.player.angle)}°`, '', 'In view:', ...new Set(inView)];
  for (const [i, line] of lines.entries()) {
    screen.put({ x: frame.columns + 2, y: i + 1, attr: style(0xffd050, 0x14141c) }, '%s', line);
  }
  screen.draw({ delta: true });
}

// Keys come by way of Node: terminal-kit's own parser can loop forever on a stray byte.
emitKeypressEvents(process.stdin.setRawMode(true));
process.stdin.on('keypress', (_, { name, ctrl }) => {
  if (name === 'q' || (ctrl && name === 'c')) {
    terminal.styleReset().hideCursor(false).fullscreen(false);
    process.stdin.setRawMode(false).pause();
  } else {
    game.step(INPUTS[name], 6);
    draw();
  }
});
terminal.fullscreen(true);
terminal.hideCursor();
draw();
