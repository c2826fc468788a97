import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/engine/cells/glyphs.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { showMessage } from '../../src/engine/sim/calls/messages.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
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

describe('the HUD', () => {
  test('a bare grid has no weapon or health bar, only the keys', () => {
    const calm = startGame('@....#');
    expect(show(calm).lines[23]).toMatch(/^[^♥]*WS walk {2}AD turn.*M map {2}P menu {2}\? help {2}Esc quit $/);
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
    showMessage(scene.game, scene.player, nasty);
    showMessage(scene.game, scene.player, `${nasty}!`, nasty);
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
