import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createGame, loadMap, math, parseMap, renderFrame, replay } from '../../src/api/index.ts';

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

test('the distance to a place with no height is measured on the level', () => {
  expect(math.distance({ x: 0, y: 0, z: 12 }, { x: 3, y: 4 })).toBe(5);
  expect(math.distance({ x: 0, y: 0, z: 12 }, { x: 3, y: 4, z: 0 })).toBe(13);
});
