// A game with rules of its own: the ice melts behind you, a wisp creeps up while you look away, and the gems win.
// node examples/own-rules.js

import { art, parseMap, play } from 'raycast-term';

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

const WISP = [
  '....7777....',
  '..77777777..',
  '.7777777777.',
  '.77kk77kk77.',
  '.77kk77kk77.',
  '.7777777777.',
  '.7776kk6777.',
  '.6777777776.',
  '.6667777666.',
  '.66.6666.66.',
  '.5...55...5.',
];

/** A kind with a picture and a behaviour of its own. It moves only while nobody is looking. */
const wisps = {
  id: 'wisps',
  sprites: { wisp: () => art.sketch(0.7, WISP) },
  kinds: {
    wisp: {
      speed: 1,
      light: '#58b0ff',
      think(game, wisp) {
        const { player } = game;
        const next = game.path(wisp, player, game.memory('way to the player', {}));
        if (!next || game.sees(player.id, wisp, 80)) return;
        if (next.steps > 1) game.walk(wisp.id, next);
        else if (game.ticks >= wisp.readyAt) {
          game.update(wisp.id, { readyAt: game.ticks + 90 });
          game.hurt(player.id, 10, wisp.id);
        }
      },
    },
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

const text = `+++
name = "Thin ice"
sky = "dusk"
floor = "ice"
angle = 0
[legend]
"#" = { wall = "snow" }
g = { thing = "gem" }
w = { thing = "wisp" }
+++
###########
#....#...g#
#.g.....#.#
#@..g.#...#
#..#....gw#
###########`;

const { outcome, score } = await play(parseMap(text, { rules: [melting, wisps, collecting] }));
console.log(`${outcome === 'won' ? 'You made it' : 'The ice won'}, with ${score} points.`);
