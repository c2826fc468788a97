// The local storage of a site with two exported pages, whose author has since exported them again.

import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { need } from '../support/programs.ts';
import { copyOf, run, storedJson } from './support.ts';

test("a page's runs and settings open", async () => {
  const path = copyOf('0.2.0/maps');
  const browser = await chromium.launch({
    executablePath: need('chromium'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 500, height: 300 }, offline: true });
  await page.addInitScript((stored) => {
    if (localStorage.length === 0) for (const [key, text] of Object.entries(stored)) localStorage.setItem(key, text);
  }, storedJson('0.2.0/page/local-storage.json'));
  const player = () => page.evaluate(() => raycastTerm.now().player);
  const open = async (map) => {
    run('export', path(map), '--out', path(`${map}.html`));
    await page.goto(pathToFileURL(path(`${map}.html`)).href);
    await page.waitForFunction(() => globalThis.raycastTerm);
  };

  await open('keep.toml');
  expect(await player()).toMatchObject({ x: 8.75, y: 1.5, health: 70 });

  await open('plot.txt');
  expect((await player()).x).toBeCloseTo(2.4);
  // Z walks, by the stored setting. The player stops at the block built at x = 5, a cell short of the map's wall.
  const walk = async () => {
    await page.keyboard.down('z');
    return (await player()).x;
  };
  await expect.poll(walk, { timeout: 30_000 }).toBeGreaterThan(4.7);
  const { ticks } = await page.evaluate(() => raycastTerm.now());
  await page.waitForFunction((then) => raycastTerm.now().ticks > then + 30, ticks);
  expect((await player()).x).toBe(4.75);
});
