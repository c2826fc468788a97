import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';

const RECORDING = readFileSync(new URL('../released/0.2.0/recordings/crown.rec', import.meta.url), 'utf8');

/** A folder with two maps and a recording. `run` gives what a command, which must succeed, prints as errors. */
function folder(files = {}, home = folderWith({})('.')) {
  const path = folderWith({ 'a.txt': '#@.#', 'b.txt': '#@..$#', 'a.rec': RECORDING, ...files });
  const run = (line) => {
    const options = { cwd: path('.'), env: { HOME: home }, encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, [BIN, ...line.split(' ')], options);
    expect(status, stderr).toBe(0);
    return stderr;
  };
  return { path, run, backups: () => readdirSync(path('.')).filter((name) => name.includes('backup')) };
}

test.each([
  ['txt', 'render a.txt --format text', 'render b.txt --format text'],
  ['ans', 'render a.txt', 'render b.txt'],
  ['png', 'render a.txt', 'render b.txt'],
  ['html', 'export a.txt', 'export b.txt'],
  ['gif', 'replay a.rec --size 32x10 --fps 2 --to 1', 'replay a.rec --size 34x10 --fps 2 --to 1'],
  ['cast', 'replay a.rec --size 32x10 --fps 2 --to 1', 'replay a.rec --size 34x10 --fps 2 --to 1'],
])("a .%s file is replaced only while it is the command's own", (extension, first, second) => {
  const out = `out.${extension}`;
  const { path, run, backups } = folder({ [out]: 'mine' });
  expect(run(`${first} --out ${out}`)).toContain(`What ${out} held is now in out-backup-1.${extension}`);
  expect(readFileSync(path(`out-backup-1.${extension}`), 'utf8')).toBe('mine');

  const earlier = readFileSync(path(out));
  run(`${second} --out ${out}`);
  expect([backups().length, readFileSync(path(out)).equals(earlier)]).toEqual([1, false]);

  appendFileSync(path(out), 'an edit');
  const edited = readFileSync(path(out));
  run(`${second} --out ${out}`);
  expect(readFileSync(path(`out-backup-2.${extension}`)).equals(edited)).toBe(true);
});

test("another command's output goes to a backup", () => {
  const { run, backups } = folder();
  run('export a.txt --out page');
  run('render a.txt --out page');
  expect(backups()).toEqual(['page-backup-1']);
});

test('with no state folder, only an empty or equal file is replaced', () => {
  const { run, backups } = folder({ out: '' }, folderWith({ file: '' })('file'));
  for (const map of ['a.txt', 'a.txt', 'b.txt']) run(`render ${map} --out out`);
  expect(backups()).toEqual(['out-backup-1']);
});
