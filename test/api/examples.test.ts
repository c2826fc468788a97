import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { generateMap } from '../../src/api/index.ts';
import { BIN, spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

const node = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 50_000 });
const start = (name) => spawnInPty(process.execPath, [`examples/${name}.js`], { env: { COLORTERM: 'truecolor' } });

test.each(['1', '2'])('the agent finds the exit of maze %s', (seed) => {
  expect(node('examples/agent.js', seed)).toMatch(/^Found the exit after \d+ cells/);
});

test('the pane shows the view beside its own text, and follows the keys', async () => {
  // The shell keeps the pty open: what is still unread when it closes can be lost.
  const script = '"$0" examples/pane.js; echo "status $?"; read line';
  const { emulator, type } = spawnInPty('sh', ['-c', script, process.execPath], { env: { COLORTERM: 'truecolor' } });
  await until(() => expect(emulator.text).toMatch(/^▀[▀ ]{55} {2}In view:/m));
  const before = Number(/Facing (\d+)/.exec(emulator.text)[1]);
  type('\x1b[C');
  await until(() => expect(emulator.text).toContain(`Facing ${(before + 14) % 360}°`));
  type('q');
  await until(() => expect(emulator.text).toContain('status 0'));
  expect(emulator.state.screen).toBe('normal');
});

test('the game with its own rules counts the gems, and tells how it ended', async () => {
  const { emulator, type, exited } = start('own-rules');
  await until(() => expect(emulator.text).toContain('Gems left: 4'));
  await until(() => {
    type('w');
    expect(emulator.text).toContain('Gems left: 3');
  });
  type('\x03');
  expect(await exited).toBe(0);
  expect(emulator.text).toContain('The ice won, with 250 points.');
});

test('generateMap gives what the command prints', () => {
  expect(generateMap('cave', { seed: 3, width: 20, height: 12 })).toBe(
    node(BIN, 'generate', 'cave', '--seed', '3', '--size', '20x12'),
  );
  expect(() => generateMap('cave', { width: 5 })).toThrow(/from 9 to 512/);
});
