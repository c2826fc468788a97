import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createGame } from '../../src/engine/game.ts';
import { slide } from '../../src/engine/sim/body.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { JUMP } from '../../src/engine/sim/intent.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import { CUBE, makeMaterial, slab, thin } from '../../src/engine/world/material.ts';
import { hash } from '../../src/engine/world/random.ts';
import { plainTexture } from '../../src/engine/world/texture.ts';
import { blockMap, startGame } from '../support/games.ts';

const FORWARD = { walk: 100 };
const HALL = '##########\n#........#\n#@.......#\n#........#\n##########';

describe('on the flat', () => {
  test('a second’s walk is 3 cells, and a diagonal one no more', () => {
    const { player, run } = startGame(HALL);
    run(60, FORWARD);
    expect([player.x, player.y]).toEqual([expect.closeTo(4.5), 2.5]);
    run(20, { walk: 100, strafe: 100 });
    expect([player.x, player.y]).toEqual([expect.closeTo(4.5 + Math.SQRT1_2), expect.closeTo(2.5 + Math.SQRT1_2)]);
  });

  test('a wall stops the body a radius away, and it slides along without catching', () => {
    const { player, run } = startGame(HALL);
    run(1, { turn: 6000 });
    run(120, FORWARD);
    expect([player.x, player.y]).toEqual([expect.closeTo(1.5 + 6 * 0.5), expect.closeTo(3.75)]);
  });

  test('a body that clips a door post is steered round it', () => {
    const { player, run } = startGame('..#..\n@....\n..#..');
    player.y = 1.1;
    run(90, FORWARD);
    expect(player.x).toBeGreaterThan(3);
  });

  test('nothing passes a thin wall or a diagonal corner, at any speed', () => {
    for (const speed of [0.3, 1, 7, 500]) {
      const fence = startGame('..|..\n@.|..\n..|..', '[legend]\n"|" = { wall = "bars", thin = true }');
      slide(fence.game.world, fence.player, speed, 0);
      expect(fence.player.x).toBeCloseTo(Math.min(0.5 + speed, 2.25));
      const corner = startGame('@#\n#.');
      slide(corner.game.world, corner.player, speed, speed);
      expect([corner.player.x, corner.player.y]).toEqual([expect.closeTo(0.75), expect.closeTo(0.75)]);
    }
  });

  test('the edge of an open map is a wall, and so is a barrel', () => {
    const open = startGame('@..');
    open.run(100, FORWARD);
    expect(open.player.x).toBe(2.75);
    const blocked = startGame('@.o.', '[legend]\no = { thing = "barrel" }');
    blocked.run(100, FORWARD);
    expect(blocked.player.x).toBeCloseTo(2);
  });
});

describe('height', () => {
  const steps = `sky = true\n[legend]\n${[1, 2, 3, 4, 8].map((n) => `${n} = { wall = "stone", height = ${n / 4} }`).join('\n')}`;

  test('quarters are climbed and halves are not', () => {
    const stairs = startGame('@12344', steps);
    stairs.run(120, FORWARD);
    expect(stairs.player.z).toBe(1);
    const ledge = startGame('@.22', steps);
    ledge.run(120, { walk: 100, buttons: JUMP });
    expect(ledge.player.x).toBeCloseTo(1.75);
  });

  test('where jumping is allowed it clears one block, not two', () => {
    for (const [grid, z] of [
      ['@.444', 1],
      ['@.888', 0],
    ]) {
      const { player, run } = startGame(grid, `jump = true\n${steps}`);
      run(120, { walk: 100, buttons: JUMP });
      run(60);
      expect(player.z).toBe(z);
    }
  });

  test('a step under a low roof is refused, and a jump ends at the ceiling', () => {
    const { player, run } = startGame('@12.', `jump = true\n${steps.replace('sky = true', '').replace(/\n8.*/, '')}`);
    run(120, FORWARD);
    expect([player.x, player.z]).toEqual([expect.closeTo(1.75), 0.25]);
    let highest = 0;
    run(30, { buttons: JUMP }, () => {
      highest = Math.max(highest, player.z);
    });
    expect(highest).toBeCloseTo(0.3);
  });

  test('a fall takes √(2h/g), and one out of the world leads back to the start', () => {
    const { player, run } = startGame('@o.', 'sky = true\n[legend]\no = { floor = false }');
    player.z = 8;
    run(58);
    expect(player.z).toBeGreaterThan(0);
    run(3);
    expect(player.z).toBe(0);
    run(20, FORWARD);
    run(120);
    expect([player.x, player.z]).toEqual([0.5, 0]);
  });
});

describe('surfaces', () => {
  const walkOver = (entry) => {
    const { player, run } = startGame('@~~~~~~~', `[legend]\n"~" = { ${entry} }`);
    run(70, FORWARD);
    return player;
  };
  test('slow halves the pace', () => expect(walkOver('floor = "water"').x).toBeCloseTo(1 + 1.5, 1));
  test('block stops a walker', () => expect(walkOver('floor = "water", surface = "block"').x).toBeCloseTo(0.75));
  test.each([0, 0.75, 1, 2, 6])('block stops one who runs or jumps at it from a height of %s', (height) => {
    const ledge = height ? `wall = "stone", height = ${height}, ` : '';
    const legend = `[legend]\n"@" = { ${ledge}start = true, angle = 0 }\n"~" = { floor = "water", surface = "block" }`;
    for (const buttons of [0, JUMP]) {
      const { player, run } = startGame('@~~~~~~~', `sky = "day"\njump = true\n${legend}`);
      run(150, { ...FORWARD, buttons });
      expect(player.x).toBeCloseTo(0.75);
    }
  });
  test('block does not stop one who crosses it on a bridge', () => {
    const header = 'sky = "day"\njump = true\n[legend]\n"~" = { floor = "water", surface = "block" }';
    const { player, run } = startGame('~~~~~~~~\n+++ level 2\n@.......', header);
    run(70, { ...FORWARD, buttons: JUMP });
    expect(player.x).toBeCloseTo(4);
  });
  test('hurt takes 6 every 0.4 s', () => expect(walkOver('floor = "lava"').health).toBe(100 - 3 * 6));
  test('a wall that is not solid is walked through', () =>
    expect(walkOver('wall = "vines", solid = false').x).toBeCloseTo(4));
});

test('a note block sounds once for each bump', () => {
  const { run } = startGame('@.N', '[legend]\nN = { wall = "note", note = "A4" }');
  const events = [...run(60, FORWARD), ...run(5), ...run(5, FORWARD)];
  expect(events.flatMap(({ note }) => note ?? [])).toEqual([69, 69]);
});

test('no run of inputs puts a player inside a block', () => {
  const shapes = [
    CUBE,
    CUBE,
    slab(1),
    slab(2),
    slab(3),
    thin(true, false, true, false),
    thin(true, true, false, false),
  ];
  const materials = shapes.map((shape, i) => makeMaterial(`${i}`, plainTexture(0), { shape }));
  const intent = fc.record({
    walk: fc.constantFrom(100, 100, 100, -100, 0, 37),
    strafe: fc.constantFrom(0, 0, 100, -100),
    turn: fc.oneof(fc.constant(0), fc.integer({ min: -400, max: 400 })),
    look: fc.integer({ min: -200, max: 200 }),
    buttons: fc.integer({ min: 0, max: 63 }),
  });
  const staysOut = (seed, intents) => {
    const idAt = (x, y, z) =>
      z < 0 ? 1 : hash(seed, x, y, z) < 0.2 && !(x === 15 && y === 15) ? 1 + Math.floor(hash(z, x, y, seed) * 7) : 0;
    const movers = Array.from({ length: 12 }, (_, i) => ({
      ...[
        { type: 'door', axis: i & 4 ? 'x' : 'y', z: 0 },
        { type: 'secret', z: 0 },
        { type: 'lift', rise: 2, z: -1 },
      ][i % 3],
      x: 12 + 2 * (i % 4),
      y: 12 + 2 * (i >> 2),
      material: materials[0],
    }));
    const start = { x: 15.5, y: 15.5, z: 0, angle: 0, pitch: 0 };
    const game = createGame(
      blockMap({ width: 20, height: 20, top: 4, materials, idAt, movers, start, palette: [1, 3] }),
    );
    const player = addPlayer(game, '');
    const box = {};
    for (const held of intents.flatMap((each) => Array(25).fill(each))) {
      stepAlone(game, held);
      for (let i = 0; i < 27; i++) {
        const block = [player.x + (i % 3), player.y + (Math.floor(i / 3) % 3), player.z + Math.floor(i / 9)].map(
          (at) => Math.floor(at) - 1,
        );
        const id = game.world.get(...block);
        for (let part = 0; id !== 0 && game.world.boxAt(...block, id, part, box); part++) {
          const gap = Math.hypot(
            Math.max(box.x0 - player.x, 0, player.x - box.x1),
            Math.max(box.y0 - player.y, 0, player.y - box.y1),
          );
          if (gap < 0.249 && box.z1 > player.z + 0.001 && box.z0 < player.z + 0.699)
            throw new Error(`inside ${block} (${id}) at tick ${game.ticks}`);
        }
      }
    }
  };
  fc.assert(fc.property(fc.nat(), fc.array(intent, { minLength: 40, maxLength: 40 }), staysOut), {
    seed: 4,
    numRuns: 50,
  });
});

test('a jump on the first tick counts, but not in mid-air or by the first rules', () => {
  const height = (z, options) => {
    const { player, run } = startGame('@.', 'jump = true\nsky = true', options);
    player.z = z;
    run(1, { buttons: JUMP });
    return player.z - z;
  };
  // One tick at √(2gh), less one tick of gravity.
  expect(height(0)).toBeCloseTo(Math.sqrt(2 * 16 * 1.15) / 60 - 16 / 3600);
  expect(height(0.5)).toBeLessThan(0);
  expect(height(0, { rulesVersion: 1 })).toBe(0);
});
