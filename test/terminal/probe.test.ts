import { expect, test } from 'vitest';
import { lookOf, provesTruecolor } from '../../src/hosts/terminal/probe.ts';

test.each([
  [{ TERM: 'xterm-256color', COLORTERM: 'truecolor' }, 'truecolor'],
  [{ TERM: 'screen', COLORTERM: '24bit' }, 'truecolor'],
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
  expect(lookOf(env).colors).toBe(colors);
});

test('a choice of colours beats the environment', () => {
  expect(lookOf({ NO_COLOR: '1' }, '16').colors).toBe('16');
});

test.each([
  [{}, 'both'],
  [{ LANG: 'en_GB.UTF-8' }, 'both'],
  [{ LANG: 'C', LC_CTYPE: 'de_DE.utf8' }, 'both'],
  [{ LANG: 'en_GB.UTF-8', LC_ALL: 'C' }, 'none'],
  [{ LANG: 'ru_RU.KOI8-R' }, 'none'],
  [{ RAYCAST_TERM_BLOCKS: 'upper' }, 'upper'],
  [{ RAYCAST_TERM_BLOCKS: 'both', LANG: 'C' }, 'both'],
])('%j has blocks: %s', (env, blocks) => {
  expect(lookOf(env).blocks).toBe(blocks);
});

test.each([
  ['0;48:2::1:2:3', true],
  ['0;48:2:1:1:2:3', true],
  ['48:2:1:2:3', true],
  ['0;48;2;1;2;3', true],
  ['0;48:5:16', false],
  ['0;1;2;3', false],
  ['0', false],
])('the style %s proves truecolor: %s', (parameters, proves) => {
  expect(provesTruecolor({ type: 'style', parameters })).toBe(proves);
});

test('so does the name of a terminal known to take it', () => {
  expect(provesTruecolor({ type: 'version', name: 'tmux 3.3a' })).toBe(true);
  expect(provesTruecolor({ type: 'version', name: 'XTerm(379)' })).toBe(false);
});
