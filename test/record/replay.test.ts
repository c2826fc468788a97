import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createGame, parseMap, replay as replayText } from '../../src/api/core.ts';
import { decodeGif } from '../support/gif.ts';
import { folderWith } from '../support/maps.ts';
import { BIN, runInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const WON = readFileSync(new URL('v1.rec', import.meta.url), 'utf8');
const replay = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [BIN, 'replay', ...args], { cwd, env: {}, encoding: 'utf8' });

describe('replay', () => {
  test('with no terminal prints one line', () => {
    const { status, stdout, stderr } = replay(folderWith({ 'a.rec': WON })('.'), 'a.rec');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^hall: won after 2\.2 s; kills 0, secrets 0, score [1-9]\d*\n$/);
  });

  test('--json goes with --out, and a changed map is told on standard error', () => {
    const path = folderWith({ 'a.rec': WON.replace('$', '.') });
    const { stdout, stderr } = replay(path('.'), 'a.rec', '--json', '--out', 'A.GIF', '--size', '20x5', '--to', '0.5');
    expect(JSON.parse(stdout)).toMatchObject({ ticks: 30, outcome: 'playing', mapChanged: true });
    expect(stderr).toBe('a.rec:3:7: warning: the map hall.txt has changed since it was recorded, so play may differ\n');
    expect(decodeGif(readFileSync(path('A.GIF')))).toMatchObject({ width: 80, height: 40 });
  });

  test('a replay that diverges is a failure, which names the second', () => {
    const text = readFileSync(new URL('v2.rec', import.meta.url), 'utf8');
    const path = folderWith({ 'a.rec': text.replace(/(\nhash .*\n)60 0 0 0/, '$160 0 0 9') });
    const { status, stdout, stderr } = replay(path('.'), 'a.rec', '--json');
    expect([status, JSON.parse(stdout).divergedAt]).toEqual([1, 2]);
    expect(stderr).toMatch(/^a\.rec:\d+:1: the replay diverged at second 2/);
  });

  test('a game with a --watch reload replays, with its map gone', async () => {
    const path = folderWith({ 'hall.txt': '#####\n#@..#\n#####\n' });
    const { emulator, exited, type } = runInPty(['hall.txt', '--watch', '--record', 'a.rec'], { cwd: path('.') });
    await until(() => expect(emulator.text).toContain('Esc'));
    writeFileSync(path('hall.txt'), '#####\n#@.>#\n#####\n');
    await until(() => {
      type('w');
      expect(emulator.text).toContain('finished');
    });
    type('\x03');
    await exited;
    rmSync(path('hall.txt'));
    expect(JSON.parse(replay(path('.'), 'a.rec', '--json').stdout)).toMatchObject({
      divergedAt: null,
      cutShort: false,
      levels: [{ outcome: 'playing' }, { outcome: 'won' }],
    });
  });

  test.each([
    [['a.rec', '--out', 'a.mp4'], 2, 'must end in .gif or .cast'],
    [['a.rec', '--from', '3'], 2, 'which lasts 2.2 s'],
    [['a.rec', '--out', 'no/a.cast'], 1, 'no/a.cast: no such file or directory'],
    [['b.rec'], 1, 'b.rec:1:1: cannot read this file'],
  ])('%j fails with status %i', (args, status, message) => {
    const result = replay(folderWith({ 'a.rec': WON })('.'), ...args);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('on a terminal it plays to the end, and gives the terminal back', async () => {
    const { emulator, exited } = runInPty(['replay', 'a.rec', '--from', '2'], {
      cwd: folderWith({ 'a.rec': WON })('.'),
    });
    const before = emulator.state;
    expect(await exited).toBe(0);
    expect(emulator.received).toContain('\x1b[?1049h');
    expect(emulator.state).toEqual(before);
    expect(emulator.text).toContain('hall: won after 2.2 s');
  });

  test('Esc stops it', async () => {
    const cwd = folderWith({ 'a.rec': WON.replace('10 0', '100000 0') })('.');
    const { emulator, exited, type } = runInPty(['replay', 'a.rec'], { cwd });
    await until(() => expect(emulator.text).toContain('Esc'));
    type('\x1b');
    expect(await exited).toBe(0);
    expect(emulator.text).toContain('hall: playing after');
  });

  test('--out on a terminal shows a progress bar, and then erases it', async () => {
    const cwd = folderWith({ 'a.rec': WON })('.');
    const { emulator, exited } = runInPty(['replay', 'a.rec', '--out', 'a.cast', '--size', '40x12'], { cwd });
    const before = emulator.state;
    expect(await exited).toBe(0);
    expect(emulator.received).toContain('100%');
    expect(emulator.text.trim()).toMatch(/^hall: won [^\n]*\d$/);
    expect(emulator.state).toEqual(before);
  });

  test('a game that is killed outright still replays', async () => {
    const path = folderWith({ 'hall.txt': '####\n#@>#\n####\n' });
    const { emulator, exited, type, pid } = runInPty(['hall.txt', '--record', 'a.rec'], { cwd: path('.') });
    await until(() => expect(emulator.text).toContain('Esc'));
    await until(() => {
      type('w');
      expect(emulator.text).toContain('Space');
      expect(emulator.text).toMatch(/time/i);
    });
    process.kill(pid, 'SIGKILL');
    await exited;
    const { status, stdout, stderr } = replay(path('.'), 'a.rec', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ outcome: 'won', cutShort: true });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\.rec:\d+:1: this recording is cut short after/)]);
  });

  test('without its rules it prints no summary, and fails', () => {
    const game = createGame(parseMap('#@.>#'), { recorded: true, rules: [{ id: 'mine', tick() {} }] });
    const text = game.step({}, 90).recording();
    const path = folderWith({ 'a.rec': text });
    for (const flags of [[], ['--json', '--out', 'a.cast', '--size', '20x5']]) {
      const stderr = expect.stringContaining('had the rule "mine"');
      expect(replay(path('.'), 'a.rec', ...flags)).toMatchObject({ status: 1, stdout: '', stderr });
    }
    expect(readFileSync(path('a.cast'), 'utf8')).toContain('"version":2');
    expect(() => replayText(text)).toThrow('had the rule "mine"');
  });

  test('the library refuses a recording that is cut short, unless it is asked for ticks that are there', () => {
    const whole = createGame(parseMap('#@.>#'), { recorded: true }).step({}, 90).recording();
    const text = whole.replace(/end\n$/, '');
    expect(() => replayText(text)).toThrow('cut short after 1.5 s');
    expect(() => replayText(text, { ticks: 91 })).toThrow('cut short');
    expect(replayText(text, { ticks: 90 }).ticks).toBe(90);
  });

  test('a long one shows its progress on a terminal', async () => {
    const crowd = JSON.stringify(
      `+++\n[legend]\nm = { thing = "farmer" }\n+++\n@\n${`${'m.'.repeat(20)}\n`.repeat(20)}`,
    );
    const text = WON.replace(/"text":"[^"]*"/, () => `"text":${crowd}`).replace('10 0', '1700000 0');
    const { emulator, exited, pid } = runInPty(['replay', 'a.rec', '--json'], {
      cwd: folderWith({ 'a.rec': text })('.'),
    });
    await until(() => expect(emulator.text).toMatch(/\d%/));
    process.kill(pid, 'SIGKILL');
    await exited;
  });
});
