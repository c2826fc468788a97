import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test, vi } from 'vitest';
import { BIN, type PtyOptions, runInPty, spawnInPty } from '../support/pty.ts';
import { type Emulator, until } from '../support/terminal.ts';

vi.setConfig({ testTimeout: 40_000 });

const cwd = mkdtempSync(join(tmpdir(), 'raycast-play-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const ROOM = '########\n#......#\n#@.....#\n#......#\n########\n';
writeFileSync(join(cwd, 'room.txt'), ROOM);

/** Waits until the game has taken the terminal over and drawn on it. */
const playing = (emulator: Emulator) =>
  until(() => {
    expect(emulator.text).toMatch(/[▀▄]/);
    expect(emulator.state).toMatchObject({ screen: 'alternate', cursor: false });
  });

async function start(args = ['room.txt'], options: PtyOptions = {}) {
  const run = runInPty(args, { cwd, ...options });
  await playing(run.emulator);
  return run;
}

/**
 * Plays under a script that then reports the exit status, whether the line settings are as they were, and any input
 * that was left unread. Replies are late, as on a slow link.
 */
async function startWatched(nodeFlags = '') {
  const script = `before=$(stty -g); echo shell text
    sh -c 'echo pid $$; exec "$0" ${nodeFlags} "$1" room.txt --mouse' "$0" "$1"; echo status $?
    [ "$(stty -g)" = "$before" ] && echo same settings
    stty -icanon min 0 time 3; echo "unread [$(cat)]"`;
  const run = spawnInPty('sh', ['-c', script, process.execPath, BIN], { cwd, kitty: true });
  const { emulator } = run;
  const found = emulator.state;
  emulator.reply = (text) => void setTimeout(run.type, 100, text);
  await playing(emulator);
  await until(() => expect(emulator.state.keyboard).toEqual([31]));
  const expectRestored = async (status: number) => {
    await run.exited;
    expect(emulator.state).toEqual(found);
    expect(emulator.text).toMatch(/^shell text\n/);
    expect(emulator.text).toContain(`status ${status}\nsame settings\nunread []`);
  };
  return { ...run, pid: Number(/pid (\d+)/.exec(emulator.received)?.[1]), expectRestored };
}

test.each([
  ['Esc', '\x1b'],
  ['Ctrl-C', '\x03'],
])('the terminal is given back after %s', async (_, key) => {
  const run = await startWatched();
  run.type(`d${key}`);
  await run.expectRestored(0);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
])('the terminal is given back after %s', async (signal, status) => {
  const run = await startWatched();
  process.kill(run.pid, signal);
  await run.expectRestored(status);
});

test('the terminal is given back after a crash, with the error left to read', async () => {
  writeFileSync(join(cwd, 'crash.cjs'), "process.on('SIGUSR2', () => { throw new Error('out of luck'); });");
  const run = await startWatched('--require ./crash.cjs');
  process.kill(run.pid, 'SIGUSR2');
  await run.expectRestored(1);
  expect(run.emulator.text).toContain('out of luck');
});

/** Runs a command in an interactive shell, and stops it with Ctrl-Z once it plays. */
async function suspendInShell(command: string) {
  const run = spawnInPty('bash', ['--norc', '-i'], { cwd, kitty: true, env: { PS1: 'prompt> ', HISTFILE: '' } });
  const { emulator, type } = run;
  await until(() => expect(emulator.text).toContain('prompt>'));
  const found = emulator.state;
  type(`${command}\r`);
  await playing(emulator);
  type('\x1a');
  await until(() => expect(emulator.text).toMatch(/Stopped[\s\S]*\nprompt> *\n/));
  await until(() => expect(emulator.state).toEqual(found));
  return run;
}

test('a suspended game can be killed', async () => {
  const { emulator, type } = await suspendInShell(`"${process.execPath}" "${BIN}" room.txt`);
  type('set -b; kill %1\r');
  await until(() => expect(emulator.text).toContain('Exit 143'));
});

test('Ctrl-Z gives the terminal to the shell, and fg takes it back at its new size', async () => {
  // Under a parent, as with npx.
  const command = `sh -c '"${process.execPath}" "${BIN}" room.txt; echo status $?'`;
  const { emulator, type, resize } = await suspendInShell(command);
  resize(100, 30);
  type('fg\r');
  await playing(emulator);
  await until(() => expect(emulator.pixels(99, 28)[1]).not.toBe(-1));
  await until(() => expect(emulator.state.keyboard).toEqual([31]));
  type('\x03');
  await until(() => expect(emulator.text).toContain('status 0'));
});

test('a resize redraws, and a window that is too small says so', async () => {
  const { emulator, resize } = await start();
  resize(20, 4);
  await until(() => expect(emulator.text).toMatch(/too small/i));
  resize(120, 40);
  await until(() => expect(emulator.pixels(119, 38)[1]).not.toBe(-1));
  expect(emulator.text).not.toMatch(/too small/i);
});

test('a view at rest sends nothing', async () => {
  const { emulator, type } = await start();
  type('d');
  await until(async () => {
    const { length } = emulator.writes;
    await sleep(600);
    expect(emulator.writes.length).toBe(length);
  });
});

test('replies that are split after their ESC do not quit the game', async () => {
  const { emulator, type } = runInPty(['room.txt'], { cwd });
  let link = Promise.resolve();
  let [split, cursors] = [0, 0];
  emulator.reply = (text) => {
    link = link.then(async () => {
      // One report of the cursor is enough: with all of them held up, the game would nearly give up on its answers.
      if (text.endsWith('R') && cursors++ > 0) return type(text);
      type(text[0]);
      split++;
      await sleep(200);
      type(text.slice(1));
    });
  };
  await until(() => expect(split).toBeGreaterThanOrEqual(4));
  link = link.then(() => type('p'));
  await until(() => expect(emulator.text).toContain('Paused'));
});

test('without a terminal, one line points to render', () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, 'room.txt'], { cwd, encoding: 'utf8' });
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^[^\n]*raycast-term render[^\n]*\n$/);
});
