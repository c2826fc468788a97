// The map's drawing. At 80×24 the minimap has one character for each cell, so it can be compared with the map's own text.

import { describe, expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { exploreMap } from '../../src/app/content.ts';
import { toText } from '../../src/engine/cells/ansi.ts';
import { packAscii } from '../../src/engine/cells/ascii.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { createGame as createSimulation } from '../../src/engine/game.ts';
import { Renderer } from '../../src/engine/render/renderer.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { addPlayer, placePlayer } from '../../src/engine/sim/calls/players.ts';
import { drawMinimap } from '../../src/engine/ui/map/minimap.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { blue, luma, red } from '../../src/engine/world/color.ts';
import { startGame } from '../support/games.ts';

const LEGEND = `[legend]
D = { door = true }
R = { door = true, key = "red" }
G = { door = true, key = "gold" }
S = { wall = "stone", secret = true }
1 = { wall = "stone", height = 0.25 }
2 = { wall = "stone", height = 0.5 }
3 = { wall = "stone", height = 0.75 }
4 = { wall = "stone", height = 1 }
5 = { wall = "stone", height = 1.25 }
6 = { wall = "stone", height = 3 }
"=" = { wall = "bars", thin = true }
"~" = { floor = "water" }
"^" = { floor = "lava" }
p = { thing = "potion" }
w = { thing = "wand" }
r = { thing = "red-key" }
X = { thing = "exit" }
m = { thing = "skeleton", speed = 0 }
L = { light = "#ff0000", light-radius = 5 }
`;
const gameOf = (rows, settings = '') =>
  createGame(parseMap(`+++\nangle = 0\n${settings}\n${LEGEND}+++\n${rows.join('\n')}`));
const linesOf = (frame) => frame.cells().map((row) => row.map(({ char }) => char).join(''));

/** Reads the minimap of an 80×24 frame by the world's coordinates, counting from where the player is drawn. */
function minimapOf(game, options = {}) {
  const frame = renderFrame(game, options);
  const [cells, text] = [frame.cells(), frame.text().split('\n')];
  const row = text.findIndex((line) => line.includes('@', 59));
  const left = text[row].indexOf('@', 59) - Math.floor(game.player.x);
  const top = row - Math.floor(game.player.y);
  return {
    at: (x, y) => cells[top + y][left + x],
    /** The colour of a cell's background. */
    color: (x, y) => cells[top + y][left + x].bg,
    /** In ASCII, with the field of view as plain floor. */
    rows: (width, height) =>
      text.slice(top, top + height).map((line) => line.slice(left, left + width).replaceAll(':', '.')),
  };
}

const ROOM = ['##D#R#G#S###', '#p.w.r.$..X#', '#..........#', '#....@.....=', '#~~^^...12m#', '############'];

describe('the legend', () => {
  test('in ASCII, the minimap is the map’s own text in a roguelike’s symbols, and keeps a secret wall secret', () => {
    const expected = ['##+#R#Y#####', '#!.).k.$..>#', '#..........#', '#....@.....%', '#~~^^...==M#', '############'];
    expect(minimapOf(gameOf(ROOM), { colors: 'ascii' }).rows(12, 6)).toEqual(expected);
  });

  const COLORS = ['truecolor', '256', '16', 'ascii'];
  const DETAILS = ['half', 'sextant', 'octant', 'ascii'];
  test.each(COLORS.flatMap((colors) => DETAILS.map((detail) => [colors, detail])))(
    'in %s and %s, a wall, the floor, a door, each lock, stairs and each item are all different',
    (colors, detail) => {
      const { at } = minimapOf(gameOf(ROOM), { colors, detail });
      const places = {
        door: [2, 0],
        red: [4, 0],
        gold: [6, 0],
        stairs: [8, 4],
        potion: [1, 1],
        wand: [3, 1],
        key: [5, 1],
      };
      const characters = Object.values(places).map(([x, y]) => at(x, y).char);
      const inAscii = colors === 'ascii' || detail === 'ascii';
      expect(characters.join('')).toBe(inAscii ? '+RY=!)k' : '+▲●=♥)k');
      const [wall, floor] = [at(3, 0), at(3, 2)];
      if (inAscii) expect(wall.char + floor.char).toBe('#.');
      else expect(luma(wall.bg)).toBeGreaterThan(luma(floor.bg) + 80);
    },
  );

  test('the full map names what it shows and nothing else, with the same symbols', () => {
    const text = linesOf(renderFrame(gameOf(ROOM), { minimap: 'full', columns: 100 })).join('\n');
    const entries = [
      '→ you',
      '+ door',
      '▲ red lock',
      '= stairs',
      '> exit',
      '♥ health',
      ') wand',
      'k red key',
      'M enemy',
    ];
    for (const entry of [...entries, 'wall', 'floor', 'north is up', 'x 5  y 3  z 0']) expect(text).toContain(entry);
    expect(text).not.toMatch(/lift|person|sign/);
    expect(renderFrame(gameOf(ROOM), { minimap: 'full', columns: 100 }).text()).toMatch(/R red lock[\s\S]*# wall/);
  });

  test('a person has a symbol, and a shot has none', () => {
    const game = gameOf(['@...........'], 'tools = ["wand"]').step({ attack: true }).step({}, 20);
    expect(game.things.map(({ kind }) => kind)).toEqual(['bolt']);
    expect(minimapOf(game).rows(12, 1)).toEqual(['@...........']);
    game.spawn('farmer', { x: 11.5, y: 0.5, z: 0 });
    expect(minimapOf(game).rows(12, 1)).toEqual(['@..........p']);
  });

  test('a flight of stairs is marked past eye level, and a low wall is not stairs', () => {
    const { rows } = minimapOf(
      gameOf(['666666666', '6.......6', '6@12345.6', '6.......6', '6.222...6', '666666666'], 'sky = true'),
    );
    // The whole block in the flight hides the step behind it.
    expect(rows(6, 5)[2]).toBe('#@====');
    expect(rows(5, 5)[4]).toBe('#.%%%');
  });

  test('a door keeps its symbol where a character covers several cells', () => {
    const hall = [`${'#'.repeat(9)}D${'#'.repeat(19)}`, ...Array(27).fill(`#${'.'.repeat(27)}#`), '#'.repeat(29)];
    hall[14] = `#${'.'.repeat(13)}@${'.'.repeat(13)}#`;
    const lines = linesOf(renderFrame(gameOf(hall), { minimap: 'full', columns: 40, rows: 12 }));
    expect(lines.slice(1, 9).join('').replace(/[^+→]/g, '')).toBe('+→');
  });
});

describe('sight', () => {
  const corridor = ['#'.repeat(40), `#@${'.'.repeat(37)}#`, '#'.repeat(40), `#..$${'.'.repeat(35)}#`];

  test('reaches 14 cells, and what a wall hides is blank', () => {
    expect(minimapOf(gameOf(corridor)).rows(18, 4).slice(1)).toEqual([
      `#@${'.'.repeat(14)}  `,
      `${'#'.repeat(16)}  `,
      ' '.repeat(18),
    ]);
  });

  test.each(['lit', 'plan'])(
    'in the %s style, what is remembered is dimmer, and keeps its items but not its monsters',
    (mapStyle) => {
      // Once the player is through the door and it has shut, the first room is out of sight.
      const game = gameOf(['##########', '#m=p.#...#', '#==.@D...#', '##########']);
      const before = minimapOf(game, { mapStyle });
      expect(before.rows(4, 2)[1]).toMatch(/M%!$/);
      game.step({ use: true }).step({}, 60).step({ walk: 1 }, 70).step({}, 600);
      const after = minimapOf(game, { mapStyle });
      expect(after.rows(4, 2)[1]).toMatch(/[. ]%!$/);
      expect(luma(after.color(3, 3))).toBeLessThan(0.8 * luma(before.color(3, 3)));
      expect(luma(after.color(3, 2))).toBeLessThan(0.8 * luma(before.color(3, 2)));
      expect(luma(after.color(3, 2))).toBeGreaterThan(30);
    },
  );

  test('the field of view is a wedge of 67°, which is brighter, and drawn with colons in ASCII', () => {
    const game = gameOf([...Array(3).fill('.'.repeat(11)), '.....@.....', ...Array(3).fill('.'.repeat(11))]);
    const colons = (frame) =>
      frame
        .text()
        .split('\n')
        .slice(1, 9)
        .map((line) => line.slice(59).split(':').length - 1);
    // A cell's middle is inside if it is at most 2/3 as far aside as ahead. There are five cells ahead.
    expect(colons(renderFrame(game)).filter(Boolean)).toEqual([1, 3, 4, 5, 4, 3, 1]);
    const { color } = minimapOf(game);
    expect(luma(color(8, 3))).toBeGreaterThan(luma(color(2, 3)) + 25);
    const turned = minimapOf(game.step({ turn: 1 }, 77));
    expect([turned.at(5, 3).char, luma(turned.color(2, 3)) > luma(turned.color(8, 3))]).toEqual(['←', true]);
  });

  test('a red lamp tints the floor near it in the lit style only', () => {
    const redness = (mapStyle, x) => {
      const color = minimapOf(gameOf(['...........', '.L.......@.', '...........']), { mapStyle }).color(x, 1);
      return red(color) - blue(color);
    };
    expect(redness('lit', 1)).toBeGreaterThan(redness('lit', 8) + 15);
    expect(Math.abs(redness('plan', 1) - redness('plan', 8))).toBeLessThan(4);
  });

  test('only the player’s own storey is shown', () => {
    const { game, player } = startGame('@...$\n+++ level 2\n...k.', 'sky = true');
    const items = () => paneText(game, player).replace(/[^$k]/g, '');
    expect(items()).toBe('$');
    placePlayer(game, player, { x: 0.5, y: 0.5, z: 2, angle: 0, pitch: 0 });
    expect(items()).toBe('k');
  });

  test('a block that is built after the map was drawn appears on it', () => {
    const { game, player } = startGame('#@....#');
    expect(paneText(game, player)).toContain('#@::::#');
    setBlock(game, { x: 4, y: 0, z: 0 }, game.world.get(0, 0, 0), player);
    expect(paneText(game, player)).toContain('#@::#');
  });
});

describe('darkness', () => {
  const dark = (radius) => `[light]\nradius = ${radius}\nminimum = 0`;
  const DARK_ROOM = ['############', '#..........#', '#@.......m.#', '#......p...#', '############'];
  const fullMap = (subject) => renderFrame(subject, { minimap: 'full' }).text().split('\n').slice(1, 20).join('\n');

  test('with light for one cell, only the wall behind the player is shown: no monster, item or far wall', () => {
    const game = gameOf(DARK_ROOM, dark(1)).step({}, 5);
    // The floor of each next cell is 1 away, but the nearest points of three blocks of the wall are within 0.71.
    expect(
      minimapOf(game)
        .rows(12, 5)
        .map((row) => row.trimEnd()),
    ).toEqual(['', '#', '#@', '#', '']);
    for (const subject of [game, game.map]) expect(fullMap(subject)).not.toMatch(/[M!]/);
  });

  test('only the cells that the light has fallen on are remembered', () => {
    // Light of radius 2 is a tenth of daylight at 1.8. The player walks from x = 1.5 to 6.5 along the top row,
    // and begins 1.58 from the corner of the west wall's fourth block.
    const game = gameOf(['#############', '#@..........#', '#...........#', '#...........#', '#############'], dark(2));
    const { color } = minimapOf(game.step({ walk: 1 }, 100));
    const known = (y) => Array.from({ length: 13 }, (_, x) => (color(x, y) === 0 ? ' ' : 'x')).join('');
    expect([0, 1, 2, 3, 4].map(known)).toEqual([
      'xxxxxxxxx    ',
      'xxxxxxxx     ',
      'xxxxxxxx     ',
      'x            ',
      ' '.repeat(13),
    ]);
  });

  test('a lamp shows what is near it, and a monster that has been walked past is hidden again', () => {
    const lit = gameOf(['############', '#........L.#', '#@.......m.#', '############'], dark(1));
    expect(minimapOf(lit).rows(12, 3)[2]).toMatch(/^#@ {4,}\.+M\.#$/);
    const game = gameOf(['############', '#=m=.......#', '#.@........#', '############'], dark(2));
    expect(fullMap(game)).toContain('M');
    expect(fullMap(game.step({ walk: 1 }, 100))).not.toContain('M');
  });

  test('drawing does not change what is remembered', () => {
    const hashAfter = (each) => {
      const game = gameOf(['############', '#.......t..#', '#@.........#', '############'], dark(1));
      for (let i = 0; i < 12; i++) each(game.step({ walk: 1 }, 7));
      return game.hash();
    };
    expect(hashAfter((game) => renderFrame(game))).toBe(hashAfter(() => {}));
  });
});

/** The ASCII of a minimap that is drawn alone, into an area of a blank picture. */
function paneText(game, player, area = { column: 3, row: 2, columns: 32, rows: 11 }) {
  const picture = new Picture(cellGeometry(40, 14));
  const renderer = new Renderer(picture.pixels);
  renderer.camera.follow(player, 0);
  drawMinimap(picture, area, { game, player, renderer, style: 'plan' });
  return toText(packAscii(picture));
}

describe('the minimap', () => {
  test('stays inside the area that it is given', () => {
    const { game, player } = startGame(`${`${'.'.repeat(40)}\n`.repeat(9)}${'.'.repeat(20)}@`);
    for (const area of [
      { column: 5, row: 3, columns: 14, rows: 9 },
      { column: 0, row: 11, columns: 3, rows: 3 },
    ]) {
      const lines = paneText(game, player, area).split('\n');
      const inside = lines.splice(area.row, area.rows);
      const outside = [
        ...lines,
        ...inside.map((line) => line.slice(0, area.column) + line.slice(area.column + area.columns)),
      ];
      expect([inside.join('').includes('@'), outside.join('').trim()]).toEqual([true, '']);
    }
  });

  test.each([
    [32, 10, 10, 5],
    [40, 12, 12, 6],
    [80, 24, 22, 10],
    [160, 48, 34, 17],
  ])('at %i×%i takes %i×%i', (columns, rows, width, height) => {
    const lines = linesOf(renderFrame(gameOf(ROOM), { columns, rows }));
    expect([columns - lines[0].indexOf('┌'), lines.findIndex((line) => line.includes('┘')) + 1]).toEqual([
      width,
      height,
    ]);
  });

  test('scrolls to keep the player in the middle, and names the way that they face', () => {
    const game = gameOf([`${'.'.repeat(50)}@${'.'.repeat(100)}`]);
    const column = () =>
      linesOf(renderFrame(game))
        .find((line) => line.includes('→'))
        .indexOf('→');
    expect([column(), game.step({ walk: 1 }, 400) && column()]).toEqual([69, 69]);
    expect(linesOf(renderFrame(game.step({ turn: 1 }, 58)))[9]).toContain('└SW─');
  });

  test('no name covers another name, a player or a door', () => {
    const { game, player } = startGame(
      '..............\n..............\n@.....D.......\n..............\n..............',
      LEGEND,
    );
    const places = { Alexandra: [3, 0], Bartholomew: [4, 0], Cy: [5, 2], Dorothea: [3, 3], Eve: [4, 3] };
    for (const [name, [x, y]] of Object.entries(places))
      addPlayer(game, name, { x: x + 0.5, y: y + 0.5, z: 0, angle: 0, pitch: 0 });
    const text = paneText(game, player);
    for (const shown of ['Alexand', 'Barthol', 'Cy', 'Dorothea', 'Eve', '+', '@']) expect(text).toContain(shown);
    expect(text.split('P')).toHaveLength(6);
  });
});

describe('the open world', () => {
  test('has coordinates on the minimap', () => {
    const world = parseMap('+++\n[terrain]\nseed = 7\n+++\n');
    expect(linesOf(renderFrame(world)).join('')).toContain(
      `─${Math.floor(world.start.x)},${Math.floor(world.start.y)}┘`,
    );
  });

  test('is sampled during play, so that opening the full map asks for almost none of the land', () => {
    const map = exploreMap(1);
    let samples = 0;
    const game = createSimulation({ ...map, landAt: (x, y) => ++samples && map.landAt(x, y) });
    const player = addPlayer(game, '');
    for (let x = 700; x < 900; x += 20) placePlayer(game, player, { x, y: 800, z: 60, angle: 0, pitch: 0 });
    const [screen, picture] = [new Screen(), new Picture(cellGeometry(40, 16))];
    for (let frame = 0; frame < 16; frame++) screen.draw(picture, game, player, { minimap: 'off' }, 0);
    const before = samples;
    screen.draw(picture, game, player, { minimap: 'full' }, 0);
    // Those that remain are under things, such as the prizes in ruins.
    expect(samples - before).toBeLessThan(before / 10);
  });

  test('is drawn from far out without making its blocks, and has water where the blocks do', () => {
    const game = createSimulation(exploreMap(1));
    const player = addPlayer(game, '');
    const { world, map } = game;
    let lakes = 0;
    for (let x = 500; x < 1100; x += 20) {
      const { id, z } = map.landAt(x, 800);
      expect(world.materialAt(x, 800, z).water).toBe(world.material(id).water);
      lakes += Number(world.material(id).water);
      placePlayer(game, player, { x, y: 800, z: z + 1, angle: 0, pitch: 0 });
    }
    world.stacks.keepNear([], 0);
    const picture = new Screen().draw(new Picture(cellGeometry(160, 48)), game, player, { minimap: 'full' }, 0);
    expect([lakes > 0, toText(packAscii(picture)).includes('~~')]).toEqual([true, true]);
    // The walk crossed 38 regions. Only those in view under the status line are made again.
    expect(world.stacks.all().length).toBeLessThan(10);
  });
});
