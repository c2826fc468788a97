import { describe, expect, test } from 'vitest';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { ATTACK, SWITCH, USE } from '../../src/engine/sim/intent.ts';
import { lightsOf } from '../../src/engine/sim/lights.ts';
import { emptyField, stepsFrom, updateField } from '../../src/engine/sim/paths.ts';
import { Random } from '../../src/engine/world/random.ts';
import { wake } from '../../src/game/monsters/behaviour.ts';
import { sounds, startGame } from '../support/games.ts';

const STRIKE = { buttons: ATTACK };
const LEGEND =
  '[legend]\nj = { thing = "mage" }\nv = { thing = "bat" }\nd = { sprite = "skeleton", health = 40, speed = 0, damage = 0 }';
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

describe('monsters', () => {
  const corner = '#######\n#@#..m#\n#.#.###\n#...###\n#######';

  test('sleep until they see or hear the player', () => {
    const { game, run } = startGame(corner);
    run(120);
    expect(game.awake.length).toBe(0);
    expect(sounds(startGame('@.....m').run(10))).toEqual(['alert']);
    expect(sounds(startGame('#####\n#@#m#\n#...#\n#####').run(1, STRIKE))).toContain('alert');
    expect(sounds(startGame('#####\n#@#m#\n#####').run(60, STRIKE))).not.toContain('alert');
  });

  test.each(['m', 'v'])('%s finds a way round walls and through a door', (monster) => {
    const { player, run } = startGame(`#####\n#@#${monster}#\n#.#D#\n#...#\n#####`, LEGEND);
    run(1, STRIKE);
    run(600);
    expect(player.health).toBeLessThan(100);
  });

  test('do not pass a locked door, or walk into lava', () => {
    for (const entry of ['door = "bars", key = "red"', 'floor = "lava"']) {
      const { player, run, things } = startGame('########\n#@..X.m#\n########', `[legend]\nX = { ${entry} }`);
      run(600);
      expect([player.health, things('skeleton')[0].x > 5]).toEqual([100, true]);
    }
  });

  test('never overlap each other or the player, even in a crowd at a gap', () => {
    const { player, run, things } = startGame('..#mmmm\n@..mmmm\n..#mmmm');
    player.health = 1e6;
    const bodies = [player, ...things('skeleton')];
    let nearest = Infinity;
    run(900, {}, () => {
      for (const a of bodies) for (const b of bodies) if (a !== b) nearest = Math.min(nearest, apart(a, b));
    });
    expect(nearest).toBeGreaterThan(0.499);
    expect(bodies.filter(({ x }) => x < 2).length).toBeGreaterThan(2);
  });

  test('a blow can be escaped by backing away during its wind-up', () => {
    const { player, run, things } = startGame('......@.m');
    while (things('skeleton')[0].action !== 'attack') run(1);
    run(25, { walk: -100 });
    expect(player.health).toBe(100);
  });

  test('a mage keeps its distance, and its fireball lights the way and can be dodged', () => {
    const fight = (intent) => {
      const { game, player, run, things } = startGame('.......\n@.....j\n.......', LEGEND);
      while (things('fireball').length === 0) run(1);
      run(10, intent);
      const [{ x, y }] = things('fireball');
      lightsOf(game).sample(Math.floor(x), Math.floor(y), { x, y, z: 0 });
      expect(lightsOf(game).red).toBeGreaterThan(0.3);
      run(70, intent);
      expect(apart(player, things('mage')[0])).toBeGreaterThan(3);
      return player.health;
    };
    expect([fight({}), fight({ strafe: 100 })]).toEqual([91, 100]);
  });
});

describe('weapons', () => {
  test('the sword kills in two blows, also when aimed 30° wide', () => {
    const { game, run } = startGame('@d', LEGEND);
    run(1, { turn: 3000 });
    run(1, STRIKE);
    run(14);
    // A press just before the sword is ready is kept.
    run(1, STRIKE);
    run(10);
    expect(game.kills).toBe(1);
  });

  test('the wand hits at range when a tap wide, but not through a wall', () => {
    for (const [grid, health] of [
      ['@.......d', 28],
      ['@...#...d', 40],
    ]) {
      const { game, run, things } = startGame(grid, LEGEND);
      run(1, { turn: 1000, buttons: SWITCH });
      run(1, STRIKE);
      run(90);
      expect([game.things.near(8.5, 0.5, 0.4)[0].health, things('bolt').length]).toEqual([health, 0]);
    }
  });

  test('there are none without monsters', () => {
    expect(startGame('@..').game.tools).toEqual([]);
    const { game, things } = startGame('@.m', '', { peaceful: true });
    expect([game.tools, things('skeleton')]).toEqual([[], []]);
  });
});

describe('the end', () => {
  test('treasure scores, a potion waits until it is needed, and the exit wins', () => {
    const { game, run, things } = startGame('@$h>');
    const events = run(60, { walk: 100 });
    expect([game.score, things('potion').length, game.outcome]).toEqual([100, 1, 'won']);
    expect(events.filter(({ type }) => type === 'end')).toHaveLength(1);
  });

  test('death loses the game, and Space then asks for another, but not at once', () => {
    const { game, run } = startGame('@m');
    while (game.outcome === 'playing') run(1);
    expect(game.outcome).toBe('lost');
    expect(run(60, { buttons: USE })).toEqual([]);
    expect(run(1, { buttons: USE })).toEqual([{ type: 'continue' }]);
  });

  test('in a shared world the dead come back at the start', () => {
    const { game, run } = startGame('@#.m', '', { respawn: true });
    const bo = addPlayer(game, 'Bo', { x: 2.5, y: 0.5, z: 0, angle: 0, pitch: 0 });
    while (bo.health > 0) run(1);
    run(180);
    expect([game.outcome, bo.health, bo.x]).toEqual(['playing', 100, 0.5]);
  });
});

describe('a monster finds its way', () => {
  const GROUND =
    '[legend]\n"#" = { wall = "stone", height = 2 }\no = { thing = "barrel" }\n"~" = { floor = "lava" }\n' +
    '"=" = { wall = "bars", thin = true }\n1 = { wall = "stone", height = 0.25 }\n2 = { wall = "stone", height = 0.5 }';

  test.each(['#1122', '#o', '#D', '#o~=1D'])('through random rooms of %s, wherever there is one', (obstacles) => {
    let reachable = 0;
    for (let seed = 0; seed < 40; seed++) {
      const random = new Random(seed);
      const cell = (x, y) => (x % 11 === 0 || y % 8 === 0 ? '#' : random.next() < 0.3 ? random.pick(obstacles) : '.');
      const rows = Array.from({ length: 9 }, (_, y) => Array.from({ length: 12 }, (_, x) => cell(x, y)));
      rows[random.between(1, 7)][1] = '@';
      rows[random.between(1, 7)][10] = 'm';
      const grid = rows.map((row) => row.join('')).join('\n');
      const name = ['skeleton', 'bat', 'ogre'][seed % 3];
      const { game, player, run, things } = startGame(grid, `${GROUND}\nm = { thing = "${name}" }`);
      const [monster] = things(name);
      const field = emptyField();
      updateField(game, field, player);
      if (stepsFrom(field, monster) === Infinity) continue;
      reachable++;
      wake(game.api, monster);
      for (let second = 0; second < 30 && player.health === 100; second++) run(60);
      expect(player.health, `${name} in\n${grid}`).toBeLessThan(100);
    }
    expect(reachable).toBeGreaterThan(10);
  });
});

test.each([
  ['easy', 5, 25],
  ['normal', 10, 20],
  ['hard', 15, 16],
])('on %s a skeleton takes %i, and the sword %i', (difficulty, taken, dealt) => {
  const { player, run, things } = startGame('@m', '', { difficulty });
  run(1, STRIKE);
  while (player.health === 100) run(1);
  expect([100 - player.health, 40 - things('skeleton')[0].health]).toEqual([taken, dealt]);
});
