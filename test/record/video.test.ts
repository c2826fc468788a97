import { expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { playBack } from '../../src/app/content.ts';
import { readRecording } from '../../src/hosts/node/recorder.ts';
import { toCast } from '../../src/hosts/node/video/cast.ts';
import { toGif } from '../../src/hosts/node/video/gif.ts';
import type { Video } from '../../src/hosts/node/video/video.ts';
import { decodeGif } from '../support/gif.ts';
import { folderWith } from '../support/maps.ts';
import { Emulator } from '../support/terminal.ts';

const MAP = '#######\n#@....R\n#.....G\n#.....#\n##BB###\n';
const SIZE = { columns: 40, rows: 12 };

/** Half a second of turning right, then a second at rest. */
function video({ from = 0, ...options } = {}): Video {
  const level = JSON.stringify({ file: 'room.txt', text: MAP, id: '', seed: 0, peaceful: false });
  const path = folderWith({ 'a.rec': `raycast-term recording 1\nlevel ${level}\n30 0 0 233 0 0\n60 0 0 0 0 0\n` });
  const style = { colors: 'truecolor', blocks: 'both' } as const;
  return {
    playback: playBack(readRecording(path('a.rec'))).seek(from),
    to: 90,
    fps: 10,
    style,
    ...SIZE,
    ...options,
  };
}

const frameAt = (ticks: number, detail?) =>
  renderFrame(createGame(parseMap(MAP, { file: 'room.txt' })).step({ turn: 1 }, ticks), { ...SIZE, detail });

function meanError(rgb: Buffer, ticks: number, detail?) {
  const expected = frameAt(ticks, detail)
    .pixels(4)
    .rgba.filter((_, i) => i % 4 < 3);
  return expected.reduce((sum, value, i) => sum + Math.abs(value - rgb[i]), 0) / expected.length;
}

test('a GIF shows each frame of the game, and holds one that does not change', () => {
  const { width, height, frames } = decodeGif(Buffer.concat([...toGif(video(), 4)]));
  expect([width, height]).toEqual([160, 96]);
  expect(frames.map(({ delay }) => delay)).toEqual([10, 10, 10, 10, 10, 200]);
  for (const [i, { rgb }] of frames.entries()) expect(meanError(rgb, 6 * i)).toBeLessThan(2);
  expect(meanError(frames[0].rgb, 6)).toBeGreaterThan(4);
});

test('a GIF of a part keeps time at a rate that does not divide 100', () => {
  const { frames } = decodeGif(Buffer.concat([...toGif(video({ from: 12, to: 24, fps: 15 }), 4)]));
  expect(frames.map(({ delay }) => delay)).toEqual([7, 6, 7, 100]);
  expect(meanError(frames[0].rgb, 12)).toBeLessThan(2);
  expect(meanError(frames[3].rgb, 24)).toBeLessThan(2);
});

test('a video in ascii is at half, whatever the detail', () => {
  const cast = (detail) => [...toCast(video({ to: 6, style: { colors: 'ascii', blocks: 'both' }, detail }))];
  expect(cast('sextant')).toEqual(cast('half'));
});

test('a GIF in sextants shows the frame in sextants', () => {
  const [{ rgb }] = decodeGif(Buffer.concat([...toGif(video({ to: 0, detail: 'sextant' }), 4)])).frames;
  expect(meanError(rgb, 0, 'sextant')).toBeLessThan(1.5);
  expect(meanError(rgb, 0)).toBeGreaterThan(3);
});

test('a GIF of one instant has one frame', () => {
  expect(decodeGif(Buffer.concat([...toGif(video({ to: 0 }), 1)])).frames).toHaveLength(1);
});

test('a cast leaves a terminal showing exactly the last frame, with its modes as they were', async () => {
  const [header, ...events] = [...toCast(video())].map((line) => JSON.parse(line));
  expect(header).toMatchObject({ version: 2, width: 40, height: 12 });
  const times = events.map(([time]) => time);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times).toEqual(expect.arrayContaining([0, 0.1, 0.5, 2.5]));

  const emulator = new Emulator(() => {}, SIZE);
  const before = emulator.state;
  for (const [, type, data] of events) if (type === 'o') emulator.write(data);
  await emulator.settle();
  expect(emulator.state).toEqual(before);
  const lines = emulator.text.split('\n');
  for (const [row, cells] of frameAt(30).cells().entries()) {
    for (const [column, { char, fg, bg }] of cells.entries()) {
      if (char === '▀') expect(emulator.pixels(column, row)).toEqual([fg, bg]);
      else expect(lines[row][column] ?? ' ').toBe(char);
    }
  }
});
