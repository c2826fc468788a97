import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import definition from '../../examples/station/game.ts';
import { createGame, loadMap, math } from '../../src/api/index.ts';
import { simulationOf } from '../../src/engine/sim/game.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { folderWith } from '../support/maps.ts';
import { need } from '../support/programs.ts';
import { BIN } from '../support/pty.ts';

const GAME = 'examples/station/game.ts';
const load = (level) => loadMap(`examples/station/${definition.map}`, { rules: definition.rules, level });
const run = (...args) => spawnSync(process.execPath, [BIN, ...args, '--game', GAME], { encoding: 'utf8' });
const middle = ([x, y]) => ({ x: x + 0.5, y: y + 0.5 });
const angleTo = ({ player }, { x, y }) => math.turnTo(player.angle, math.bearing(x - player.x, y - player.y));
const turnBy = (degrees) => Math.max(-1, Math.min(1, degrees / 2.33));

/** One tick toward a place. The player shoots any crawler in sight, and otherwise watches a suit that has come near. */
function advance(game, goal) {
  const { player } = game;
  const nearest = (kind, reach) =>
    game
      .thingsNear(player, reach)
      .filter((thing) => thing.name === kind && thing.health > 0 && game.sees(player, thing))
      .sort((a, b) => math.distance(player, a) - math.distance(player, b))[0];
  const crawler = nearest('crawler', 5);
  const suit = nearest('empty suit', 3);
  const aim = angleTo(game, crawler ?? suit ?? goal);
  let course = angleTo(game, goal);
  // Step round a suit that is in the way.
  const offCourse = suit && math.distance(player, suit) < 0.9 ? math.turnTo(angleTo(game, suit), course) : 180;
  if (Math.abs(offCourse) < 70) course = angleTo(game, suit) + (offCourse < 0 ? -80 : 80);
  const speed = crawler || math.distance(player, goal) < 0.1 ? 0 : 1;
  const attack = crawler !== undefined && Math.abs(aim) < 5;
  game.step({ turn: turnBy(aim), walk: speed * math.cos(course), strafe: speed * math.sin(course), attack });
}

function walk(game, ...cells) {
  for (const goal of cells.map(middle)) {
    for (let i = 0; i < 900 && math.distance(game.player, goal) > 0.2; i++) advance(game, goal);
    expect(game.player).toMatchObject({ x: expect.closeTo(goal.x, 0), y: expect.closeTo(goal.y, 0) });
  }
}

function use(game, cell) {
  for (let i = 0; i < 90 && Math.abs(angleTo(game, middle(cell))) > 1; i++)
    game.step({ turn: turnBy(angleTo(game, middle(cell))) });
  game.step({ use: true }).step({}, 2);
}

/** Plays all three levels with a player's inputs, and tells how each ended. */
function walkthrough() {
  const endings = [];
  const finish = (game) => {
    endings.push({ outcome: game.outcome, hash: hashGame(simulationOf(game)), recording: game.recording() });
    return game.next();
  };

  const cryo = createGame(load(), { recorded: true });
  walk(cryo, [4, 5]);
  use(cryo, [3, 4]);
  cryo.step({ answer: 1 }).step({ answer: 2 });
  const code = Number(/\d{4}/.exec(cryo.hud.goal));
  walk(cryo, [6, 2]);
  use(cryo, [7, 2]);
  cryo.step({ answer: code }).step({ actions: ['light'] });
  walk(cryo, [6, 3], [11, 3], [11, 8], [9, 10], [10, 10], [12, 8], [11, 5], [11, 2], [16, 2], [16, 4]);
  use(cryo, [16, 5]);
  walk(cryo, [16, 9], [20, 9]);
  use(cryo, [21, 9]);

  const garden = finish(cryo);
  walk(garden, [8, 10], [17, 10], [17, 2], [17, 6], [11, 6], [11, 2], [9, 2]);
  use(garden, [8, 2]);
  walk(garden, [6, 2], [6, 1]);
  use(garden, [6, 0]);

  const dock = finish(garden);
  walk(dock, [9, 14], [11, 14], [10, 13], [10, 9], [4, 9], [3, 7]);
  use(dock, [2, 7]);
  walk(dock, [3, 11], [6, 12], [15, 12], [17, 11], [17, 7]);
  use(dock, [18, 7]);
  walk(dock, [16, 6], [10, 6]);
  for (let i = 0; i < 1500 && !dock.door(10, 5).open; i++) advance(dock, middle([10, 6]));
  walk(dock, [10, 1]);
  use(dock, [10, 0]);
  finish(dock);
  return endings;
}

test('every level passes check with no warning', () => {
  expect(run('check')).toMatchObject({ status: 0, stderr: '' });
});

test('a suit stands still until it is woken, and then moves only while the player looks away', () => {
  const game = createGame(load(), { at: { x: 10.5, y: 3.5, angle: 180 } });
  const suit = () => game.things.find(({ kind }) => kind === 'suit');
  const afterASecondFacing = (angle) => {
    game.move(game.player.id, { x: 10.5, y: 3.5, angle });
    game.step({}, 60);
    return suit().x;
  };
  expect(afterASecondFacing(180)).toBe(16.5);
  game.run([{ signal: 'wake' }]);
  for (const angle of [0, 45, 315]) expect(afterASecondFacing(angle)).toBe(16.5);
  expect(afterASecondFacing(180)).toBeCloseTo(16.5 - 2.2, 1);
  game.hurt(suit().id, 500, game.player.id);
  expect(suit().health).toBe(100);
  expect(game.step({}, 120).player.health).toBe(80);
  const { x } = suit();
  expect([afterASecondFacing(0), suit().action]).toEqual([x, 'attack']);
});

test('the flashlight goes out after 45 seconds', () => {
  const game = createGame(load()).step({ actions: ['light'] }, 44 * 60);
  expect(game.player.flashlight).toBe(true);
  expect(game.step({}, 120).player.flashlight).toBeFalsy();
});

test('the walkthrough wins, and each level ends with the same hash in Node and in the exported page', async () => {
  const levels = walkthrough();
  expect(levels.map(({ outcome }) => outcome)).toEqual(['won', 'won', 'won']);

  const file = folderWith({})('station.html');
  expect(run('export', '--out', file)).toMatchObject({ status: 0, stderr: '' });
  const browser = await chromium.launch({ executablePath: need('chromium') });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  await page.goto(pathToFileURL(file).href);
  await page.getByRole('button', { name: 'New game' }).waitFor();
  for (const { hash, recording } of levels) {
    const played = await page.evaluate((text) => globalThis.raycastTerm.replay(text), recording);
    expect(played).toMatchObject({ hash, divergedAt: null });
  }
});
