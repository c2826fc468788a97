// npm run bench [-- NAME...] runs the named benchmarks, or all of them. Each has a process to itself, so that one's
// heap and compiled code do not colour the next.

import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { bundle } from '../scripts/bundle.ts';

const NAMES = [
  'frame',
  'opentui',
  'calls',
  'gif',
  'detail',
  'startup',
  'world',
  'state',
  'saves',
  'maps',
  'small',
  'commands',
  'page',
  'links',
  'crowd',
  'net',
  'server',
];
/** These time the engine in their own process, so they are bundled as the command is. */
const BUNDLED = ['frame', 'opentui', 'calls', 'world', 'state', 'saves', 'small'];
const BUNDLE = 'node_modules/.cache/bench.cjs';

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : NAMES) {
  if (!NAMES.includes(name)) throw new Error(`the benchmarks are ${NAMES.join(', ')}`);
  const source = `import { bench${name[0].toUpperCase()}${name.slice(1)} as run } from './bench/${name}.ts'; run();`;
  if (BUNDLED.includes(name)) await bundle(source, BUNDLE);
  const args = BUNDLED.includes(name) ? [BUNDLE] : ['--import', 'tsx', '--input-type=module', '--eval', source];
  const { status } = spawnSync(process.execPath, ['--expose-gc', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
