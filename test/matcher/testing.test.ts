import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { parseMap, renderFrame } from '../../src/api/index.ts';
import { compareFrame } from '../../src/api/testing.ts';
import { folderWith, withToml } from '../support/maps.ts';

const view = (wall, columns = 20) =>
  renderFrame(parseMap(withToml(`[legend]\nW = { wall = "${wall}" }`, 'WWW', 'W@W', 'WWW')), {
    columns,
    rows: 6,
    flat: true,
    viewOnly: true,
  });
const [red, blue] = [view('#c80000'), view('#0000c8')];
afterEach(() => vi.unstubAllEnvs());

test.each([1, 3, 6])('compareFrame takes a PNG of scale %i', (scale) => {
  const path = folderWith({ 'a.png': red.png(scale) });
  expect(compareFrame(blue, path('a.png'))).toEqual({
    pass: false,
    message: expect.stringMatching(/\d+ of 240 pixels differ/),
  });
  expect(existsSync(path('a.diff.png'))).toBe(true);
  expect(compareFrame(red, pathToFileURL(path('a.png'))).pass).toBe(true);
  expect(existsSync(path('a.diff.png'))).toBe(false);
  expect(compareFrame(blue, path('a.png'), { share: 1 }).pass).toBe(true);
  expect(compareFrame(view('#c80000', 21), path('a.png'), { share: 1 }).message).toContain('The frame is 21x6 cells');
});

test('it writes a missing file outside CI, and another only with update, and only if that is a PNG', () => {
  const path = folderWith({ 'map.txt': '#@#' });
  vi.stubEnv('CI', 'true');
  expect(compareFrame(red, path('new/a.png'))).toEqual({ pass: false, message: expect.stringContaining('is missing') });
  vi.stubEnv('CI', '');
  const passes = (frame, options?) => compareFrame(frame, path('new/a.png'), options).pass;
  expect([passes(red), passes(blue), passes(blue, { update: true }), passes(blue), passes(red)]).toEqual([
    true,
    false,
    true,
    true,
    false,
  ]);
  expect(compareFrame(red, path('map.txt'), { update: true }).message).toContain('not a readable PNG');
  expect(readFileSync(path('map.txt'), 'utf8')).toBe('#@#');
  expect(() => passes(red, { share: 5 })).toThrow('from 0 to 1');
});
