import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMap, serve } from '../../src/api/index.ts';
import { ServerFile } from '../../src/app/lobby/server-file.ts';
import { openEdits } from '../../src/app/saves/parts.ts';
import { SavedGames } from '../../src/app/saves/saved-games.ts';
import { FolderStore } from '../../src/hosts/node/folder-store.ts';
import { fingerprintOf, folder, HALL, keygen, openSocket, PLAYING, run, ssh, startServer } from '../ssh/support.ts';
import { BIN } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const YARD = `+++\nangle = 0\nbuild = true\n+++\n${HALL.replace('@...', '@..#')}`;
/** As people run it: in batch mode, `ssh` will not try the way in that a guest takes. */
const AS_GUEST = { batch: false };

function editsIn(state) {
  const saves = new SavedGames([new FolderStore(state)]);
  return openEdits(saves.read(saves.list()[0]).snapshot.edits);
}

async function command(cwd: string, ...flags: string[]) {
  writeFileSync(join(cwd, 'yard.txt'), YARD);
  const child = spawn(process.execPath, [BIN, 'serve', 'yard.txt', '--port', '0', ...flags], {
    cwd,
    env: { HOME: cwd },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  await until(() => expect(output).toContain('Ctrl-C stops'));
  const stop = async (signal: NodeJS.Signals) => child.kill(signal) && (await once(child, 'close'))[0];
  return { port: Number(/ssh -p (\d+)/.exec(output)?.[1]), output: () => output, stop };
}

test('after kill -9 the folder opens, with what was built and whose names are whose; meanwhile it is locked', async () => {
  const [home, key] = [folder(), keygen()];
  const first = await command(home, '--state', 'world');
  const ann = ssh(first.port, 'ann', { flags: ['-i', key] });
  await ann.sees(PLAYING);
  ann.type('n');
  const rival = await run(process.execPath, [BIN, 'serve', '--port', '0', '--state', `${home}/./world`], {
    HOME: home,
  });
  expect(rival).toMatchObject({ status: 1, stderr: expect.stringMatching(/world is in use by another server\n$/) });
  const edits = () => editsIn(join(home, 'world'));
  await until(() => expect(edits()).toHaveLength(1));
  await first.stop('SIGKILL');
  expect(first.output()).toContain(`joined ann at 127.0.0.1: SSH key ${fingerprintOf(key)}`);

  const second = await command(home, '--state', 'world');
  const guest = ssh(second.port, 'ann', AS_GUEST);
  await guest.sees('belongs to another SSH key');
  guest.type('thello\r');
  await guest.sees('ann-2 (guest): hello');
  expect(await second.stop('SIGTERM')).toBe(0);
  expect(edits()).toHaveLength(1);
  expect(new ServerFile(new FolderStore(join(home, 'world'))).accounts.people.at(-1).name).toBe('ann-2');
  expect(second.output()).not.toContain('warning');
}, 60_000);

test('without --state, a building outlives kill -9', async () => {
  const home = folder();
  const edits = () => editsIn(join(home, '.local/state/raycast-term/server'));
  for (const count of [1, 2]) {
    const server = await command(home);
    const ann = ssh(server.port, 'ann');
    await ann.sees(PLAYING);
    ann.type('n');
    await until(() => expect(edits()).toHaveLength(count));
    await server.stop('SIGKILL');
  }
});

test('a server that cannot start whole leaves no port open and no folder locked', async () => {
  const [taken, free, state] = [await startServer(), await startServer(), folder()];
  await free.close();
  await expect(startServer({ port: free.port, web: taken.port, state })).rejects.toThrow('another with --web');
  await expect(openSocket(free.port)).rejects.toThrow('ECONNREFUSED');
  await expect(startServer({ state })).resolves.toBeDefined();
});

test('a last save that fails is an error, and still frees the folder', async () => {
  const state = folder();
  const server = await serve(parseMap(HALL), { port: 0, hostKey: keygen(), state });
  const write = vi.spyOn(FolderStore.prototype, 'write').mockRejectedValue(new Error('the disk is full'));
  onTestFinished(() => write.mockRestore());
  await expect(server.close()).rejects.toThrow('full');
  write.mockRestore();
  await expect(startServer({ state })).resolves.toBeDefined();
});

test('an admin is known by a key that was added while the server ran', async () => {
  const [old, key] = [keygen(), keygen()];
  const { port, log } = await startServer({ admins: `${old}.pub` });
  const [ann, bob] = [ssh(port, 'ann', { flags: ['-i', key] }), ssh(port, 'bob', AS_GUEST)];
  await Promise.all([ann.sees(PLAYING), bob.sees(PLAYING)]);
  ann.type('t/ban bob\r');
  await ann.sees('Only an admin');
  writeFileSync(`${old}.pub`, readFileSync(`${key}.pub`));
  ann.type('t/ban bob\r');
  expect(await bob.exited).toBe(1);
  expect([bob.emulator.state, bob.printed()]).toEqual([bob.found, 'raycast-term: banned by ann']);
  await ssh(port, 'bob', AS_GUEST).sees('banned from this server');
  await ssh(port, 'robert', AS_GUEST).sees(PLAYING);
  expect(log).toContain('banned bob at 127.0.0.1 by ann');
});

test("the library's server lists players, speaks, kicks and keeps its limits", async () => {
  await expect(serve(parseMap(HALL), { maxPlayers: 0 })).rejects.toThrow('maxPlayers');
  const rules = [{ id: 'greeter', on: (event, game) => event.type === 'join' && game.say('Wipe your feet') }];
  const server = await serve(parseMap(HALL, { file: 'Hall' }), { port: 0, hostKey: keygen(), maxPlayers: 1, rules });
  onTestFinished(() => server.close());
  const ann = ssh(server.port, 'ann');
  await ann.sees('Wipe your feet');
  expect(server.players).toMatchObject([{ name: 'ann', room: 'Hall', way: 'ssh', guest: true }]);
  await ssh(server.port, 'bob').sees('full');
  server.say('Tea\x1b time');
  await ann.sees('*** Tea? time');
  expect([server.kick('bob'), server.kick('ann', 'bedtime'), server.players]).toEqual([false, true, []]);
  await ann.sees('raycast-term: bedtime');
});

test.each(['tick(game) { if (game.ticks > 5) broken(); }', 'on() { broken(); }'])(
  'a rule that throws in %s stops the server with its stack, once the terminals are back',
  async (hook) => {
    const program = `import { parseMap, serve } from '${new URL('../../dist/library/index.js', import.meta.url)}';
      const rules = [{ id: 'mine', ${hook} }];
      console.log((await serve(parseMap('@..'), { port: 0, hostKey: '${keygen()}', rules })).port);`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', program]);
    onTestFinished(() => void child.kill('SIGKILL'));
    const ended = Promise.all([once(child, 'close'), child.stderr.toArray()]);
    const ann = ssh(Number(await once(child.stdout, 'data')), 'ann');
    await ann.exited;
    expect([ann.emulator.state, ann.printed()]).toEqual([ann.found, 'raycast-term: the server is stopping']);
    const [[status], errors] = await ended;
    expect([status, errors.join('')]).toEqual([1, expect.stringMatching(/broken is not defined\n +at /)]);
  },
);

test('a state that is a file, or has no name, is refused in words', async () => {
  await expect(startServer({ state: keygen() })).rejects.toThrow('key is a file, and --state needs a folder');
  await expect(startServer({ state: '' })).rejects.toThrow('folder for --state is empty');
});

test('/restart reads the map’s file, and leaves the room alone if that is broken', async () => {
  const [home, key] = [folder(), keygen()];
  const server = await command(home, '--admins', `${key}.pub`);
  const ann = ssh(server.port, 'ann', { flags: ['-i', key] });
  await ann.sees(PLAYING);
  writeFileSync(join(home, 'yard.txt'), '+++\nname = ');
  ann.type('t/restart\r');
  await ann.sees('The room goes on as it was. yard.txt');
  writeFileSync(join(home, 'yard.txt'), YARD.replace('angle', 'name = "New"\nangle'));
  ann.type('t/restart\r');
  await until(() => expect(server.output()).toContain('restarted New by ann'));
});
