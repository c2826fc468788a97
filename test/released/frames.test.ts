// Frames may be redrawn from release to release, but stored snapshot files must still be found, read and compared.

import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { parseMap, renderFrame } from 'raycast-term';
import { compareFrame } from 'raycast-term/testing';
import { fixedText } from '../support/fixed-maps.ts';
import 'raycast-term/vitest';
import { expect, test } from 'vitest';
import { copyOf, here, storedText } from './support.ts';

const FOLDER = '__snapshots__/frames.test.ts.frames';
const [FIGHT, TOWN, TOWER] = ['1-7b6ea2', 'in-ascii-1-c8532f', '2-7b6ea2'].map(
  (ending) => `a-stored-frame-snapshot-is-found-and-matches-${ending}`,
);

/** Stands in for the 80×24 frame that version 0.1.0 drew. Its pixels are decoded by another library. */
function frameAsDrawn(name) {
  const { width, height, data } = PNG.sync.read(readFileSync(here(`${FOLDER}/${name}.png`)));
  const lines = storedText(`${FOLDER}/${name}.txt`).split('\n');
  const cells = () => lines.map((line) => [...line].map((char) => ({ char })));
  return { columns: 80, rows: 24, pixels: () => ({ width, height, rgba: data }), cells };
}

// The stored files are named for this test.
test('a stored frame snapshot is found, and matches', () => {
  const { snapshotState } = expect.getState();
  const updating = snapshotState._updateSnapshot;
  // As in CI, whatever the flags: a snapshot that is not found must fail, and not be written anew.
  snapshotState._updateSnapshot = 'none';
  try {
    expect(frameAsDrawn(FIGHT)).toMatchFrameSnapshot();
    expect(frameAsDrawn(TOWN)).toMatchFrameSnapshot('in ascii', { tolerance: 2, pixels: 3 });
    expect(frameAsDrawn(TOWER)).toMatchFrameSnapshot({ tolerance: 1 });
  } finally {
    snapshotState._updateSnapshot = updating;
  }
});

test('one pixel that differs from a stored picture is found', () => {
  const frame = frameAsDrawn(FIGHT);
  frame.pixels().rgba[0] ^= 0x80;
  expect(compareFrame(frame, copyOf(FOLDER)(`${FIGHT}.png`))).toEqual({
    pass: false,
    message: expect.stringContaining('1 of 3840 pixels differs'),
  });
});

test("today's frames are compared with a stored picture", () => {
  const stored = copyOf(FOLDER)(`${TOWER}.png`);
  // The allowance is for the minimap and the status line.
  const matches = (map) =>
    compareFrame(renderFrame(parseMap(fixedText(map)), { colors: '256' }), stored, { share: 0.4 }).pass;
  expect([matches('tower'), matches('town')]).toEqual([true, false]);
});
