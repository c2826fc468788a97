// The built program, killed at random moments and on a disk that fails.

import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openEdits } from '../../src/app/saves/parts.ts';
import { SavedGames } from '../../src/app/saves/saved-games.ts';
import { withFallbacks } from '../../src/app/saves/store.ts';
import { Random } from '../../src/engine/world/random.ts';
import { FolderStore } from '../../src/hosts/node/folder-store.ts';
import { folder, HALL, keygen, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { folderWith } from '../support/maps.ts';
import { BIN, spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const YARD = `+++\nangle = 0\nbuild = true\n+++\n${HALL.replace('@....', '@...#')}`;
const SERVE = ['serve', 'yard.txt', '--port', '0'];

function builtIn(store) {
  const saves = new SavedGames([new FolderStore(store)]);
  return saves.list().map((saved) => openEdits(saves.read(saved).snapshot.edits).length);
}

function machine() {
  const path = folderWith({ 'here/yard.txt': YARD, 'tmp/.keep': '' });
  const key = keygen();
  /** Starts the program, with a player in its game. `before` is a shell command to run first, and `flags` are Node's. */
  async function start(args, { before = 'true', flags = [] } = {}) {
    const env = { XDG_STATE_HOME: path('state'), TMPDIR: path('tmp') };
    const command = ['-c', `${before}; exec "$@"`, 'sh', process.execPath, ...flags, BIN, ...args];
    const run = spawnInPty('sh', command, { cwd: path('here'), env });
    const sees = (text) => until(() => expect(run.emulator.text).toMatch(text));
    await sees(/ssh -p \d+ |\? help/);
    const port = /ssh -p (\d+)/.exec(run.emulator.text)?.[1];
    const player = port ? ssh(Number(port), 'ann', { flags: ['-i', key] }) : { ...run, sees };
    await player.sees(PLAYING);
    return { ...run, sees, player };
  }
  return { path, start };
}

test.each([
  ['server', [...SERVE, '--state', 'world'], 'here/world'],
  ['local game', ['yard.txt', '--watch'], 'state/raycast-term/progress'],
])(
  'a %s that is killed at a random moment of its saving leaves only whole games',
  async (_, args, store) => {
    const { path, start } = machine();
    const random = new Random(7);
    let before = [];
    for (let round = 0; round < 4; round++) {
      const run = await start(args);
      run.player.type('n');
      await sleep(100 + random.next() * 200);
      // This makes it save at once, so that the kill can fall within the save.
      process.kill(run.pid, 'SIGTERM');
      await (round < 3 ? sleep(random.next() * 80) : run.exited);
      await Promise.resolve()
        .then(() => round < 3 && process.kill(run.pid, 'SIGKILL'))
        .catch(() => {});
      await run.exited;
      const after = builtIn(path(store));
      expect(Math.max(0, ...after)).toBeGreaterThanOrEqual(Math.max(0, ...before));
      before = after;
    }
    expect(Math.max(...before)).toBeGreaterThan(0);
    expect(readdirSync(path(`${store}/games`))).toHaveLength(before.length);
  },
  60_000,
);

test('on a full disk a server tells its players, and stops only at a second Ctrl-C', async () => {
  // No file may be longer than 512 bytes.
  const run = await machine().start([...SERVE, '--state', 'world'], { before: 'ulimit -f 1' });
  // A notice fades, but the chat keeps it.
  run.player.type('t');
  run.type('\x03');
  await Promise.all([run.sees('Press Ctrl-C again'), run.player.sees('The server cannot save')]);
  // The server ignores a Ctrl-C for 500 ms after its warning. A third one could kill it while it exits.
  await sleep(600);
  run.type('\x03');
  expect(await run.exited).toBe(1);
}, 60_000);

test('a server whose folder becomes read-only saves in the temporary folder', async () => {
  const { start, path } = machine();
  mkdirSync(path('state'));
  mkdirSync(path('here/world'));
  const modes = { '.': 0o755, state: 0o555, here: 0o555, 'here/world': 0o777, tmp: 0o777 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(path(name), mode);
  onTestFinished(() => chmodSync(path('here'), 0o755));
  // Root may write anywhere.
  const flags = process.getuid() === 0 ? ['--import', 'data:text/javascript,process.setuid(65534)'] : [];
  const run = await start([...SERVE, '--state', 'world', '--host-key', path('tmp/key')], { flags });
  chmodSync(path('here/world'), 0o555);
  run.player.type('n');
  const root = path(`tmp/raycast-term-${process.getuid() || 65534}`);
  await until(() => expect(builtIn(`${root}/${readdirSync(root)[0]}`)).toEqual([1]));
}, 60_000);

test('a single file is written to the first folder that works, and the newest copy is read', async () => {
  const path = folderWith({ blocked: 'a file, where a folder is needed' });
  const stores = ['blocked', 'spare'].map((name) => new FolderStore(path(name)));
  await withFallbacks(stores).write('records.json', 'kept');
  expect(withFallbacks(stores).read('records.json')).toBe('kept');
});

test('a secret link lasts with --state', async () => {
  const options = { web: 0, authorizedKeys: `${keygen()}.pub`, state: folder() };
  const first = await startServer(options);
  await first.close();
  const secrets = [first, await startServer(options), await startServer({ ...options, state: undefined })];
  const [a, b, c] = secrets.map(({ url }) => new URL(url).searchParams.get('secret'));
  expect([b, c === a]).toEqual([a, false]);
});
