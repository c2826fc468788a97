import { describe, expect, test } from 'vitest';
import { ATTACK, BREAK, PLACE, USE } from '../../src/engine/sim/intent.ts';
import { sounds, startGame } from '../support/games.ts';

describe('building', () => {
  const settings = 'build = true\nsky = true';

  test('breaks the block at the crosshair, and places one on the face looked at', () => {
    const { game, run } = startGame('@..##', settings);
    run(1, { buttons: BREAK });
    run(15);
    expect([3, 4].map((x) => game.world.get(x, 0, 0) > 0)).toEqual([false, true]);
    run(1, { buttons: PLACE });
    expect(game.world.get(3, 0, 0)).toBe(game.map.palette[0]);
  });

  test('never builds on a player or breaks the ground, and does nothing where the map forbids it', () => {
    const { game, run } = startGame('@#', settings);
    run(20, { buttons: PLACE });
    run(1, { turn: 18000, look: -5000 });
    run(20, { buttons: BREAK | PLACE });
    const plain = startGame('@.#');
    plain.run(20, { buttons: BREAK | PLACE });
    expect([game.edits, plain.game.edits]).toEqual([[], []]);
  });
});

describe('fishing', () => {
  function cast() {
    const fishing = startGame('@r~~~~~', '[legend]\nr = { thing = "rod" }\n"~" = { floor = "water" }');
    fishing.run(12, { walk: 100 });
    expect(sounds(fishing.run(1, { buttons: ATTACK }))).toEqual(['splash']);
    return fishing;
  }
  const awaitBite = (run) =>
    expect(Array.from({ length: 301 }).some(() => sounds(run(1)).includes('chirp'))).toBe(true);

  test('a fish is caught by answering the bite', () => {
    const { game, run } = cast();
    awaitBite(run);
    run(30);
    expect(sounds(run(1, { buttons: ATTACK }))).toEqual(['prize']);
    expect(game.score).toBeGreaterThan(0);
  });

  test('too soon or too late catches nothing', () => {
    const soon = cast();
    soon.run(40);
    soon.run(1, { buttons: ATTACK });
    const late = cast();
    awaitBite(late.run);
    late.run(100);
    for (const { game, things } of [soon, late]) expect([game.score, things('bobber')]).toEqual([0, []]);
    expect(late.player.messages.map(({ text }) => text)).toEqual(['It got away.']);
  });
});

describe('townspeople', () => {
  const legend = '[legend]\nf = { thing = "farmer", says = ["One.", "Two."] }';

  test('say their lines in turn, and face the listener', () => {
    const { player, run, things } = startGame('@f', legend);
    const heard = [0, 1, 2].map(() => run(1, { buttons: USE }) && player.messages.map(({ text }) => text).join());
    expect(heard).toEqual(['One.', 'Two.', 'One.']);
    expect(things('farmer')[0].angle).toBe(180);
  });

  test('wander, but stay near home', () => {
    const row = '.'.repeat(21);
    const { run, things } = startGame(
      [`@${row}`, ...Array(9).fill(row), '..........f', ...Array(10).fill(row)].join('\n'),
      legend,
    );
    const [farmer] = things('farmer');
    let furthest = 0;
    run(6000, {}, () => {
      furthest = Math.max(furthest, Math.hypot(farmer.x - 10.5, farmer.y - 10.5));
    });
    expect(furthest).toBeGreaterThan(1);
    expect(furthest).toBeLessThan(5);
  });
});

describe('a thing whose block is broken', () => {
  const LEGEND = '[legend]\nT = { wall = "stone", height = 1, thing = "torch" }';

  test('drops to the ground, and its light with it', () => {
    const { run, things } = startGame('@.T.', `build = true\nsky = true\n${LEGEND}`);
    const [torch] = things('torch');
    expect(torch.z).toBe(1);
    run(1, { buttons: BREAK });
    expect(torch.z).toBe(0);
    expect(torch.lamp.z).toBeLessThan(1);
  });

  test('is on the ground in the saved world too', () => {
    const { things } = startGame('@.T.', `sky = true\nchanges = [[2, 0, 0, "air"]]\n${LEGEND}`);
    expect(things('torch')[0].z).toBe(0);
  });
});
