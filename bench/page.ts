import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { fixedPath } from '../test/support/fixed-maps.ts';
import { target } from './report.ts';

const SECONDS = 8;

/** The exported dungeon in headless Chromium with no GPU, turning on the spot in the great hall. */
export async function benchPage(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-term-page-'));
  const file = join(folder, 'game.html');
  execFileSync(process.execPath, ['bin/raycast-term.js', 'export', fixedPath('dungeon'), '--out', file]);
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, offline: true });
    await page.goto(pathToFileURL(file).href);
    await page.waitForFunction(() => 'raycastTerm' in globalThis);
    await page.keyboard.down('ArrowRight');
    const sample = async (seconds: number): Promise<number[]> => {
      await page.waitForTimeout(1000 * seconds);
      return page.evaluate('[raycastTerm.now().frames, performance.now() / 1000]');
    };
    const [[framesBefore, from], [frames, to]] = [await sample(3), await sample(SECONDS)];
    const size = await page.evaluate('[view.width, view.height].join("×")');
    console.log('\nThe exported page\n');
    target('the dungeon', statSync(file).size / 1000, 'at most', 500, ' kB');
    target(`frames a second at ${size}`, Math.round((frames - framesBefore) / (to - from)), 'at least', 60);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
