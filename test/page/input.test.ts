import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/maps.ts';
import { browser, button, open, PHONE, project } from './support.ts';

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
  const first = await page.locator('.selected').textContent();
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => page.locator('.selected').textContent(), { timeout: 30_000 }).not.toBe(first);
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
