import { execFileSync, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { exploreMap, playBack } from '../../src/app/content.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { folderWith, png } from '../support/maps.ts';
import { need } from '../support/programs.ts';
import { BIN } from '../support/pty.ts';

const run = (...args) => spawnSync(process.execPath, [BIN, 'export', ...args], { encoding: 'utf8' });
const NAME = '</script><img src=x onerror="window.ran=1">';

const level = (settings, wall) =>
  `+++\nangle = 0\n${settings}\n[legend]\nW = { wall = "${wall}" }\n+++\n############\n#@$......>.W\n############`;
const project = (wall = 'art/red.png') =>
  folderWith({
    'game/one.txt': level(`name = '${NAME}'\nnext = "two"`, wall),
    'game/two.txt': level('name = "Two"\nnext = "town"', 'brick'),
    'game/art/red.png': png(2, 2, () => 0xff0000),
    'game/unused.txt': 'private',
    'outside.png': png(2, 2, () => 0x00ff00),
  });

test('a page holds the files that play can lead to, and lists them', () => {
  const path = project();
  const { stdout } = run(path('game/one.txt'), '--out', path('game.html'));
  expect(
    stdout
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.trim())
      .sort(),
  ).toEqual(['art/red.png', 'one.txt', 'two.txt'].map((file) => path(`game/${file}`)));
  expect(readFileSync(path('game.html'), 'utf8')).not.toContain(path(''));
  expect(run(path('game/one.txt'), '--out', path('game/two.txt')).status).not.toBe(0);
});

test('a file outside the folder is refused, by way of a link too, unless --root holds it', () => {
  for (const wall of ['../outside.png', 'link.png']) {
    const path = project(wall);
    symlinkSync(path('outside.png'), path('game/link.png'));
    const { status, stderr } = run(path('game/one.txt'), '--out', path('game.html'));
    expect([status, stderr, existsSync(path('game.html'))]).toEqual([1, expect.stringContaining('--root'), false]);
    expect(run(path('game/one.txt'), '--out', path('game.html'), '--root', path('')).status).toBe(0);
  }
});

test('a page written to standard output has nothing after it', () => {
  const command = '"$0" "$1" export dungeon --out /dev/stdout | tail -n 1';
  const { stdout, stderr } = spawnSync('sh', ['-c', command, process.execPath, BIN], { encoding: 'utf8' });
  expect([stdout.trim().slice(-7), stderr]).toEqual(['</html>', expect.stringContaining('Wrote')]);
});

test('a file named by an absolute path is refused for that reason', () => {
  const path = project();
  writeFileSync(path('game/one.txt'), level('', path('game/art/red.png')));
  const { status, stderr } = run(path('game/one.txt'), '--out', path('game.html'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('which a page cannot follow')]);
});

test('the map or --root may be named by way of a link', () => {
  const path = project();
  symlinkSync(path('game'), path('link'));
  const pageOf = (folder, root) => {
    expect(run(path(`${folder}/one.txt`), '--root', path(root), '--out', path('game.html')).stderr).toBe('');
    return readFileSync(path('game.html'), 'utf8');
  };
  expect(new Set([pageOf('game', 'game'), pageOf('game', 'link'), pageOf('link', 'game')]).size).toBe(1);
});

describe('in Chromium', () => {
  let browser: Browser;
  beforeEach(async () => {
    browser ??= await chromium.launch({
      executablePath: need('chromium'),
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
    });
  });
  afterAll(() => browser?.close());

  async function open(map, device = {}, flags = []) {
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

  test('a key that is down goes on acting when a click captures the mouse', async () => {
    const { page, now, soon } = await open(project()('game/one.txt'));
    await page.keyboard.down('ArrowRight');
    await page.mouse.click(250, 150);
    await page.waitForFunction(() => document.pointerLockElement);
    const { ticks } = await now();
    await soon((later) => later.ticks).toBeGreaterThan(ticks + 5);
    const { angle } = (await now()).player;
    await soon(({ player }) => player.angle).not.toBe(angle);
  });

  test('a page that is exported again carries on only if it is the same game', async () => {
    const path = folderWith({
      'c.toml': 'levels = ["a.txt", "b.txt"]',
      'a.txt': '#@$...>#',
      'b.txt': '#########\n#.....@>#\n#########',
    });
    const { page, now, soon, file } = await open(path('c.toml'));
    await page.getByRole('button', { name: 'Normal' }).click();
    await page.keyboard.down('w');
    await soon(({ player }) => player.x).toBeGreaterThan(2.5);
    await page.keyboard.up('w');
    const exportAgain = async (...flags) => {
      run(path('c.toml'), '--out', file, ...flags);
      await page.reload();
      await page.waitForFunction(() => globalThis.raycastTerm);
      return (await now()).player.x;
    };
    const left = await exportAgain();
    expect(left).toBeGreaterThan(1.6);
    expect(await exportAgain('--level', '2')).toBe(6.5);
    writeFileSync(path('a.txt'), '#.........@>#');
    expect(await exportAgain()).toBe(10.5);
    writeFileSync(path('a.txt'), '#@$...>#');
    expect(await exportAgain()).toBe(left);

    // The run that was carried on still finds its next level.
    await page.keyboard.down('w');
    await soon(async ({ player }) => page.keyboard.press('Space').then(() => player.y)).toBe(1.5);
  });

  test('a map too large for the storage is saved all the same, and a full storage is told plainly', async () => {
    const path = project();
    writeFileSync(
      path('game/art/red.png'),
      png(1024, 1024, () => randomInt(1 << 24)),
    );
    const { page, now, soon, hide } = await open(path('game/one.txt'));
    for (const x of [2.5, 3.5]) {
      await page.keyboard.down('w');
      await soon(({ player }) => player.x).toBeGreaterThan(x);
      await page.keyboard.up('w');
      await hide();
      await page.reload();
      await page.waitForFunction(() => globalThis.raycastTerm);
      expect((await now()).player.x).toBeGreaterThan(x);
    }

    await page.addInitScript(() => {
      for (let size = 1 << 22; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {}
      }
      globalThis.written = '';
      CanvasRenderingContext2D.prototype.fillText = (text) => {
        globalThis.written += text;
      };
    });
    await page.reload();
    const written = () => expect.poll(() => page.evaluate(() => globalThis.written), { timeout: 30_000 });
    const notice = /Your run is not being saved. The browser's\s+storage\s+is\s+full/;
    await written().toMatch(notice);
    await page.keyboard.down('w');
    await soon(({ player }) => player.x).toBeGreaterThan(5);
    await page.keyboard.up('w');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Quit' }).click();
    await page.getByRole('button', { name: 'Quit anyway' }).waitFor();
  });

  /** Walks past the treasure to a place, and has the page save. */
  async function walkTo(page, x) {
    await page.keyboard.down('w');
    await page.waitForFunction((far) => raycastTerm.now().player.x > far, x);
    await page.keyboard.up('w');
    await page.keyboard.press('p');
    return page.evaluate(() => raycastTerm.now().player.x);
  }
  const LONG = `#@$${'.'.repeat(200)}#`;
  const placeIn = async (page) =>
    (await page.waitForFunction(() => globalThis.raycastTerm?.now().player.x)).jsonValue();

  test('a reload waits for a key, closing a stale tab hides nothing, and another game shares no run', async () => {
    const { page, isPaused, hide, file } = await open(folderWith({ 'a.txt': LONG })('a.txt'));
    await walkTo(page, 3);
    await page.reload();
    expect([(await placeIn(page)) > 3, await isPaused()]).toEqual([true, true]);
    const newer = await page.context().newPage();
    await newer.goto(pathToFileURL(file).href);
    const x = await walkTo(newer, (await placeIn(newer)) + 2);
    await newer.reload();
    await hide();
    await page.reload();
    expect(await placeIn(page)).toBe(x);

    run(folderWith({ 'a.txt': '#..@..#' })('a.txt'), '--out', `${file}.other.html`);
    await newer.goto(pathToFileURL(`${file}.other.html`).href);
    await newer.waitForFunction(() => globalThis.raycastTerm);
    expect(await walkTo(newer, 4)).toBeLessThan(6);
  });

  test('Settings lists no key that does nothing in a page', async () => {
    const { page } = await open(folderWith({ 'a.txt': LONG })('a.txt'));
    await page.keyboard.press('p');
    for (const name of ['Settings', 'Keys…']) await page.getByRole('button', { name }).click();
    await page.getByRole('button', { name: 'Undo all changes' }).waitFor();
    expect(await page.getByRole('button', { name: /^(Quit|Chat|Who is here|Save what)/ }).count()).toBe(0);
  });

  test('a run is downloaded as a file, and loaded into a page with no storage of it', async () => {
    const path = folderWith({ 'a.txt': LONG });
    const { page } = await open(path('a.txt'));
    const x = await walkTo(page, 3);
    const choose = async (on, name, event) => {
      const happened = on.waitForEvent(event);
      await on.getByRole('button', { name }).click();
      return happened;
    };
    await (await choose(page, 'Download this run', 'download')).saveAs(path('run.json'));
    const other = await open(path('a.txt'));
    await other.page.keyboard.press('p');
    await (await choose(other.page, 'Load a save', 'filechooser')).setFiles(path('run.json'));
    await other.soon(({ player }) => player.x).toBe(x);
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

  test('a click captures the mouse, which turns the view', async () => {
    const { page, soon } = await open(project()('game/one.txt'));
    await page.mouse.click(250, 150);
    await page.waitForFunction(() => document.pointerLockElement);
    await page.evaluate(() => view.dispatchEvent(new PointerEvent('pointermove', { movementX: 400, button: -1 })));
    // A quarter of the mouse's travel, which is 240°.
    await soon(({ player }) => player.angle).toBeCloseTo(60, 0);
  });

  test('A and D turn, and step sideways only while the mouse is captured', async () => {
    const hall = [
      '#'.repeat(9),
      ...Array(3).fill('#.......#'),
      '#...@...#',
      ...Array(3).fill('#.......#'),
      '#'.repeat(9),
    ];
    const { page, now, soon, isPaused } = await open(folderWith({ 'a.txt': hall.join('\n') })('a.txt'));
    const turns = async (key) => {
      const { player, ticks } = await now();
      await page.keyboard.down(key);
      await soon((later) => later.ticks).toBeGreaterThan(ticks + 10);
      await page.keyboard.up(key);
      const after = (await now()).player;
      return [after.angle !== player.angle, after.x !== player.x || after.y !== player.y];
    };
    expect(await turns('a')).toEqual([true, false]);
    await page.mouse.click(250, 150);
    await page.waitForFunction(() => document.pointerLockElement);
    await isPaused();
    expect(await turns('d')).toEqual([false, true]);
    await page.evaluate(() => document.exitPointerLock());
    await expect.poll(isPaused).toBe(true);
    await page.keyboard.press('p');
    expect((await turns('d'))[0]).toBe(true);
  });

  test('on a phone a pinch zooms the map, as the wheel does, and a tap closes it', async () => {
    const room = folderWith({ 'a.txt': '#####\n#.@.#\n#####' })('a.txt');
    const { page, isPaused } = await open(room, { hasTouch: true, isMobile: true });
    const cdp = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 130, id })) });
    /** The pixels of the picture that are as pale as a wall. */
    const walls = () =>
      page.evaluate(() => {
        const { data } = view.getContext('2d').getImageData(0, 0, view.width, view.height);
        return data.filter((value, i) => i % 4 === 2 && value > 170).length;
      });
    await page.getByText('Map', { exact: true }).tap();
    await expect.poll(isPaused).toBe(true);
    const fitted = await walls();
    await touch('touchStart', 190, 310);
    await touch('touchMove', 225, 275);
    await touch('touchEnd');
    await expect.poll(walls).toBeLessThan(fitted / 2);
    await page.mouse.move(250, 130);
    await page.mouse.wheel(0, -200);
    await expect.poll(walls).toBeGreaterThan(0.9 * fitted);
    await page.touchscreen.tap(250, 130);
    await expect.poll(isPaused).toBe(false);
  });

  test('on a phone the stick walks and a drag turns', async () => {
    const { page, soon } = await open(project()('game/one.txt'), { hasTouch: true, isMobile: true });
    const cdp = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await page.locator('#stick').waitFor();
    const { x, y, width } = await page.locator('#stick').boundingBox();
    await touch('touchStart', [x + width / 2, y + 8]);
    await soon(({ player }) => player.x).toBeGreaterThan(2);
    await touch('touchEnd');
    await touch('touchStart', [150, 60]);
    await touch('touchMove', [300, 60]);
    await touch('touchEnd');
    await soon(({ player }) => player.angle).toBeCloseTo(60, 0);
  });

  const PHONE = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } };
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  /** A lever that asks a question and then a code. The right answers lead on to a level that starts at x = 3.5. */
  const riddle = () =>
    folderWith({
      'a.txt': `+++\nangle = 0\nnext = "b"\n[legend]\nK = { wall = "lever", on-use = [{ ask = "Was it {key:use}?", choices = [{ text = "No", do = [{ end = "lost" }] }, "Yes"] }, { keypad = "15" }, { end = "won" }] }\n+++\n#####\n#.@K#\n#####`,
      'b.txt': '#..@..#',
    })('a.txt');

  test('on a phone the controls lie beside the picture, menus scroll, and questions are answered by touch', async () => {
    const { page, soon } = await open(riddle(), PHONE);
    await button(page, 'Use').waitFor();
    for (const [width, height] of [
      [390, 844],
      [844, 390],
    ]) {
      await page.setViewportSize({ width, height });
      const picture = await page.locator('#view').boundingBox();
      for (const control of await page.locator('#stick, #surface button').all()) {
        const box = await control.boundingBox();
        const gaps = [
          box.x - picture.x - picture.width,
          picture.x - box.x - box.width,
          box.y - picture.y - picture.height,
        ];
        expect([Math.max(...gaps) >= 0, box.height >= 44, box.y + box.height <= height]).toEqual([true, true, true]);
      }
    }
    await button(page, 'Menu').tap();
    const row = await page.getByRole('button', { name: 'Records' }).boundingBox();
    expect(row.height).toBeGreaterThanOrEqual(44);
    const cdp = await page.context().newCDPSession(page);
    const touch = (type, ...ys) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints: ys.map((y) => ({ x: 400, y })) });
    await touch('touchStart', row.y + 20);
    for (const moved of [20, 40, 60]) await touch('touchMove', row.y + 20 - moved);
    await page.waitForFunction(() => scroller.scrollTop > 0);
    await touch('touchCancel');
    expect(await page.getByRole('heading').textContent()).toBe('Paused');
    await page.keyboard.press('Escape');
    await page.touchscreen.tap(400, 200);

    await button(page, 'Use').tap();
    await page.getByText('Was it Use?').waitFor();
    for (const name of ['2. Yes', '1', '5']) await button(page, name).tap();
    await soon(({ player }) => page.touchscreen.tap(400, 200).then(() => player.x)).toBe(3.5);
  });

  test('a gamepad answers a question and a keypad, walks and turns', async () => {
    const { page, soon } = await open(riddle());
    await page.evaluate(() => {
      globalThis.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({})) };
      navigator.getGamepads = () => [null, pad];
    });
    const [A, DOWN, RIGHT] = [0, 13, 15];
    const press = (...indexes) =>
      page.evaluate(async (indexes) => {
        // Gamepads are read once in each frame in which the game ticks.
        const polled = () =>
          new Promise((done) => Object.assign(navigator, { getGamepads: () => [done() ?? null, pad] }));
        for (const index of indexes) {
          for (const pressed of [true, false]) {
            pad.buttons[index].pressed = pressed;
            await polled();
          }
        }
      }, indexes);
    await press(A);
    await page.getByText('Was it A?').waitFor();
    await press(DOWN, A);
    await button(page, '5').waitFor();
    await press(DOWN, A, DOWN, RIGHT, A);
    await soon(({ player }) => press(A).then(() => player.x)).toBe(3.5);
    await page.evaluate(() => Object.assign(pad, { axes: [0, -1, 0.5, 0] }));
    await soon(({ player }) => player.x !== 3.5 && player.angle % 90 !== 0).toBe(true);
  });

  test('Esc pauses and never quits, also where the Esc that frees the mouse reaches the page', async () => {
    const { page, isPaused } = await open(project()('game/one.txt'));
    await page.mouse.click(250, 150);
    await page.waitForFunction(() => document.pointerLockElement);
    await page.evaluate(() => {
      const pressEscape = () => dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
      document.addEventListener('pointerlockchange', pressEscape, { once: true });
      document.exitPointerLock();
    });
    await page.getByRole('heading', { name: 'Paused' }).waitFor();
    expect(await isPaused()).toBe(true);
    await button(page, 'Quit').click();
    await page.getByRole('heading', { name: 'raycast-term' }).waitFor();
    await page.keyboard.press('ArrowDown');
    const selected = await page.locator('.selected').textContent();
    await page.keyboard.press('Escape');
    await isPaused();
    expect(await page.locator('.selected').textContent()).toBe(selected);
  });

  test('in an iframe that may not capture the mouse, a drag looks and the wheel stays in the game', async () => {
    const { file } = await open(project()('game/one.txt'));
    const page = await browser.newPage({ viewport: { width: 600, height: 400 }, offline: true });
    onTestFinished(() => page.close());
    await page.setContent(
      '<body style="margin: 0; height: 3000px"><iframe sandbox="allow-scripts" width=500 height=300>',
    );
    await page
      .locator('iframe')
      .evaluate((frame, srcdoc) => Object.assign(frame, { srcdoc }), readFileSync(file, 'utf8'));
    await page.frameLocator('iframe').locator('#view[width]').waitFor();
    await page.mouse.move(100, 150);
    await page.mouse.wheel(0, 500);
    await page.mouse.down();
    await page.mouse.move(350, 150);
    await page.mouse.up();
    // A quarter of a drag's travel, which is 240°.
    const angle = () => page.frames()[1].evaluate(() => raycastTerm.now().player.angle);
    await expect.poll(angle, { timeout: 30_000 }).toBeCloseTo(60, 0);
    expect(await page.evaluate(() => scrollY)).toBe(0);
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
});
