import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, runInPty, spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const HALL = '+++\nname = "Hall"\n[legend]\nk = { thing = "red-key" }\n+++\n########\n#@k....#\n########\n';

/** A player's machine, on which the program can be run again and again. */
function machine(common = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'raycast-continue-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'hall.txt'), HALL);
  const folders = { TMPDIR: cwd, XDG_STATE_HOME: join(cwd, 'state'), XDG_CONFIG_HOME: join(cwd, 'config'), ...common };
  const watch = (run) => ({ ...run, shows: (text) => until(() => expect(run.emulator.text).toMatch(text)) });
  const start = (args: string[], env = {}) => watch(runInPty(args, { cwd, env: { ...folders, ...env } }));
  /** Takes the key, and leaves in some way. */
  async function takeKey(leave = (run) => run.type('\x1b'), run = start(['hall.txt'])) {
    await run.shows('Hall');
    run.type('w');
    await run.shows('▲red');
    leave(run);
    await run.exited;
    return run;
  }
  const shell = () => watch(spawnInPty('bash', ['--norc', '-i'], { cwd, env: { ...folders, HISTFILE: '' } }));
  return { start, takeKey, shell, path: (...parts: string[]) => join(cwd, ...parts) };
}

test.each([
  ['Esc', (run) => run.type('\x1b')],
  ['SIGTERM', (run) => process.kill(run.pid, 'SIGTERM')],
  ['closing the window', (run) => run.hangUp()],
])('--continue resumes a run that was left by %s', async (_, leave) => {
  const { start, takeKey } = machine();
  await takeKey(leave);
  await start(['--continue']).shows('▲red');
});

test('with no argument there is a title, whose Continue can be clicked', async () => {
  const { start, takeKey } = machine();
  await takeKey();
  const { shows, emulator, type } = start([]);
  await shows('Welcome');
  type('\x1b');
  await shows(/Continue[\s\S]*The campaign[\s\S]*Settings/);
  await until(() => expect(emulator.state.mouseTrackingMode).toBe('any'));
  const row = emulator.text.split('\n').findIndex((line) => line.includes('Continue'));
  type(`\x1b[<0;40;${row + 1}M`);
  await shows('▲red');
  await until(() => expect(emulator.state.mouseTrackingMode).toBe('none'));
});

test('without colours, the first start offers no choice of picture', async () => {
  const run = machine().start([], { NO_COLOR: '1' });
  await run.shows(/Welcome.*Sound.*Done/s);
  expect(run.emulator.text).not.toContain('Picture');
});

test('--continue says why it cannot, and keeps a damaged save', async () => {
  const { start, takeKey, path } = machine();
  const fails = async (why: RegExp) => {
    const run = start(['--continue']);
    expect([await run.exited, run.emulator.received]).toEqual([1, expect.stringMatching(why)]);
  };
  await fails(/no saved run/);
  await takeKey();
  const folder = path('state/raycast-term/progress/games');
  const file = join(folder, readdirSync(folder)[0], 'game.json');
  writeFileSync(file, 'spoilt');
  await fails(/run-hall.*damaged/);
  await takeKey();
  expect(readFileSync(file, 'utf8')).toBe('spoilt');
});

test('a state folder that cannot be made is passed over', async () => {
  const { start, takeKey, path } = machine();
  writeFileSync(path('state'), '');
  const { emulator, exited } = await takeKey();
  expect([await exited, emulator.text]).toEqual([0, expect.stringContaining('To carry on: raycast-term --continue')]);
  await start(['--continue']).shows('▲red');
});

test('a setting is kept in a file, which replay ignores', async () => {
  const { start, path } = machine();
  const first = start(['hall.txt', '--record', 'a.rec']);
  await first.shows('? help');
  first.type('p\x1b[F\x1b[A\r\x1b[C\x03');
  await first.exited;
  expect(readFileSync(path('config/raycast-term/settings.toml'), 'utf8')).toMatch(/^preset = "azerty" #/m);
  await start(['hall.txt']).shows('ZS walk');
  await start(['replay', 'a.rec']).shows('? help');
});

const SSH = { SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' };

test('those whom sshd runs it for share no run, and have their own by their SSH key or a code', async () => {
  const { start, takeKey, path } = machine(SSH);
  const as = (name: string) => {
    writeFileSync(path(name), `publickey ssh-ed25519 AAAA${name}\n`);
    return { SSH_USER_AUTH: path(name) };
  };
  const nameless = await takeKey();
  const [, variable, code] = /To carry on: ssh -t HOST (RAYCAST_TERM_GUEST=(\w+)) /.exec(nameless.emulator.received);
  // The client's shell sets the variable, or under a ForceCommand it is only in the text of the command.
  for (const env of [{ RAYCAST_TERM_GUEST: code }, { SSH_ORIGINAL_COMMAND: `${variable} raycast-term` }])
    await start(['--continue'], env).shows('▲red');
  await takeKey(undefined, start(['hall.txt'], as('ann')));
  for (const env of [{}, as('bob')]) expect(await start(['--continue'], env).exited).toBe(1);
  await start(['--continue'], as('ann')).shows('▲red');
});

test('the host’s speakers play for the owner, and for no visitor', async () => {
  const { start, takeKey, path } = machine(SSH);
  for (const name of ['play', 'paplay'])
    writeFileSync(path(name), `#!/bin/sh\n: > '${path('played')}'\n`, { mode: 0o755 });
  await takeKey(undefined, start(['hall.txt', '--sound'], { PATH: path() }));
  expect(existsSync(path('played'))).toBe(false);
  start(['hall.txt', '--sound'], { PATH: path(), RAYCAST_TERM_OWNER: '1' });
  await until(() => expect(existsSync(path('played'))).toBe(true));
});

test('a visitor writes no map file, and past 1,000 guests is told that nothing is saved', async () => {
  const { start, path } = machine(SSH);
  for (let n = 0; n < 1000; n++) mkdirSync(path(`state/raycast-term/guests/${n}`), { recursive: true });
  const run = start(['explore'], { RAYCAST_TERM_GUEST: '7' });
  await build(run);
  run.type('\x13\x03');
  await run.exited;
  expect(readdirSync(path('state/raycast-term/guests/7'))).toContain('games');
  expect(readdirSync(path()).filter((name) => name.endsWith('.txt'))).toEqual(['hall.txt']);
  await start(['hall.txt']).shows('This run will not be saved');
});

test.runIf(process.platform === 'linux')('a run started from one’s own shell over SSH is kept', async () => {
  const { start, takeKey, shell } = machine(SSH);
  const run = shell();
  run.type(`"${process.execPath}" "${BIN}" hall.txt; exit\r`);
  await takeKey(undefined, run);
  await start(['--continue'], { SSH_CONNECTION: '' }).shows('▲red');
});

/** Looks down in the open world, and places a block. */
async function build({ shows, type, emulator }) {
  await shows('[stone]');
  await until(() => {
    type('\x1b[6~n');
    expect(emulator.text).toMatch(/standing there|block there|kept clear/);
  });
}

test.each([
  ['from the title is kept in its run alone', [], 'state', []],
  ['from the title is kept though the state folder fails', [], 'hall.txt', []],
  ['of the explore command gets a file', ['explore'], 'state', ['explore-0.txt']],
])('the open world %s', async (_, args, state, files) => {
  const { start, path } = machine();
  const worlds = () => readdirSync(path()).filter((name) => name.startsWith('explore'));
  const run = start(args, { XDG_STATE_HOME: path(state) });
  if (args.length === 0) {
    await run.shows('Welcome');
    run.type('\x1b');
    await run.shows('The open world');
    const row = run.emulator.text.split('\n').findIndex((line) => line.includes('The open world'));
    run.type(`\x1b[<0;40;${row + 1}M`);
  }
  await build(run);
  run.type('\x03');
  expect([await run.exited, worlds()]).toEqual([0, files]);
  if (files.length > 0) return;
  const again = start(['--continue'], { XDG_STATE_HOME: path(state) });
  await again.shows('[stone]');
  again.type('\x03');
  expect([await again.exited, worlds()]).toEqual([0, []]);
  const last = start(['--continue']);
  await last.shows('[stone]');
  last.type('\x13');
  await last.shows('explore-0.txt');
  expect(readFileSync(path('explore-0.txt'), 'utf8')).toContain('changes = [');
});
