import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { GENERATED, here, RECORDINGS } from './cases.ts';

const stored = (path) => readFileSync(here(path), 'utf8');
const run = (...args) =>
  execFileSync(process.execPath, [here('../../bin/raycast-term.js'), ...args], { encoding: 'utf8', stdio: 'pipe' });

test.each(RECORDINGS)('the recording %s plays to the same end', (name) => {
  const result = JSON.parse(run('replay', here(`recordings/${name}.rec`), '--json'));
  expect(result).toMatchObject(JSON.parse(stored(`recordings/${name}.json`)));
});

test.each(Object.entries(GENERATED))('generate makes the same %s', (name, args) => {
  expect(run('generate', ...args)).toBe(stored(`generated/${name}.txt`));
});

test.each(['yard', 'world'])('check reads the saved %s the same', (name) => {
  const result = JSON.parse(run('check', here(`saves/${name}.txt`), '--json'));
  expect(result).toMatchObject(JSON.parse(stored(`saves/${name}.json`)));
});

test('render draws the same', () => {
  expect(run('render', 'tower', '--colors', '256')).toBe(
    gunzipSync(readFileSync(here('frames/tower-256.ansi.gz'))).toString(),
  );
  expect(run('render', 'maps/town.txt', '--size', '32x10', '--format', 'text')).toBe(stored('frames/smallest.txt'));
});

test.each(Object.entries(JSON.parse(stored('flags.json'))))('the command "%s" keeps its flags', (command, flags) => {
  const listed = run(...(command ? [command] : []), '--help').match(/--[a-z-]+/g);
  expect(listed).toEqual(expect.arrayContaining(flags));
});
