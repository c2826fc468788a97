import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/engine/cells/glyphs.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { tell } from '../../src/engine/sim/calls/messages.ts';
import { addPlayer, placePlayer } from '../../src/engine/sim/calls/players.ts';
import { ATTACK, USE } from '../../src/engine/sim/intent.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { luma } from '../../src/engine/world/color.ts';
import { startGame } from '../support/games.ts';
import { cellsOf } from '../support/screens.ts';

function show({ game, player }, overlays = {}, columns = 80, rows = 24, options = {}) {
  const { glyph, fg, bg } = cellsOf(game, player, { minimap: 'off', ...overlays }, { columns, rows, ...options });
  const lines = Array.from({ length: rows }, (_, row) =>
    textOf([...glyph.subarray(row * columns, (row + 1) * columns)]).replaceAll('\0', ' '),
  );
  return { lines, text: lines.join('\n'), pixel: (x, y) => (y % 2 ? bg : fg)[(y >> 1) * columns + x] };
}

describe('the minimap', () => {
  // 78 × 42 cells fill the full map of an 80×24 screen at a pixel each, so cell (x, y) is pixel (x + 1, y + 2).
  const wide = (rows) => [...rows, ...Array(42 - rows.length).fill('#')].map((row) => row.padEnd(78, '#')).join('\n');
  const corridor = wide(['#', `#@${'.'.repeat(60)}`, '#', '#..$']);
  const brightness = (scene) => {
    const { pixel } = show(scene, { minimap: 'full' });
    return (x, y) => luma(pixel(x + 1, y + 2));
  };

  test('fades with distance, hides what was never seen, and dims what is remembered', () => {
    const scene = startGame(corridor);
    const first = brightness(scene);
    expect(first(3, 2)).toBeGreaterThan(first(12, 2));
    expect(first(12, 2)).toBeGreaterThan(0);
    expect([first(20, 1), first(1, 3)]).toEqual([0, 0]);
    scene.run(600, { walk: 100 });
    const later = brightness(scene);
    expect(later(3, 2)).toBeGreaterThan(0);
    expect(later(3, 2)).toBeLessThan(0.7 * first(12, 2));
  });

  test('shows the player’s facing, and tints the cells that the view’s rays cross', () => {
    const scene = startGame(wide(['#', '#', '#', '#', '#.....@.....']));
    expect(show(scene, { minimap: 'full' }).lines[3][7]).toBe('→');
    expect(brightness(scene)(9, 4)).toBeGreaterThan(brightness(scene)(3, 4));
    scene.run(1, { turn: 18000 });
    expect(show(scene, { minimap: 'full' }).lines[3][7]).toBe('←');
    expect(brightness(scene)(9, 4)).toBeLessThan(brightness(scene)(3, 4));
  });

  test('follows a block that is built after it was drawn, and tells apart cells 64 apart', () => {
    const scene = startGame(wide(['#', `#@${'.'.repeat(64)}#${'.'.repeat(8)}`]));
    const floor = brightness(scene)(3, 1);
    setBlock(scene.game, { x: 3, y: 1, z: 0 }, scene.game.world.get(0, 0, 0), scene.player);
    expect(brightness(scene)(3, 1)).toBeGreaterThan(1.5 * floor);
    // The floor at column 2 is remembered from here, and drawn just before the wall at column 66.
    placePlayer(scene.game, scene.player, { ...scene.player, x: 64.5, angle: 180 });
    const far = brightness(scene);
    expect(far(66, 1)).toBeGreaterThan(1.5 * far(65, 1));
  });

  test('shows only things in sight', () => {
    const { text } = show(startGame('#######\n#@..k.#\n#######\n#$....#'), { minimap: 'full' });
    const map = text.slice(81, 22 * 81);
    expect([map.includes('k'), map.includes('$')]).toEqual([true, false]);
  });

  test('scrolls to keep the player in the middle of the pane', () => {
    const scene = startGame(`${'.'.repeat(50)}@${'.'.repeat(100)}`);
    const column = () => show(scene, { minimap: 'pane' }).text.indexOf('→') % 81;
    expect(column()).toBe(70);
    scene.run(400, { walk: 100 });
    expect(column()).toBe(70);
  });

  test('shows the player’s own storey', () => {
    const scene = startGame('@...$\n+++ level 2\n...k.', 'sky = true');
    const signs = () => show(scene, { minimap: 'full' }).lines.slice(1, 22).join('').replace(/[^$k]/g, '');
    expect(signs()).toBe('$');
    placePlayer(scene.game, scene.player, { x: 0.5, y: 0.5, z: 2, angle: 0, pitch: 0 });
    expect(signs()).toBe('k');
  });
});

describe('the HUD', () => {
  test('a bare grid has no weapon or health bar, only the keys', () => {
    const calm = startGame('@....#');
    expect(show(calm).lines[23]).toMatch(/^[^♥]*WASD move.*M map {2}\? help {2}Esc quit $/);
    const { bg } = cellsOf(calm.game, calm.player, { minimap: 'off' }, { viewOnly: true });
    const { pixel } = show(calm);
    expect(Array.from({ length: 80 }, (_, x) => pixel(x, 43))).toEqual([...bg.subarray(21 * 80, 22 * 80)]);
  });

  test('health, all four keys and the score are in words and signs, and leave room for help', () => {
    const scene = startGame('@..........#m');
    scene.game.keys.push('red', 'blue', 'green', 'gold');
    scene.game.score = 12500;
    scene.player.health = 35;
    expect(show(scene).lines[23]).toMatch(/♥ 35 ■■■■······ +▲red ■blue ◆green ●gold +\$12500.*\? help/);
  });

  test('a wound says where it came from', () => {
    const scene = startGame('m@..');
    while (scene.player.health === 100) scene.run(1);
    expect(show(scene).text).toContain('behind');
  });

  test('the exit shows time, kills and secrets', () => {
    const scene = startGame('@.....>#m\n########S', '[legend]\nS = { secret = true }');
    scene.run(200, { walk: 100 });
    expect(show(scene).text).toMatch(/Time +0:01[\s\S]*Kills +0 of 1[\s\S]*Secrets +0 of 1[\s\S]*Space plays again/);
  });

  test('another player’s name shows over them, unless a wall is between', () => {
    const named = (grid) => {
      const scene = startGame(grid);
      addPlayer(scene.game, 'Bo', { x: 4.5, y: 0.5, z: 0, angle: 0, pitch: 0 });
      return [show(scene).text.includes('Bo'), show(scene, { minimap: 'full' }).text.includes('→Bo')];
    };
    expect([named('@......'), named('@.#....')]).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  test('users’ text never reaches a cell as a control code', () => {
    const nasty = 'a\x1b[2J\x9b\u202e漢😀\n';
    const scene = startGame('@......');
    addPlayer(scene.game, nasty, { x: 4.5, y: 0.5, z: 0, angle: 0, pitch: 0 });
    tell(scene.game, scene.player, nasty);
    tell(scene.game, scene.player, `${nasty}!`, nasty);
    const { lines } = show(scene, { minimap: 'pane', note: nasty, notices: [nasty] });
    expect(lines.join('')).toMatch(/^[ -~─-┘→漢😀]+$/u);
  });

  test.each([
    [32, 10],
    [33, 60],
    [80, 24],
    [300, 10],
  ])('every overlay leaves the status line alone at %i×%i', (columns, rows) => {
    const scene = startGame(
      '@f#m',
      `build = true\n[legend]\nf = { thing = "farmer", says = "${'Long words. '.repeat(40)}" }`,
    );
    const status = show(scene, {}, columns, rows).lines.at(-1);
    scene.run(1, { buttons: USE });
    for (const minimap of ['pane', 'full']) expect(show(scene, { minimap }, columns, rows).lines.at(-1)).toBe(status);
  });

  test('a window that is too small says so', () => {
    expect(show(startGame('@..'), {}, 20, 6).text).toMatch(/Too small/);
  });
});

test('a screen knows whether its scenery moves', () => {
  const moves = (grid) => {
    const { game, player, run } = startGame(grid);
    const screen = new Screen();
    run(10);
    screen.draw(new Picture(cellGeometry(80, 24)), game, player, { minimap: 'off' }, game.ticks);
    return screen.staleAt <= game.ticks + 60;
  };
  expect(['@..$#', '@.#t', '@..t#'].map(moves)).toEqual([false, false, true]);
});

test('a fishing line joins the rod to the bobber', () => {
  const legend = '[legend]\nr = { thing = "rod" }\n"~" = { floor = "#000040", fish = true }';
  const scene = startGame('@r~~~~~~', `floor = "#000040"\nceiling = "#000040"\n${legend}`);
  scene.run(10, { walk: 100 });
  scene.run(1, { buttons: ATTACK });
  scene.run(30);
  const { pixel } = show(scene);
  // The bobber is dead ahead and the rod begins after column 50: no column between them is only dark blue.
  const isCrossed = (x) => Array.from({ length: 30 }, (_, y) => luma(pixel(x, y + 14))).some((light) => light > 60);
  for (let x = 40; x <= 50; x++) expect(isCrossed(x), `column ${x}`).toBe(true);
});
