// The seeded run after which a client must agree with its server. The benchmark plays it too, over real sockets.

/** Doors, lifts, teleports, torches and a bat, with building allowed. */
export const COURSE = `+++
name = "Course"
angle = 0
build = true
sky = "day"
[legend]
T = { on-enter = [{ teleport = "T" }] }
L = { lift = 1 }
m = { thing = "bat", damage = 1 }
t = { thing = "torch" }
+++
#########
#T..#t..#
#.@.D.L.#
#L..#...#
##D###D##
#.L...m.#
#..t...T#
#########`;

const KEYS = ['w', 'w', 'w', 'w', 's', 'a', 'd', 'q', 'e', ' ', ' ', 'j', 'f', 'b', 'n'];

/** Holds and releases keys at random. Call `tick` 60 times a second, and `stop` at the end. */
export function randomPlayer(session, random: { next(): number }, keys = KEYS) {
  const down = new Set<string>();
  const send = (key: string, phase: string) => session.input({ type: 'key', key, base: key, ctrl: false, phase });
  const toggle = (key: string) => send(key, down.delete(key) ? 'release' : down.add(key) && 'press');
  return {
    tick() {
      if (random.next() < 0.15) toggle(keys[Math.floor(random.next() * keys.length)]);
      if (random.next() < 0.1) for (const key of [...down]) if (key !== 'w') toggle(key);
    },
    stop() {
      for (const key of [...down]) toggle(key);
    },
  };
}

/** All of a game that its players can see, read from the game itself and not from what the protocol sends. */
export function visibleState(game) {
  const body = ({ id, x, y, z, angle, health, action }) => ({ id, x, y, z, angle, health, action });
  const blocks = [];
  for (let x = 0; x < game.map.width; x++)
    for (let y = 0; y < game.map.height; y++) for (let z = -3; z < 8; z++) blocks.push(game.world.get(x, y, z));
  return {
    players: game.players.map((each) => ({ ...body(each), pitch: each.pitch })).sort((a, b) => a.id - b.id),
    things: game.entities.map((each) => ({ ...body(each), sprite: each.traits.sprite, lit: Boolean(each.lamp) })),
    movers: game.movers.map(({ bounds }) => ({ ...bounds })),
    blocks: blocks.join(),
    counts: [game.score, game.kills, game.totals.kills, game.outcome, game.keys.join(), game.tools.join()],
  };
}
