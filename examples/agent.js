// An agent that finds the exit of a maze from depth alone, by keeping its left hand on the wall.
// node examples/agent.js [SEED]

import { createGame, generateMap, parseMap, renderFrame } from 'raycast-term';

const maze = generateMap('maze', { seed: Number(process.argv[2] ?? 0), width: 15, height: 11 });
const game = createGame(parseMap(maze));

// At full speed a tick is 2.33° or a twentieth of a cell, so these are a quarter turn and one cell.
const turn = (side) => game.step({ turn: (side * 2.25) / 2.33 }, 40);
const walk = (cells) => game.step({ walk: Math.sign(cells) }, Math.round(20 * Math.abs(cells)));

/** How far off the nearest thing is, straight ahead at eye level. */
function depthAhead() {
  const frame = renderFrame(game, { columns: 9, rows: 3, viewOnly: true });
  return frame.depth()[2 * frame.columns + 4];
}

/** Goes one cell on, if it can. A wall is half a cell off; a statue is found by walking into it. */
function advance() {
  const before = depthAhead();
  if (before < 0.75) return false;
  walk(1);
  const blocked = game.outcome === 'playing' && Math.abs(before - depthAhead() - 0.5) < 0.1;
  if (blocked) walk(-0.5);
  return !blocked;
}

let cells = 0;
for (; game.outcome === 'playing' && cells < 1000; cells++) {
  turn(-1);
  for (let tries = 0; tries < 4 && !advance(); tries++) turn(1);
}
console.log(game.outcome === 'won' ? `Found the exit after ${cells} cells.` : 'Gave up.');
