// The view as one pane of a terminal-kit application. The arrows move, Space opens, and Q quits.
// node examples/pane.js

import { emitKeypressEvents } from 'node:readline';
import { createFrameWriter, createGame, loadMap, renderFrame } from 'raycast-term';
import termkit from 'terminal-kit';

const SIDEBAR = 24;
const INPUTS = { up: { walk: 1 }, down: { walk: -1 }, left: { turn: -1 }, right: { turn: 1 }, space: { use: true } };

const game = createGame(loadMap('town'));
const terminal = termkit.createTerminal({ generic: 'xterm-truecolor', appId: 'xterm-truecolor' });
const writer = createFrameWriter({ column: 0, row: 0 });

function draw() {
  const frame = renderFrame(game, { columns: terminal.width - SIDEBAR, rows: terminal.height, viewOnly: true });
  // Only the cells that have changed are sent, and the rest of the screen is left to terminal-kit.
  process.stdout.write(writer.update(frame));
  const inView = game.things.filter(({ id }) => frame.things().includes(id)).map(({ name }) => `  ${name}`);
  const lines = ['', `Facing ${Math.round(game.player.angle)}°`, '', 'In view:', ...new Set(inView)];
  for (let row = 0; row < terminal.height; row++) {
    terminal.moveTo(frame.columns + 3, row + 1).eraseLineAfter();
    terminal.yellow.noFormat((lines[row] ?? '').slice(0, SIDEBAR - 3));
  }
}

terminal.on('resize', () => {
  terminal.clear();
  writer.reset();
  draw();
});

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
