import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { percentile, table, target } from './report.ts';

/** The larger grid has ten times the cells. */
const SIDES = [632, 2000];
const RUNS = 3;

/** Each writes a row from its cells, 1 for a wall. No start is marked, so the whole grid is searched for one. */
const FORMATS: Record<string, (cells: number[]) => string> = {
  'grid.txt': (cells) => cells.map((wall) => (wall ? '#' : '.')).join(''),
  'numbers.txt': (cells) => cells.join(' '),
  'sheet.csv': (cells) => cells.map((wall) => (wall ? 'brick' : '')).join(','),
};

/** One cold load by the built program, in a process of its own. */
const PROBE = `
  const { loadMap } = await import(${JSON.stringify(new URL('../dist/hosts/node/disk.js', import.meta.url).href)});
  const start = performance.now();
  loadMap(process.argv[1]);
  console.log(JSON.stringify({ ms: performance.now() - start, megabytes: process.resourceUsage().maxRSS / 1024 }));`;

function measure(file: string): { ms: number; megabytes: number } {
  const load = (): string => execFileSync(process.execPath, ['--input-type=module', '-e', PROBE, file]).toString();
  const runs = Array.from({ length: RUNS }, (): { ms: number; megabytes: number } => JSON.parse(load()));
  const times = runs.map((run) => run.ms);
  return { ms: percentile(times, 0.5), megabytes: Math.max(...runs.map((run) => run.megabytes)) };
}

/** A hall with a wall round it and pillars on a fifth of its floor. */
function hall(side: number, write: (cells: number[]) => string): string {
  const isWall = (x: number, y: number): boolean =>
    x % (side - 1) === 0 || y % (side - 1) === 0 || (x + 2 * y) % 5 === 0;
  const row = (y: number): number[] => Array.from({ length: side }, (_, x) => Number(isWall(x, y)));
  return Array.from({ length: side }, (_, y) => write(row(y))).join('\n');
}

export async function benchMaps(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
  try {
    const results = Object.entries(FORMATS).map(([name, write]) => {
      const [small, large] = SIDES.map((side) => {
        writeFileSync(join(folder, name), hall(side, write));
        return measure(join(folder, name));
      });
      return { name, small, large, ratio: large.ms / small.ms };
    });
    table(
      'Loading a large map',
      ['file', '632x632 ms', '2000x2000 ms', 'ratio', 'peak MB'],
      results.map(({ name, small, large, ratio }) => [
        name,
        small.ms.toFixed(0),
        large.ms.toFixed(0),
        ratio.toFixed(1),
        large.megabytes.toFixed(0),
      ]),
    );
    target(
      'load time for ten times the cells, worst format',
      Math.max(...results.map(({ ratio }) => ratio)),
      'at most',
      12,
      'x',
    );
    target(
      'peak memory at 2000x2000, worst format',
      Math.max(...results.map(({ large }) => large.megabytes)),
      'at most',
      300,
      ' MB',
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
