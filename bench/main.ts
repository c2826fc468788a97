// npm run bench [-- NAME...] runs the named benchmarks, or all of them. Each has a process to itself, so that one's
// heap and compiled code do not colour the next.
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';

const BENCHMARKS: Readonly<Record<string, () => Promise<void>>> = {
  frame: async () => (await import('./frame.ts')).benchFrame(),
  startup: async () => (await import('./startup.ts')).benchStartup(),
  world: async () => (await import('./world.ts')).benchWorld(),
  maps: async () => (await import('./maps.ts')).benchMaps(),
  links: async () => (await import('./links.ts')).benchLinks(),
  crowd: async () => (await import('./crowd.ts')).benchCrowd(),
};

const [first, ...rest] = process.argv.slice(2);
if (first === '--only') await BENCHMARKS[rest[0]]();
else {
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0].model}`);
  for (const name of first ? [first, ...rest] : Object.keys(BENCHMARKS)) {
    if (!Object.hasOwn(BENCHMARKS, name)) throw new Error(`the benchmarks are ${Object.keys(BENCHMARKS).join(', ')}`);
    const args = [...process.execArgv, '--expose-gc', process.argv[1], '--only', name];
    process.exitCode ||= spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
  }
}
