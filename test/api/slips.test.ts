import { expect, onTestFinished, test, vi } from 'vitest';
import { createGame, loadMap, parseMap, renderFrame } from '../../src/api/index.ts';

const map = parseMap('#####\n#@..#\n#####');

test.each([
  [() => createGame(map).step({ forward: 1 }), /step ignores "forward"; it takes { walk, /],
  [() => createGame(map).step(60), /step ignores a number/],
  [() => renderFrame(map, { width: 40 }), /renderFrame ignores "width"; it takes { columns, /],
  [() => createGame(map, { sead: 1 }), /createGame ignores "sead"/],
  [() => loadMap('town', { wall: '#' }), /loadMap ignores "wall"/],
  [() => parseMap('#@#', '#'), /parseMap ignores a string/],
])('a slip is warned of once, and the call goes on: %s', (call, warning) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  call();
  call();
  expect(warn.mock.calls).toEqual([[expect.stringMatching(warning)]]);
});
