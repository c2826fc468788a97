import { Command } from 'commander';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseMap } from '../../../src/app/content.ts';
import * as generate from '../../../src/cli/generate.ts';
import { findWarnings } from '../../../src/engine/maps/check/inspect.ts';
import { World } from '../../../src/engine/world/world.ts';
import { generateMap } from '../../../src/game/generate/generate.ts';

vi.setConfig({ testTimeout: 30_000 });

const side = fc.oneof(fc.integer({ min: 9, max: 16 }), fc.integer({ min: 9, max: 70 }));

function forAnyMap(kind, check, numRuns = 60) {
  const examples = [
    [0, 9, 9],
    [0xffffffff, 9, 300],
    [1, 300, 10],
  ];
  const property = fc.property(fc.nat(0xffffffff), side, side, (seed, width, height) => {
    check(parseMap(generateMap(kind, seed, width, height)), width, height);
  });
  fc.assert(property, { seed: 4, numRuns, examples });
}

const cellOf = (map, { x, y }) => Math.floor(y) * map.width + Math.floor(x);
const beside = (map, cell) => [cell - 1, cell + 1, cell - map.width, cell + map.width];

/** The cells with no block at a player's height. */
function openCells(map) {
  const world = new World(map);
  const all = Array.from({ length: map.width * map.height }, (_, cell) => cell);
  return all.filter((cell) => world.get(cell % map.width, Math.floor(cell / map.width), 0) === 0);
}

/** Where a player with these keys can walk, not passing through anything solid or through the exit. */
function walk(map, keys) {
  const free = new Set(openCells(map));
  for (const thing of map.things) if (thing.kind.solid) free.delete(cellOf(map, thing));
  for (const door of map.movers) if (door.key && !keys.includes(door.key)) free.delete(cellOf(map, door));
  const reached = new Set([cellOf(map, map.start)]);
  const exit = map.things.find(({ kind }) => kind.exit);
  for (const cell of reached) {
    if (cell !== cellOf(map, exit)) for (const next of beside(map, cell)) if (free.has(next)) reached.add(next);
  }
  return reached;
}

const found = (map, reached, property) =>
  map.things.filter((thing) => reached.has(cellOf(map, thing))).flatMap(({ kind }) => kind[property] ?? []);

describe.each(['dungeon', 'cave', 'maze', 'town'])('a generated %s', (kind) => {
  test('has the size asked for, one exit and no warning, and all of it can be reached', () => {
    forAnyMap(kind, (map, width, height) => {
      expect([map.width, map.height, findWarnings(map)]).toEqual([width, height, []]);
      let reached = walk(map, []);
      for (let locks = 0; locks < 3; locks++) reached = walk(map, found(map, reached, 'key'));
      expect(found(map, reached, 'exit')).toEqual([true]);
      const props = new Set(map.things.filter(({ kind }) => kind.solid).map((thing) => cellOf(map, thing)));
      const isMet = (cell) => (props.has(cell) ? beside(map, cell) : [cell]).some((near) => reached.has(near));
      expect(openCells(map).filter((cell) => !isMet(cell))).toEqual([]);
    });
  });

  test('is the same for the same seed, and another for another', () => {
    const grid = (seed) => generateMap(kind, seed, 51, 31).split('+++')[2];
    expect(grid(5)).toBe(grid(5));
    expect(new Set([1, 2, 3, 4, 5].map(grid)).size).toBe(5);
  });
});

test('a town, the kind with most things, loads at the largest size', () => {
  expect(parseMap(generateMap('town', 1, 512, 512))).toMatchObject({ width: 512, height: 512, warnings: [] });
});

test('a maze is perfect, and has no monsters', () => {
  forAnyMap('maze', (map) => {
    // A connected graph with one edge fewer than it has nodes is a tree.
    const open = new Set(openCells(map));
    const edges = [...open].flatMap((cell) => [cell + 1, cell + map.width].filter((next) => open.has(next)));
    expect(edges.length).toBe(open.size - 1);
    expect(map.things.some(({ kind }) => kind.health)).toBe(false);
  });
});

test("each of a dungeon's keys is needed to reach the exit", () => {
  forAnyMap(
    'dungeon',
    (map) => {
      const keys = map.things.flatMap(({ kind }) => kind.key ?? []);
      for (const key of keys) {
        const others = keys.filter((other) => other !== key);
        expect(found(map, walk(map, others), 'exit')).toEqual([]);
      }
    },
    20,
  );
  expect(parseMap(generateMap('dungeon', 0, 51, 31)).movers.filter(({ key }) => key).length).toBeGreaterThan(1);
});

test('the command prints a map that names the command, and refuses bad sizes and kinds', async () => {
  const write = vi.spyOn(process.stdout, 'write').mockImplementation(() => true);
  onTestFinished(() => write.mockRestore());
  const run = (line) => {
    const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
    generate.register(program);
    return program.parseAsync(line.split(' '), { from: 'user' });
  };
  await run('generate cave --seed 7 --size 20x12');
  const [text] = write.mock.lastCall;
  expect(text).toContain('# raycast-term generate cave --seed 7 --size 20x12\n');
  expect(parseMap(text)).toMatchObject({ name: 'Cave 7', width: 20, height: 12 });
  for (const size of ['8x20', '20x513', '20']) {
    await expect(run(`generate maze --size ${size}`)).rejects.toThrow('from 9x9 to 512x512');
  }
  await expect(run('generate castle')).rejects.toThrow('dungeon, cave, maze, town');
});
