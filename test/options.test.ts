import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, onTestFinished, test } from 'vitest';
import { optionDeclarations, optionReference } from '../scripts/options.ts';
import { createGame, generateMap, parseMap, play, renderFrame, serve } from '../src/api/index.ts';
import { parseOption, rowsOf } from '../src/app/options/options.ts';
import { OPTIONS } from '../src/app/options/table.ts';
import { SETTINGS, stepsOf } from '../src/app/session/settings.ts';
import { addFlags, defaultText } from '../src/cli/flags.ts';
import { check, SchemaError } from '../src/engine/schema/check.ts';
import { array, number, oneOf, record } from '../src/engine/schema/types.ts';

const map = parseMap('#####\n#@..#\n#####');

function parseFlags(command, line) {
  const parser = new Command().exitOverride().configureOutput({ writeErr() {} });
  return addFlags(parser, command).parse(line.split(' ').filter(Boolean), { from: 'user' }).opts();
}

test('docs/options.md is what the table gives; run this test with -u to write it', async () => {
  await expect(optionReference()).toMatchFileSnapshot('../docs/options.md');
});

describe('the table', () => {
  test('has no name twice for one command or function, or among the settings', () => {
    const uses = OPTIONS.flatMap((row) =>
      [...row.in, ...(row.setting ? ['settings'] : [])].map((x) => `${x} ${row.name}`),
    );
    expect(uses.filter((use, i) => uses.indexOf(use) !== i)).toEqual([]);
  });

  test('has defaults and menu steps that pass their own checks', () => {
    for (const row of OPTIONS.filter((row) => 'default' in row)) {
      expect(parseOption(row, defaultText(row), row.name)).toEqual(row.default);
    }
    for (const row of SETTINGS) {
      expect(stepsOf(row).map((step) => parseOption(row, String(step), row.name))).toContain(row.default);
    }
  });

  test('gives every published option a type and a doc comment', () => {
    const declarations = optionDeclarations();
    expect(declarations).toMatch(
      /\/\*\* The width in cells\. \(1 to 2000; default: 80\) \*\/\s+readonly columns\?: number;/,
    );
    const members = OPTIONS.flatMap((row) => row.in).filter((name) => name.endsWith('()'));
    expect(declarations.match(/\*\/\s+readonly /g)).toHaveLength(members.length);
    expect(readFileSync('dist/types/api/option-types.d.ts', 'utf8')).toContain('export interface FrameOptions {');
  });

  const READING = 'walls level cellWidth floors manifest';
  const PLAYING = 'colors fov flat at seed detail fps quality mouse difficulty continue peaceful sound record save';
  const SERVING = `host port web webUrl state hostKey authorizedKeys admins proxyProtocol solo mode difficulty peaceful
    seed fps compression maxPlayers maxPerAddress maxRooms maxRoomsPerAddress trustProxy idle`;

  test.each([
    ['play', `${PLAYING} ${READING} watch`],
    ['explore', PLAYING],
    ['serve', `${SERVING} ${READING} detail`],
    ['render', `${READING} colors fov flat at seed size format detail out viewOnly scale`],
    ['replay', 'colors fov flat json out from to size fps scale detail sound'],
    ['export', `${READING} out root`],
    ['check', `${READING} json`],
    ['generate', 'seed size out'],
    ['new', 'project'],
    ['list', 'colors'],
    ['play()', `${PLAYING} mode watch state`],
    ['serve()', SERVING],
    ['createGame()', 'at seed peaceful difficulty mode recorded'],
    ['renderFrame()', 'columns rows at colors fov flat viewOnly minimap mapStyle detail aids'],
    ['loadMap()', READING],
    ['generateMap()', 'seed width height'],
  ])('still has what %s took in 0.2.0', (taker, names) => {
    expect(rowsOf(taker).map(({ name }) => name)).toEqual(expect.arrayContaining(names.split(/\s+/)));
  });
});

describe('flags', () => {
  test('become values of their types, and those not given are absent', () => {
    expect(parseFlags('play', '')).toEqual({});
    expect(parseFlags('play', '--no-mouse --colors 256 --cell-width 2 --at 1.5,2.5,-90 --level 3')).toEqual({
      mouse: false,
      colors: '256',
      cellWidth: 2,
      at: { x: 1.5, y: 2.5, angle: -90 },
      level: '3',
    });
    expect(parseFlags('render', '--size 40X12 --format PNG')).toEqual({ size: [40, 12], format: 'png' });
    expect(parseFlags('serve', '--no-compression --idle 0.5')).toEqual({ compression: false, idle: 0.5 });
  });

  test.each([
    ['play', '--fov 500', '--fov must be a number from 10 to 170, not 500'],
    ['play', '--seed=', '--seed must be a whole number from 0 to 4294967295, not ""'],
    ['play', '--quality \x1b[2J', `--quality must be one of 'auto', 'exact', not "?[2J"`],
    ['play', '--at 1,2', '--at must be X,Y,DEG'],
    ['play', '--continue --peaceful', 'cannot be used with'],
    ['render', '--size 0x5', '--size must be two numbers with an x between, from 1x1 to 2000x1000, not "0x5"'],
    ['export', '', "required option '--out <file>'"],
  ])('%s %j is refused', (command, line, message) => {
    expect(() => parseFlags(command, line)).toThrow(message);
  });
});

describe('the library', () => {
  test.each([
    ['createGame', (options) => createGame(map, options)],
    ['generateMap', (options) => generateMap('maze', options)],
    ['play', (options) => play(map, options)],
    ['serve', (options) => serve(map, options)],
  ])('%s takes the same seeds as the flag', async (name, call) => {
    const message = `${name}: seed must be a whole number from 0 to 4294967295, not 4294967296`;
    await expect(async () => call({ seed: 2 ** 32 })).rejects.toThrow(message);
  });

  test('takes undefined as not given, and refuses text for a switch', () => {
    expect(renderFrame(map, { columns: undefined }).columns).toBe(80);
    expect(() => renderFrame(map, { flat: 'no' })).toThrow('renderFrame: flat must be true or false, not "no"');
  });

  test('serve takes detail', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'raycast-term-options-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const options = { port: 0, hostKey: join(folder, 'key') };
    await expect(serve(map, { ...options, detail: 'fine' })).rejects.toThrow('serve: detail must be one of');
    await (await serve(map, { ...options, detail: 'octant' })).close();
  });
});

test.each([
  [{ players: [{ x: 1 }, { x: 'a' }] }, 'save.players[1].x must be a number from 0 to 9, not "a"'],
  [{ players: [{}] }, 'save.players[0].x is missing'],
  [{ players: [{ x: 1, zap: 1 }] }, 'unknown field "zap" in save.players[0]; the fields here are x'],
  [{ players: [], mode: [1, 2] }, "save.mode must be one of 'coop', not [1, 2]"],
  [null, 'save must be an object, not null'],
])('a check of %j names the path and the wrong value', (value, message) => {
  const type = record({ players: array(record({ x: number(0, 9) }), 4) }, { mode: oneOf(['coop']) });
  expect(() => check(type, value, 'save')).toThrow(new SchemaError(message));
});
