import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { BIN, runInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

vi.setConfig({ testTimeout: 40_000 });

const cwd = mkdtempSync(join(tmpdir(), 'raycast-kit-'));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, '%s^r.txt'), '+++\n[legend]\n"壁" = { wall = "brick" }\n+++\n壁壁壁壁\n壁@.壁\n壁壁壁壁\n');

test('in a terminal, check prints a styled table whose columns line up and whose text stays text', async () => {
  const { emulator, exited } = runInPty(['check', '%s^r.txt'], { cwd });
  expect(await exited).toBe(0);
  const lines = emulator.text.split('\n');
  expect(lines[0]).toBe('%s^r.txt: ok');
  expect(emulator.xterm.buffer.active.getLine(0)?.getCell(0)?.getFgColor()).toBe(2);
  // The wide character takes two of the six columns.
  expect(lines.slice(4, 6)).toEqual(['  Symbol  Cells  Meaning', expect.stringMatching(/^ {2}壁 {9}10 {2}wall/)]);
});

test('NO_COLOR keeps the table but not its styles, and a pipe gets neither', async () => {
  const { emulator, exited } = runInPty(['check', '%s^r.txt'], { cwd, env: { NO_COLOR: '1' } });
  await exited;
  expect(emulator.received).toContain('Symbol');
  expect(emulator.received).not.toContain('\x1b');
  const piped = execFileSync(process.execPath, [BIN, 'check', '%s^r.txt'], { cwd, encoding: 'utf8' });
  expect(piped.split('\n')[3]).toMatch(/^ {2}壁 +10 {2}wall/);
});

test('list and serve end in tables', async () => {
  const list = runInPty(['list', 'maps']);
  const serve = runInPty(['serve', '--port', '0'], { env: { XDG_STATE_HOME: cwd } });
  await list.exited;
  expect(list.emulator.text).toMatch(/^ {2}tower +\d+x\d+ +\d+ {2}The tower$/m);
  await until(() => expect(serve.emulator.text).toMatch(/^ {2}Join with {2}ssh -p \d+ 127.0.0.1$/m));
});
