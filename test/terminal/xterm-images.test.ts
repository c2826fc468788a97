// Pixels in xterm.js with its image addon, which is what VS Code's terminal is. Only the betas have the kitty protocol.

import { PassThrough, Writable } from 'node:stream';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Loop } from '../../src/app/session/loop.ts';
import { Room } from '../../src/app/session/room.ts';
import { PIXELS } from '../../src/engine/cells/cells.ts';
import { Picture } from '../../src/engine/cells/picture.ts';
import { systemClock } from '../../src/hosts/clock.ts';
import { TerminalSession } from '../../src/hosts/terminal/terminal-session.ts';
import { need } from '../support/programs.ts';

const MAP = parseMap('########\n#......#\n#@...1.#\n#......#\n########');
const [COLUMNS, ROWS] = [60, 18];
const SCRIPTS = [
  'xterm-beta/lib/xterm.js',
  '@xterm/addon-image/lib/addon-image.js',
  'xterm-webgl-beta/lib/addon-webgl.js',
];
/** A colour that the game does not use, so that a hole in the image shows. */
const BACKGROUND = '#ff00ff';

async function play(webgl: boolean) {
  const args = ['--disable-quic', '--disable-background-networking', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath: need('chromium'), args });
  const page = await browser.newPage({ viewport: { width: 700, height: 400 } });
  const input = new PassThrough();
  await page.exposeFunction('reply', (text: string) => void input.write(text));
  await page.addStyleTag({ path: 'node_modules/xterm-beta/css/xterm.css' });
  for (const script of SCRIPTS) await page.addScriptTag({ path: `node_modules/${script}` });
  await page.evaluate(`
    var xterm = new Terminal({ cols: ${COLUMNS}, rows: ${ROWS}, allowProposedApi: true, theme: { background: '${BACKGROUND}' } });
    xterm.open(document.body);
    if (${webgl}) xterm.loadAddon(new WebglAddon.WebglAddon());
    xterm.loadAddon(new ImageAddon.ImageAddon());
    void xterm.onData(reply);`);
  const output = new Writable({
    write: (data, _encoding, done) => void page.evaluate((text) => xterm.write(text), String(data)).then(() => done()),
  });
  const loop = new Loop(systemClock);
  const session = new TerminalSession(loop, { input, output, columns: COLUMNS, rows: ROWS, detail: 'best' });
  onTestFinished(async () => {
    await session.end();
    await browser.close();
  });
  session.start(new PlayScene(session, new Room(loop, MAP), { canPause: true }));
  return { page, session, input };
}

/** Counts the cells of a screenshot that show the terminal's background, lack their text, or have the wrong colour behind it. */
function faultsIn({ width, height, data }: PNG, { text }: Picture) {
  const faults = { holes: 0, missingText: 0, wrongBackground: 0 };
  const [cellWidth, cellHeight] = [width / COLUMNS, height / ROWS];
  for (const [cell, glyph] of text.glyph.entries()) {
    const [left, top] = [(cell % COLUMNS) * cellWidth, Math.floor(cell / COLUMNS) * cellHeight];
    const colors = new Set<number>();
    for (let y = Math.ceil(top) + 2; y < top + cellHeight - 2; y++) {
      for (let x = Math.ceil(left) + 1; x < left + cellWidth - 1; x++)
        colors.add(data.readUIntBE(4 * (y * width + x), 3));
    }
    if (colors.has(0xff00ff)) faults.holes++;
    if (glyph === PIXELS || glyph > 0x7e || !/\w/.test(String.fromCharCode(glyph))) continue;
    if (colors.size < 3) faults.missingText++;
    if (!colors.has(text.bg[cell])) faults.wrongBackground++;
  }
  return faults;
}

test.each([true, false])(
  'with WebGL %s, the view and its text show, in a menu and after it',
  { timeout: 90_000 },
  async (webgl) => {
    const { page, session, input } = await play(webgl);
    const picture = new Picture({ columns: COLUMNS, rows: ROWS, cellWidth: 1, cellHeight: 2, aspect: 1 });
    for (const key of ['', 'p', '\x1b[B', '\x1b[A', '\r']) {
      input.write(key);
      await vi.waitFor(
        async () => {
          expect(session.terminal.probe.detail).toBe('pixels');
          const shot = await page.locator('.xterm-screen').screenshot();
          session.draw(picture, 0);
          expect(faultsIn(PNG.sync.read(shot), picture)).toEqual({ holes: 0, missingText: 0, wrongBackground: 0 });
        },
        { timeout: 20_000, interval: 200 },
      );
    }
    expect(await page.locator('.xterm-rows').count()).toBe(webgl ? 0 : 1);
  },
);
