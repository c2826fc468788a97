import { appendFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Playback, summarize } from '../../src/engine/recording/playback.ts';
import { readRecording } from '../../src/hosts/node/recorder.ts';
import { folderWith } from '../support/maps.ts';

const CLEAN = readFileSync(new URL('v1.rec', import.meta.url), 'utf8');
const read = (text: string) => readRecording(folderWith({ 'a.rec': text })('a.rec'));

test.each([
  ['as written', CLEAN],
  ['with CRLF and a BOM', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['with blank lines and comments', `\n# mine\n${CLEAN.replaceAll('\n', '\n \n# note\n')}`],
  ['with tabs and indents', CLEAN.replaceAll(' ', ' \t').replaceAll('\n', '\n  ')],
  ['with no last newline', CLEAN.trimEnd()],
])('a version 1 recording opens %s', (_, text) => {
  const recording = read(text);
  expect(recording.levels).toMatchObject([
    { start: { rulesVersion: 1, seed: 7, players: [{ at: [1.5, 1.5, 0, 90, 0] }] } },
  ]);
  expect(recording.levels[0].runs).toEqual([
    { ticks: 10, intents: [{ walk: 0, strafe: 0, turn: -900, look: 0, buttons: 0 }] },
    { ticks: 120, intents: [{ walk: 100, strafe: 0, turn: 0, look: 0, buttons: 0 }] },
  ]);
  expect(summarize(recording)).toMatchObject({ ticks: 130, outcome: 'won', mapChanged: false });
});

test.each([
  [/[\s\S]*/, '', ':1:1: this is not a recording'],
  [/[\s\S]*/, '#####\n#@..#\n#####', ':1:1: this is not a recording'],
  ['recording 1', 'recording 3', ':1:1: this recording is of version 3, and this program reads up to version 2'],
  [/level[\s\S]*/, '', ':1:1: nothing was played'],
  [/level.*/, '', ':4:1: a "level" line must come before'],
  ['}', '', ':3:7: "level" must be followed by one JSON object'],
  [/\{.*/, '{"seed":-1,"file":"a","id":"","peaceful":true}', ':3:8: "seed" must be a whole number from 0 to'],
  ['"seed":7', '"seed":0.5', '"seed" must be a whole number'],
  ['"seed":7,', '', ':3:7: a level needs "id", "seed"'],
  ['"seed"', '"speed":1,"seed"', 'unknown key "speed"; did you mean "seed"?'],
  ['"file":"hall.txt",', '', 'either "packaged" or "file"'],
  ['"file":"hall.txt"', '"packaged":"../hall"', ':3:8: "packaged" must be'],
  ['[1.5,', '[-3,', ':3:7: this game begins at -3,1.5, which is outside its map'],
  ['[1.5,', '[1e999,', 'this item of "at" must be a number'],
  [',90,0]', ',90,91]', 'a pitch from -90 to 90'],
  [/\{.*/, 'null', 'must be followed by one JSON object'],
  ['120 100', '120 101', ':5:5: walk must be a whole number from -100 to 100, not "101"'],
  ['120 100', '0 100', ':5:1: ticks must be'],
  ['-900', '1e3', ':4:8: turn must be'],
  ['100 0 0 0 0', '100 0', ':5:1: expected "level", or 6 numbers'],
  ['120 100', '1728000 100', ':5:1: this is over the limit of 8 hours'],
  [
    /$/,
    'level {"packaged":"town","id":"","seed":0,"peaceful":true}\n'.repeat(2000),
    ':2005:1: this is over the limit of 2000',
  ],
])('mistake %# is explained', (good, bad, message) => {
  expect(() => summarize(read(CLEAN.replace(good, bad)))).toThrow(message);
});

test('version 1 finds its map from where it really is, and says if that has changed or gone', () => {
  const [, text] = /"text":("(?:[^"\\]|\\.)*"),?/.exec(CLEAN);
  const named = CLEAN.replace(/"text":"(?:[^"\\]|\\.)*",|,"text":"(?:[^"\\]|\\.)*"/, '').replace(
    'hall.txt',
    '../hall.txt',
  );
  const path = folderWith({ 'deep/hall.txt': JSON.parse(text), 'deep/runs/a.rec': named });
  symlinkSync(path('deep/runs'), path('link'));
  const open = () => readRecording(path('link/a.rec'));
  expect(summarize(open())).toMatchObject({ outcome: 'won', mapChanged: false });
  appendFileSync(path('deep/hall.txt'), '######\n');
  expect(open().changedMaps).toEqual([expect.stringMatching(/a\.rec:3:7: warning: the map .*hall\.txt has changed/)]);
  rmSync(path('deep/hall.txt'));
  expect(open).toThrow(/hall\.txt.*no such file/);
});

const SECOND = readFileSync(new URL('v2.rec', import.meta.url), 'utf8');

test.each([
  ['as written', SECOND],
  ['with CRLF, a BOM and indents', `\ufeff${SECOND.replaceAll('\n', '\r\n\r\n\t')}`],
])('a stored version 2 recording still goes the same way %s', (_, text) => {
  expect(summarize(read(text))).toMatchObject({
    divergedAt: null,
    levels: [
      { ticks: 150, kills: 1 },
      { outcome: 'won', kills: 1 },
    ],
  });
});

test.each([
  [/^map.*\n/m, '', ':3:8: there is no map 1 before this line'],
  ['"files":{', '"files":{"x":{"base64":"a"},', 'must be the text or base64 of each file'],
  ['"file":"', '"file":"no', 'a map needs "files", with its "file" among them'],
  ['"rulesVersion":2', '"rulesVersion":99', ':4:16: this game was played by the rules of a later version'],
  ['"rulesVersion":2,', '', 'a level needs "map", "rulesVersion" and "players"'],
  ['"normal"', '"nromal"', 'unknown difficulty "nromal"'],
  ['{"name":"you"}', '{},{}', ':5:1: expected "level", or 11 numbers'],
  [/^hash .*/m, 'hash 12', '"hash" must come after some input, and be followed by 16 hex digits'],
  ['"kills":1', '"kills":2', 'this snapshot is damaged'],
])('mistake %# in version 2 is explained', (good, bad, message) => {
  expect(() => read(SECOND.replace(good, bad))).toThrow(message);
});

test('control codes in a recording are not printed', () => {
  expect(() => read(CLEAN.replace('-900', '\x1b[2J'))).toThrow(
    expect.objectContaining({ message: expect.not.stringContaining('\x1b') }),
  );
});

test('input that goes over a second with no hash is warned of, at its first line', () => {
  const start = SECOND.split('\n').slice(0, 4).join('\n');
  const warnings = (input) => new Playback(read(`${start}\n${input}`)).warnings;
  expect(new Playback(read(SECOND)).warnings).toEqual([]);
  expect(warnings('30 0 0 0 0 0\n30 100 0 0 0 0')).toEqual([]);
  expect(warnings('30 0 0 0 0 0\n31 100 0 0 0 0')).toEqual([expect.stringMatching(/a\.rec:5:1: warning: .*no hash/)]);
});
