import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createGame, loadMap, parseMap, renderFrame, replay } from '../../src/api/index.ts';

// At full speed a tick is a twentieth of a cell, or 2.33°.
const walk = (game, cells) => game.step({ walk: 1 }, 20 * cells);
const turnRight = (game) => game.step({ turn: 2.25 / 2.33 }, 40);
const use = (game) => game.step({ use: true }).step({}, 40);

describe('the example campaign', () => {
  const start = () => createGame(loadMap('examples/campaign/campaign.toml'), { recorded: true });
  /** By the lever, the spikes, the teleporter and both gems. */
  const toQuay = () => walk(turnRight(use(walk(start(), 3))), 9).next();

  test('its gate stays shut without the lever', () => {
    expect(walk(use(turnRight(walk(start(), 3))), 9).player.y).toBeLessThan(4.5);
  });

  test('its second level begins with the wound and the gems, and says so before the first tick', () => {
    const quay = toQuay();
    expect([quay.player.health, quay.counters]).toEqual([90, { gems: 2 }]);
    expect(quay.hud.goal).toMatch(/^Gems: 2\./);
  });

  test('it is won by trading the gems for oil, and replays', () => {
    const quay = use(walk(toQuay(), 4));
    expect([quay.keys, quay.counters]).toEqual([['oil'], { gems: 0 }]);
    expect(use(walk(turnRight(quay), 3)).outcome).toBe('won');
    expect(quay.next()).toBeUndefined();
    expect(replay(quay.recording()).hash()).toBe(quay.hash());
  });

  test('it is lost after thirty seconds on the quay', () => {
    const quay = toQuay();
    expect(quay.step({}, 30 * 60 - 1).outcome).toBe('playing');
    expect(quay.step().outcome).toBe('lost');
  });
});

test("give knows a map's own weapon, and a tool in any letter case", () => {
  const game = createGame(
    parseMap('+++\n[legend]\nF = { sprite = "wand", tool = "bow", weapon = { damage = 6 } }\n+++\n#@.F#'),
  );
  for (const name of ['bow', 'Sword', 'honey']) game.give(name);
  expect([game.tools, game.keys]).toEqual([['bow', 'sword'], ['honey']]);
});

test('a recording holds a texture that only a rule places; an unused one may be missing', () => {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-term-texture-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const textures = '[textures]\nmural = { file = "mural.png" }\nlost = { file = "lost.png" }';
  writeFileSync(join(folder, 'map.txt'), `+++\nangle = 0\n${textures}\n+++\n#####\n#@..#\n#####`);
  writeFileSync(
    join(folder, 'mural.png'),
    renderFrame(loadMap('town'), { columns: 16, rows: 8, viewOnly: true }).png(),
  );
  const rules = [{ id: 'paint', tick: (game) => game.setBlock(3, 1, 0, 'mural') }];
  const game = createGame(loadMap(join(folder, 'map.txt')), { rules, recorded: true }).step({}, 2);
  expect(renderFrame(replay(game.recording(), { rules })).hash).toBe(renderFrame(game).hash);
});

test('a call that lacks an argument says which', () => {
  const game = createGame(parseMap('#@.$#'));
  expect(() => game.block(0, 0)).toThrow(/x, y and z/);
  expect(() => game.spawn('ogre')).toThrow(/a place is needed/);
  expect(() => game.move(game.things[0].id)).toThrow(/a place is needed/);
  expect(() => game.memory('count', 0)).toThrow(/needs an object/);
});
