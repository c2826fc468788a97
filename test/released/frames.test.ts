import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import * as library from 'raycast-term';
import 'raycast-term/vitest';
import { expect, test } from 'vitest';
import { digest, FRAMES, frame, GAMES, here, trace } from './cases.ts';

const stored = (path) => readFileSync(here(path));
const digests = JSON.parse(stored('frames/digests.json'));

test.each(Object.keys(FRAMES))('the frame %s has the same pixels, text and ANSI', (name) => {
  const made = frame(library, name);
  expect(made.text()).toBe(stored(`frames/${name}.txt`).toString());
  expect(digest(made.pixels().rgba)).toBe(digest(PNG.sync.read(stored(`frames/${name}.png`)).data));
  expect(digest(made.ansi())).toBe(digest(gunzipSync(stored(`frames/${name}.ansi.gz`))));
  expect([digest(made.pixels(4).rgba), digest(JSON.stringify(made.cells()))]).toEqual(digests[name]);
});

test.each(Object.keys(GAMES))('the game %s goes the same way, twice a second', (name) => {
  expect(trace(library, name)).toEqual(stored(`traces/${name}.txt`).toString().trimEnd().split('\n'));
});

test('a stored frame snapshot is found, and matches', () => {
  const { snapshotState } = expect.getState();
  const updating = snapshotState._updateSnapshot;
  // As in CI, whatever the flags: a snapshot that is not found must fail, and not be written anew.
  snapshotState._updateSnapshot = 'none';
  try {
    expect(frame(library, 'fight')).toMatchFrameSnapshot();
    expect(frame(library, 'town-ascii')).toMatchFrameSnapshot('in ascii', { tolerance: 2, pixels: 3 });
    expect(frame(library, 'tower-256')).toMatchFrameSnapshot({ tolerance: 1 });
  } finally {
    snapshotState._updateSnapshot = updating;
  }
});
