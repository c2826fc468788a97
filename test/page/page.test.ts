import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { exploreMap, playBack } from '../../src/app/content.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { folderWith } from '../support/maps.ts';
import { button, LONG, level, NAME, open, PHONE, project } from './support.ts';

test('the dungeon is under 500 kB, and its walkthrough has the same hashes as in Node', async () => {
  const { page, file } = await open('dungeon');
  const recording = readFileSync('test/walkthroughs/dungeon.rec', 'utf8');
  const hash = hashGame(playBack(parseRecording(recording)).seek(Infinity).game);
  expect(recording.match(/^hash /gm).length).toBeGreaterThan(100);
  expect(await page.evaluate((text) => raycastTerm.replay(text), recording)).toMatchObject({
    outcome: 'won',
    divergedAt: null,
    hash,
  });
  expect(readFileSync(file).length).toBeLessThan(500_000);
});

test('keys act until released, the view is drawn, a hidden tab pauses, and a save survives a reload', async () => {
  const { page, now, soon, hide } = await open(project()('game/one.txt'));
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      globalThis.loudest = Math.max(globalThis.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.call(this);
    };
  });
  await page.keyboard.down('w');
  await soon(({ player }) => player.x).toBeGreaterThan(2.5);
  await page.keyboard.up('w');
  const { player, ticks } = await now();
  await soon((later) => later.ticks).toBeGreaterThan(ticks + 10);
  expect((await now()).player.x).toBeCloseTo(player.x, 0);
  expect(await page.evaluate(() => globalThis.loudest)).toBeGreaterThan(0.02);
  expect(await page.evaluate(() => [document.title, window.ran, view.width, view.height])).toEqual([
    NAME,
    undefined,
    480,
    288,
  ]);

  await hide();
  const paused = await now();
  await page.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  expect((await now()).hash).toBe(paused.hash);
  await page.reload();
  await page.waitForFunction(() => globalThis.raycastTerm);
  expect((await now()).player.x).toBe(paused.player.x);
});

test('the map frees the mouse and pauses, and a hidden tab pauses under the end of a level', async () => {
  const { page, soon, isPaused, hide } = await open(folderWith({ 'a.txt': '#@>#' })('a.txt'));
  await page.mouse.click(250, 150);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.press('m');
  await page.waitForFunction(() => !document.pointerLockElement);
  await expect.poll(isPaused).toBe(true);
  await page.keyboard.press('m');
  expect(await isPaused()).toBe(false);
  await page.keyboard.down('w');
  await soon(({ player }) => player.x).toBeCloseTo(1.8);
  expect(await isPaused()).toBe(false);
  await hide();
  expect(await isPaused()).toBe(true);
});

test('Settings lists no key that does nothing in a page', async () => {
  const { page } = await open(folderWith({ 'a.txt': LONG })('a.txt'));
  await page.keyboard.press('p');
  for (const name of ['Settings', 'Keys…']) await page.getByRole('button', { name }).click();
  await page.getByRole('button', { name: 'Undo all changes' }).waitFor();
  expect(await page.getByRole('button', { name: /^(Quit|Chat|Who is here|Save what)/ }).count()).toBe(0);
});

test('a path may leave the map’s folder and come back into it', async () => {
  const path = project();
  writeFileSync(path('game/one.txt'), level('next = "../game/two.txt"', '../game/art/red.png').replace('......', ''));
  writeFileSync(path('game/two.txt'), '####\n#..#\n#@.#\n####');
  const { page, soon, file } = await open(path('game/one.txt'));
  expect(readFileSync(file, 'utf8')).not.toContain(basename(path('')));
  await page.keyboard.down('w');
  await soon(async ({ player }) => page.keyboard.press('Space').then(() => player.y)).toBeGreaterThan(2);
});

test('a page reads its map as the command did', async () => {
  const path = folderWith({ 'wide.txt': '##########\n##....@@##\n##########' });
  const { now } = await open(path('wide.txt'), {}, ['--cell-width', '2']);
  expect((await now()).player.x).toBe(3.5);
});

test('the open world of a seed is exported, and what is built by touch is kept', async () => {
  const { page, now, soon } = await open('explore', PHONE, ['--seed', '7']);
  const { start } = exploreMap(7);
  expect((await now()).player).toMatchObject({ x: start.x, y: start.y });
  const cdp = await page.context().newCDPSession(page);
  for (const [type, ...ys] of [['touchStart', 100], ['touchMove', 155], ['touchEnd']])
    await cdp.send('Input.dispatchTouchEvent', { type, touchPoints: ys.map((y) => ({ x: 200, y })) });
  await button(page, 'Next').tap();
  await soon(({ player }) => player.block).toBe(1);
  // Only building counts as progress here, so a run that is found again has a block in it.
  await button(page, 'Place').tap();
  const { ticks } = await now();
  await soon((later) => later.ticks).toBeGreaterThan(ticks + 5);
  await page.reload();
  await page.waitForFunction(() => globalThis.raycastTerm);
  expect((await now()).player.block).toBe(1);
});
