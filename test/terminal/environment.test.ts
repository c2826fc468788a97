import { expect, test } from 'vitest';
import { cellStyleOf } from '../../src/hosts/terminal/probe/environment.ts';

test.each([
  [{ TERM: 'xterm-256color', COLORTERM: 'truecolor' }, 'truecolor'],
  [{ TERM: 'screen', TMUX: '/tmp/tmux', COLORTERM: '24bit' }, 'truecolor'],
  [{ TERM: 'screen.xterm-256color', COLORTERM: 'truecolor' }, '256'],
  [{ TERM: 'xterm-256color', STY: '1.pts-0', COLORTERM: 'truecolor' }, '256'],
  [{ TERM: 'st-256color' }, 'truecolor'],
  [{ TERM: 'xterm-kitty' }, 'truecolor'],
  [{ TERM: 'xterm-direct' }, 'truecolor'],
  [{ TERM: 'xterm-256color' }, '256'],
  [{ TERM: 'xterm-256color', COLORTERM: 'gnome-terminal' }, '256'],
  [{}, '256'],
  [{ TERM: 'linux' }, '16'],
  [{ TERM: 'xterm-16color' }, '16'],
  [{ TERM: 'vt100' }, 'ascii'],
  [{ COLORTERM: 'truecolor', NO_COLOR: '1' }, 'ascii'],
  [{ COLORTERM: 'truecolor', NO_COLOR: '' }, 'truecolor'],
])('%j starts with %s', (env, colors) => {
  expect(cellStyleOf(env).colors).toBe(colors);
});

test('a choice of colours beats the environment', () => {
  expect(cellStyleOf({ NO_COLOR: '1' }, '16').colors).toBe('16');
});

test.each([
  [{}, 'both'],
  [{ LANG: 'en_GB.UTF-8' }, 'both'],
  [{ LANG: 'C', LC_CTYPE: 'de_DE.utf8' }, 'both'],
  [{ LANG: 'en_GB.UTF-8', LC_ALL: 'C' }, 'none'],
  [{ LANG: 'ru_RU.KOI8-R' }, 'none'],
  [{ LANG: 'de_DE@euro' }, 'none'],
  [{ LANG: 'en_IN' }, 'both'],
  [{ LANG: 'sr_RS@latin' }, 'both'],
  [{ RAYCAST_TERM_BLOCKS: 'upper' }, 'upper'],
  [{ RAYCAST_TERM_BLOCKS: 'both', LANG: 'C' }, 'both'],
])('%j has blocks: %s', (env, blocks) => {
  expect(cellStyleOf(env).blocks).toBe(blocks);
});
