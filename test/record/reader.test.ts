import { appendFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGame, loadMap, replay } from '../../src/api/index.ts';
import { playBack } from '../../src/app/content.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { readRecording } from '../../src/hosts/node/recorder.ts';
import { summarize } from '../support/games.ts';
import { folderWith, png } from '../support/maps.ts';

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
  ['recording 1', 'recording 4', ':1:1: this recording is of version 4, and this program reads up to version 3'],
  [/level[\s\S]*/, '', ':1:1: nothing was played'],
  [/level.*/, '', ':4:1: a "level" line must come before'],
  ['}', '', ':3:7: "level" must be followed by one JSON object'],
  [/\{.*/, '{"seed":-1,"file":"a","id":"","peaceful":true}', ':3:8: "seed" must be a whole number from 0 to'],
  ['"seed":7', '"seed":0.5', '"seed" must be a whole number'],
  ['"seed":7,', '', ':3:7: a level needs "id", "seed"'],
  ['"seed"', '"speed":1,"seed"', 'unknown field "speed"; did you mean "seed"?'],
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
  expect(open().warnings).toEqual([expect.stringMatching(/a\.rec:3:7: warning: the map .*hall\.txt has changed/)]);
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
    cutShort: false,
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
  expect(() => summarize(read(SECOND.replace(good, bad)))).toThrow(message);
});

test('a version 2 recording that is cut within a line does not pass as whole', () => {
  const whole = SECOND.slice(0, SECOND.indexOf('\nhash') + 1);
  expect([read(whole).warnings, read(whole.trimEnd()).warnings]).toEqual([
    [],
    [expect.stringContaining('may be cut short')],
  ]);
});

test('control codes in a recording are not printed', () => {
  expect(() => read(CLEAN.replace('-900', '\x1b[2J'))).toThrow(
    expect.objectContaining({ message: expect.not.stringContaining('\x1b') }),
  );
});

test('input that goes over a second with no hash is warned of, at its first line', () => {
  const start = SECOND.split('\n').slice(0, 4).join('\n');
  const warnings = (input) => read(`${start}\n${input}\n`).warnings;
  expect(read(SECOND).warnings).toEqual([]);
  expect(warnings('30 0 0 0 0 0\n30 100 0 0 0 0')).toEqual([]);
  expect(warnings('30 0 0 0 0 0\n31 100 0 0 0 0')).toEqual([expect.stringMatching(/a\.rec:5:1: warning: .*no hash/)]);
});

const THIRD = `${SECOND.replace('recording 2', 'recording 3')}end\n`;

test.each([
  ['as written', THIRD],
  ['with CRLF, a BOM and blank lines', `\ufeff${THIRD.replaceAll('\n', '\r\n\r\n')}`],
  ['with no last newline', THIRD.trimEnd()],
  ['with a comment after its end', `${THIRD}# mine`],
])('a version 3 recording is whole %s', (_, text) => {
  expect(summarize(read(text))).toMatchObject({ outcome: 'won', divergedAt: null, cutShort: false });
});

test('a recording that is cut at any byte says so, and plays as far as its last whole line', () => {
  const firstInput = THIRD.search(/^\d/m);
  for (let length = firstInput; length < THIRD.length - 1; length++) {
    const text = THIRD.slice(0, length);
    const ticks = [...text.matchAll(/^(\d+) .*\n/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
    const recording = parseRecording(text);
    expect([recording.ticks, recording.cutShort]).toEqual([ticks, expect.stringContaining('is cut short after')]);
    if (text.endsWith('\n')) expect(summarize(recording)).toMatchObject({ ticks, cutShort: true, divergedAt: null });
  }
});

test.each([
  [/$/, '1 0 0 0 0 0\n', 'nothing may follow "end"'],
  [/^end/m, 'ending', '"end" must be alone on its line'],
  ['0 0 2\n', '0 0 2 lug=1\n', ':5:14: unknown field "lug"; did you mean "lag"?'],
  ['0 0 2\n', '0 0 2 lag=x\n', ':5:14: "lag" must be a number'],
  ['60 0 0', '60 lag=1 0 0', ':5:4: walk must be a whole number'],
  [/^state.*/m, 'state {}', 'this is not a snapshot'],
])('mistake %# in version 3 is explained', (good, bad, message) => {
  expect(() => read(THIRD.replace(good, bad))).toThrow(message);
});

test('a map is not loaded until playback reaches its level', () => {
  const broken = 'map {"file":"b.txt","files":{"b.txt":"+++\\nangle = ?\\n+++\\n@"}}';
  const text = THIRD.replace(/^end/m, `${broken}\nlevel {"map":2,"rulesVersion":2,"players":[{}]}\nend`);
  const recording = read(text);
  const playback = playBack(recording).seek(recording.ticks);
  expect(playback.game.outcome).toBe('won');
  expect(() => playback.step()).toThrow('b.txt:2');
});

test('a file that several levels share is recorded once', () => {
  const level = (next) => `+++\n${next}\nfloor = "f.png"\nangle = 0\n+++\n@>`;
  const path = folderWith({ 'a.txt': level('next = "b"'), 'b.txt': level(''), 'f.png': png(4, 4, () => 0x808080) });
  const last = createGame(loadMap(path('a.txt')), { recorded: true })
    .step({ walk: 1 }, 30)
    .next()
    .step({ walk: 1 }, 30);
  const text = last.recording();
  expect(text.match(/"f.png":./g)).toEqual(['"f.png":{', '"f.png":1']);
  expect(replay(text).hash()).toBe(last.hash());
  expect(() => replay(text.replace('"f.png":1', '"f.png":2'))).toThrow('no map 2 with the file "f.png"');
});
