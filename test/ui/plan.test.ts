import { describe, expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { loadMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { luma } from '../../src/engine/world/color.ts';
import { memorySession } from '../support/sessions.ts';

const LEGEND = `+++
angle = 0
[legend]
D = { door = true }
R = { door = true, key = "red" }
S = { wall = "stone", secret = true }
s = { wall = "stone", height = 0.25 }
p = { thing = "potion" }
X = { thing = "exit" }
+++
`;
// A room, and then a corridor so long that the room goes out of sight.
const MAP = [
  '##D#R#S###########################',
  '#p.s...X##########################',
  '#@...............................#',
  '##################################',
].join('\n');
const FULL = { minimap: 'full', mapStyle: 'plan' } as const;
const lines = (frame) => frame.cells().map((row) => row.map(({ char }) => char).join(''));

/** The cell of a frame that shows each cell of the map, found from where the player is drawn. */
function reader(game, zoom, columns) {
  const frame = renderFrame(game, { ...FULL, columns });
  const row = lines(frame).findIndex((line) => line.includes('→'));
  const column = lines(frame)[row].indexOf('→') - Math.floor(game.player.x * zoom);
  return (x, y) => frame.cells()[row + ((y - 2) * zoom) / 2][column + Math.floor((x + 0.5) * zoom)];
}

describe('the plan', () => {
  const walked = () => createGame(parseMap(LEGEND + MAP)).step({ walk: 1 }, 700);

  test('keeps doors, locks, stairs, exits and items marked out of sight, and tells no secret', () => {
    const at = reader(walked(), 4, 142);
    expect([at(2, 0), at(4, 0), at(3, 1), at(1, 1), at(7, 1)].map(({ char }) => char)).toEqual([...'/▲=+>']);
    expect(at(4, 0).bg).toBe(0xff5048);
    expect(at(6, 0)).toEqual(at(5, 0));
  });

  test('remembered walls and floor stand well apart from each other and from the unknown; sight is brighter', () => {
    const at = reader(walked(), 4, 142);
    const [wall, floor, seen] = [at(5, 0), at(5, 2), at(29, 2)].map(({ fg }) => luma(fg));
    expect(floor).toBeGreaterThan(50);
    expect(wall).toBeGreaterThan(floor + 100);
    expect(seen).toBeGreaterThan(floor + 30);
  });

  test('has a legend of what is on it, and the player’s coordinates', () => {
    const text = lines(renderFrame(walked(), FULL)).join('\n');
    for (const entry of ['/ door', '▲ red lock', '= stairs', '> exit', '+ health', 'wall', 'floor', 'x 32  y 2  z 0']) {
      expect(text).toContain(entry);
    }
    expect(text).not.toMatch(/lift|monster|water/);
  });

  test('says where north is, and tells a weapon from a key', () => {
    const legend = '+++\n[legend]\nw = { thing = "wand" }\nr = { thing = "red-key" }\n+++\n';
    const text = lines(renderFrame(parseMap(`${legend}#######\n#@.w.r#\n#######`), FULL)).join('\n');
    for (const entry of ['north is up', ') wand', 'k red']) expect(text).toContain(entry);
  });

  test('shows nothing that has not been seen', () => {
    expect(lines(renderFrame(parseMap(`${LEGEND}#######\n#@.#pX#\n#######`), FULL)).join('')).not.toMatch(/[+>]/);
  });

  test('of the open world has coordinates in the pane too', () => {
    const world = parseMap('+++\n[terrain]\nseed = 7\n+++\n');
    const place = `${Math.floor(world.start.x)},${Math.floor(world.start.y)}`;
    expect(lines(renderFrame(world, { mapStyle: 'plan' })).join('')).toContain(`─${place}┘`);
  });

  test('is plain in ascii', () => {
    const rows = renderFrame(parseMap('#####\n#@..#\n#####'), { ...FULL, colors: 'ascii' }).text();
    expect(rows).toMatch(/^\| +#{30} +\|$/m);
    expect(rows).toMatch(/^\| +#{6}[.:]{18}#{6} +\|$/m);
    expect(rows).toMatch(/# wall +\. floor/);
  });

  test.each(['half', 'sextant', 'octant'] as const)('fits the smallest screen in %s', (detail) => {
    expect(lines(renderFrame(walked(), { ...FULL, detail, columns: 32, rows: 10 }))[1]).toMatch(/^│.*│$/u);
  });
});

describe('in play', () => {
  function play(options = {}) {
    const made = memorySession(options);
    const scene = new PlayScene(made.session, new Room(made.loop, loadMap('dungeon'), { peaceful: true }));
    made.session.start(scene);
    const walls = () => [...made.grid().fg].filter((color) => luma(color) > 165).length;
    const arrow = () => made.text().search(/[→←↑↓]/);
    return { ...made, scene, walls, arrow };
  }

  test('M opens it; it zooms, pans and fits again; and the player can still walk', () => {
    const { press, run, text, walls, arrow, scene } = play();
    press('m');
    const [fitted, size, place] = [text(), walls(), arrow()];
    expect(fitted).toContain('zoom');
    press('-', '-');
    expect(walls()).toBeLessThan(size);
    press('0');
    expect(text()).toBe(fitted);
    const start = { ...scene.view.player };
    press('down');
    expect(arrow()).toBeLessThan(place);
    press(...Array(40).fill('left'));
    expect(walls()).toBeGreaterThan(size / 4);
    expect(scene.view.player).toMatchObject({ x: start.x, y: start.y, angle: start.angle });
    press('w');
    run(10);
    expect(scene.view.player).not.toMatchObject({ x: start.x, y: start.y });
  });

  test('M goes on to no map and back to the pane, and Esc straight back', () => {
    const { press, text } = play();
    const shown = (key) => {
      press(key);
      return text().startsWith('┌') ? 'full' : text().includes('┌') ? 'pane' : 'off';
    };
    expect(['m', 'm', 'm', 'm', 'escape'].map(shown)).toEqual(['full', 'off', 'pane', 'full', 'pane']);
  });

  test('the setting chooses it for the pane', () => {
    const doors = (minimap) => [...play({ minimap }).grid().bg].includes(0xe88828);
    expect([doors('lit'), doors('plan')]).toEqual([false, true]);
  });
});
