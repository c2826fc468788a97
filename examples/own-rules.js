// A game with rules of its own: the ice melts behind you, and you win by taking every gem.
// node examples/own-rules.js

import { parseMap, play } from 'raycast-term';

const map = parseMap(`+++
name = "Thin ice"
sky = "dusk"
floor = "ice"
angle = 0
[legend]
"#" = { wall = "snow" }
g = { thing = "gem" }
+++
###########
#....#...g#
#.g.....#.#
#@..g.#...#
#..#....g.#
###########`);

/** Each cell that is stepped on turns to lava two seconds later. */
const melting = {
  id: 'melting',
  on(event, game) {
    if (event.type === 'enter') game.memory('cracks', []).push({ x: event.x, y: event.y, at: game.ticks + 120 });
  },
  tick(game) {
    const cracks = game.memory('cracks', []);
    while (cracks[0]?.at <= game.ticks) {
      const { x, y } = cracks.shift();
      game.setBlock(x, y, -1, 'lava');
    }
  },
};

const collecting = {
  id: 'collecting',
  tick(game) {
    const left = game.things.filter(({ kind }) => kind === 'gem').length;
    game.setHud('gems', `Gems left: ${left}`);
    if (left === 0) game.end('won');
  },
};

const { outcome, score } = await play(map, { rules: [melting, collecting] });
console.log(`${outcome === 'won' ? 'You made it' : 'The ice won'}, with ${score} points.`);
