// Saving by the built program, on a disk that fails and in a process that is killed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openEdits } from '../../src/app/saves/parts.ts';
import { SavedGames } from '../../src/app/saves/saved-games.ts';
import { Random } from '../../src/engine/world/random.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { FolderStore } from '../../src/hosts/node/folder-store.ts';
import { folderWith } from '../support/maps.ts';
import { BIN, spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const YARD = '+++\nname = "Yard"\nangle = 0\nbuild = true\n+++\n########\n#......#\n#@...#.#\n#......#\n########\n';

/** How many blocks are built in each saved game of a folder. */
function builtIn(folder) {
  const saves = new SavedGames([new FolderStore(folder)]);
  return saves.list().map((saved) => openEdits(saves.read(saved).snapshot.edits).length);
}

function machine() {
  const path = folderWith({ 'here/yard.txt': YARD, 'tmp/.keep': '' });
  /** `before` is a shell command to run first, and `flags` are Node's. */
  async function start(args, { before = 'true', flags = [], shows = '? help' } = {}) {
    const env = { XDG_STATE_HOME: path('state'), TMPDIR: path('tmp') };
    const command = ['-c', `${before}; exec "$@"`, 'sh', process.execPath, ...flags, BIN, ...args];
    const run = spawnInPty('sh', command, { cwd: path('here'), env });
    const sees = (text) => until(() => expect(run.emulator.text).toMatch(text));
    await sees(shows);
    return { ...run, sees };
  }
  return { path, start, saved: () => builtIn(path('state/raycast-term/progress')) };
}

/** Places blocks until there is no room for another: three in all. */
const fill = (run) =>
  until(() => {
    run.type('n');
    expect(run.emulator.text).toMatch(/standing there|block there|kept clear/);
  });

test('a building is saved while paused; after kill -9, --continue brings the --save file up to date', async () => {
  const { start, saved, path } = machine();
  const args = ['yard.txt', '--save', 'yard.txt'];
  const first = await start(args);
  await fill(first);
  first.type('p');
  await until(() => expect(saved()).toEqual([3]));
  process.kill(first.pid, 'SIGKILL');
  await first.exited;
  for (const _ of [1, 2]) {
    const next = await start([...args, '--continue']);
    next.type('\x03');
    expect([await next.exited, readdirSync(path('here')), saved()]).toEqual([0, ['yard.txt'], [3]]);
    expect(loadMap(path('here/yard.txt')).changes).toHaveLength(3);
  }
});

test('on a full disk the player is told, and is asked before quitting', async () => {
  const { start, saved } = machine();
  // No file may be longer than 512 bytes.
  const run = await start(['yard.txt'], { before: 'ulimit -f 1' });
  await fill(run);
  await run.sees('Your run is not being saved');
  run.type('\x03');
  await run.sees(/Keep playing[\s\S]*Quit anyway/);
  run.type('\x03');
  expect([await run.exited, saved()]).toEqual([1, []]);
  expect(run.emulator.text).toContain('Your run could not be saved');
});

test('with the state folder and the current one read-only, a run is saved in the temporary folder', async () => {
  const { start, path } = machine();
  mkdirSync(path('state'));
  for (const [folder, mode] of Object.entries({ '.': 0o755, state: 0o555, here: 0o555, tmp: 0o777 }))
    chmodSync(path(folder), mode);
  onTestFinished(() => chmodSync(path('here'), 0o755));
  // Root may write anywhere.
  const flags = process.getuid() === 0 ? ['--import', 'data:text/javascript,process.setuid(65534)'] : [];
  const first = await start(['yard.txt'], { flags });
  await fill(first);
  await first.sees('cannot be written');
  process.kill(first.pid, 'SIGKILL');
  expect(builtIn(path(`tmp/raycast-term-${process.getuid() || 65534}/progress`))).toEqual([3]);
  await start(['yard.txt'], { flags, shows: /Continue[\s\S]*Start afresh/ });
});

test('a program that saves without pause leaves a whole game, whenever it is killed', async () => {
  const folder = folderWith({})('store');
  const from = (module) => new URL(`../../dist/${module}.js`, import.meta.url);
  // Each save has a different number of blocks, which its manifest gives as `ticks`.
  const program = `
    import { Part, saveEdits } from '${from('app/saves/parts')}';
    import { SavedGames } from '${from('app/saves/saved-games')}';
    import { FolderStore } from '${from('hosts/node/folder-store')}';
    const saves = new SavedGames([new FolderStore(${JSON.stringify(folder)})]);
    const fixed = { title: '', level: '', built: true, tags: [], firstMap: '', players: [], checkpoints: [], timed: false };
    for (let ticks = 9000; ; ticks++) {
      const snapshot = { rest: Part.of({ ticks }), edits: saveEdits(Array(ticks).fill(ticks)), explored: [] };
      const map = { file: '', id: '', pack: Part.of({}) };
      await saves.write('game', { ...fixed, ticks, map, snapshot, buildings: [], places: new Map() });
      console.log(ticks);
    }`;
  const random = new Random(1);
  for (let round = 0; round < 6; round++) {
    const child = spawn(process.execPath, ['--input-type=module', '-e', program], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    setTimeout(() => child.kill('SIGKILL'), random.next() * 60);
    await once(child, 'exit');
    const [{ summary }] = new SavedGames([new FolderStore(folder)]).list();
    expect(builtIn(folder)).toEqual([summary.ticks]);
  }
});
