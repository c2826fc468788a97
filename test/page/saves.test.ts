import { randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, png } from '../support/maps.ts';
import { LONG, level, NAME, open, project, run } from './support.ts';

/** Run in a page, this collects the text that is drawn on its canvas, for `textOf`. */
function noteText() {
  globalThis.written = '';
  CanvasRenderingContext2D.prototype.fillText = (text) => {
    globalThis.written += text;
  };
}
const textOf = (page) => expect.poll(() => page.evaluate(() => globalThis.written), { timeout: 30_000 });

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

test('a map too large for local storage is saved whole, and a full storage is told plainly', async () => {
  const path = project();
  writeFileSync(
    path('game/art/red.png'),
    png(1024, 1024, () => randomInt(1 << 24)),
  );
  const { page, now, soon, hide, file } = await open(path('game/one.txt'));
  for (const x of [2.5, 3.5]) {
    await page.keyboard.down('w');
    await soon(({ player }) => player.x).toBeGreaterThan(x);
    await page.keyboard.up('w');
    await hide();
    await page.reload();
    await page.waitForFunction(() => globalThis.raycastTerm);
    expect((await now()).player.x).toBeGreaterThan(x);
  }

  // The run outlives its image and its map, in a page that is exported again without them.
  writeFileSync(path('game/one.txt'), level(`name = '${NAME}'`, 'brick'));
  run(path('game/one.txt'), '--out', file);
  await page.reload();
  await page.getByRole('button', { name: 'Continue' }).click();
  await soon(({ player }) => player.x).toBeGreaterThan(3.5);

  await page.addInitScript(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {}
    }
  });
  await page.addInitScript(noteText);
  await page.reload();
  const notice = /Your run is not being saved. The browser's\s+storage\s+is\s+full/;
  await page.getByRole('button', { name: 'Continue' }).click();
  await textOf(page).toMatch(notice);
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
const placeIn = async (page) => (await page.waitForFunction(() => globalThis.raycastTerm?.now().player.x)).jsonValue();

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

test('a page of the descent has the floors of the day on which it is opened', async () => {
  const { page } = await open('descent');
  await page.clock.setFixedTime('2001-02-03T12:00Z');
  await page.reload();
  await page.waitForFunction(() => globalThis.raycastTerm);
  await page.keyboard.press('p');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download this run' }).click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8')).game.level).toBe(
    'Floor 1 of descent 20010203',
  );
});
