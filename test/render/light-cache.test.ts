import { expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/core.ts';

const VIEW = { columns: 32, rows: 10, minimap: 'off' };
const pixels = (game, options) => Buffer.from(renderFrame(game, { ...VIEW, ...options }).pixels().rgba);

test('a door that opens on a torch looks the same whether or not the ticks before were drawn', () => {
  const map = parseMap('+++\nangle = 0\n+++\n#########\n#...#...#\n#.@.D.t.#\n#...#...#\n#########');
  const start = () => createGame(map).step({ walk: 1 }, 15).step({ use: true });
  const drawn = start();
  const seen = new Set();
  for (let tick = 1; tick <= 40; tick++) {
    const frame = pixels(drawn.step());
    seen.add(frame.join());
    expect(frame.equals(pixels(start().step({}, tick))), `tick ${tick}`).toBe(true);
    drawn.snapshot();
    expect(frame.equals(pixels(drawn)), `tick ${tick}, after snapshot()`).toBe(true);
  }
  expect(seen.size).toBeGreaterThan(25);
});

const MAP = `+++
[legend]
"#" = { wall = "stone", height = 4 }
"S" = { secret = true }
"^" = { lift = 2 }
"*" = { light = "#40a0ff", light-radius = 2.5 }
"%" = { light = "#ff4020", light-radius = 12 }
+++
###################
#.t.#....#...#..%.#
#.@.D.*..S...D....#
#...#....#...#.^..#
##D###S####D###D###
#...#....#...#....#
#.^.D..%.D.t.S...*#
#...#....#...#....#
###################`;
const ROWS = MAP.split('+++\n')[2].split('\n');
const cellsOf = (symbols) =>
  ROWS.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbols.includes(symbol) ? { x, y } : [])));
const FLOOR = cellsOf('.');
/** Secret walls slide along rows 2 and 6, and column 6. */
const CLEAR_FLOOR = FLOOR.filter(({ x, y }) => y % 2 === 1 && x !== 6);

test.each([1, 2, 3, 4])('every frame equals that of a fresh game, whatever moves or is built (seed %i)', (seed) => {
  const map = parseMap(MAP);
  const game = createGame(map, { seed });
  const pick = (items) => items[Math.floor(game.random() * items.length)];
  const isFree = ({ x, y }) => game.block(x, y, 0) === 'air';
  const middle = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
  const freeCell = () => middle(pick(CLEAR_FLOOR.filter(isFree)));
  const id = game.players[0].id;
  const useOne = (symbol) => () => {
    const target = pick(cellsOf(symbol));
    const beside = FLOOR.filter((cell) => isFree(cell) && Math.hypot(cell.x - target.x, cell.y - target.y) === 1);
    if (beside.length === 0) return;
    const from = pick(beside);
    game.move(id, { ...middle(from), z: 0, angle: (Math.atan2(target.y - from.y, target.x - from.x) * 180) / Math.PI });
    game.step({ use: true });
  };
  const torches = [];
  const changes = [
    useOne('D'),
    useOne('D'),
    useOne('S'),
    () => game.move(id, { ...middle(pick(cellsOf('^'))), z: 2 }),
    () => torches.push(game.spawn('torch', freeCell())),
    () => game.move(pick(torches), freeCell()),
    () => game.remove(torches.pop()),
    () => {
      const { x, y } = pick(CLEAR_FLOOR);
      game.setBlock(x, y, pick([0, 0, 1]), 'brick');
    },
    () => game.setBlock(pick([4, 9, 13]), pick([1, 3, 5, 7]), 0, 'air'),
  ];
  const sounds = new Set();
  const listen = () => {
    for (const event of game.events) sounds.add(event.sound);
  };
  for (let tick = 0; tick < 180; tick++) {
    if (tick % 5 === 0) changes[(tick / 5) % changes.length]();
    listen();
    game.step();
    listen();
    // The camera jumps about, so that light is cached all over the map when something changes.
    const at = tick % 2 ? undefined : { ...freeCell(), angle: 360 * game.random() };
    const fresh = createGame(map, { from: game.snapshot() });
    expect(pixels(game, { at }).equals(pixels(fresh, { at })), `tick ${tick}`).toBe(true);
  }
  expect([...sounds]).toEqual(expect.arrayContaining(['door', 'secret', 'lift']));
});
