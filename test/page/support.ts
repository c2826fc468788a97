import { execFileSync, spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { folderWith, png } from '../support/maps.ts';
import { need } from '../support/programs.ts';
import { BIN } from '../support/pty.ts';

export const run = (...args) => spawnSync(process.execPath, [BIN, 'export', ...args], { encoding: 'utf8' });
export const NAME = '</script><img src=x onerror="window.ran=1">';

export const level = (settings, wall) =>
  `+++\nangle = 0\n${settings}\n[legend]\nW = { wall = "${wall}" }\n+++\n############\n#@$......>.W\n############`;
export const project = (wall = 'art/red.png') =>
  folderWith({
    'game/one.txt': level(`name = '${NAME}'\nnext = "two"`, wall),
    'game/two.txt': level('name = "Two"\nnext = "town"', 'brick'),
    'game/art/red.png': png(2, 2, () => 0xff0000),
    'game/unused.txt': 'private',
    'outside.png': png(2, 2, () => 0x00ff00),
  });

export let browser: Browser;
afterAll(() => browser?.close());

/** Exports a map, and opens the page in Chromium, offline. */
export async function open(map, device = {}, flags = []) {
  browser ??= await chromium.launch({
    executablePath: need('chromium'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  const file = folderWith({})('game.html');
  execFileSync(process.execPath, [BIN, 'export', map, '--out', file, ...flags]);
  const context = await browser.newContext({ viewport: { width: 500, height: 300 }, offline: true, ...device });
  const page = await context.newPage();
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect([errors, new Set(requests)]).toEqual([[], new Set([pathToFileURL(file).href])]);
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction(() => globalThis.raycastTerm);
  const now = () => page.evaluate(() => raycastTerm.now());
  const soon = (read) => expect.poll(async () => read(await now()), { timeout: 30_000 });
  /** Whether the game stands still for a few frames. */
  const isPaused = async () => {
    const { ticks } = await now();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    });
    return (await now()).ticks === ticks;
  };
  const hide = () =>
    page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
  return { page, now, soon, isPaused, hide, file };
}

export const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const LONG = `#@$${'.'.repeat(200)}#`;
