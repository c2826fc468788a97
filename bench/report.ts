import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixedText } from '../test/support/fixed-maps.ts';

/**
 * Writes the map of `check dungeon`, which other commands are measured by, and returns its path. It has no exit, so that
 * the time is that of starting up and reading a map, and not of the simulated player who would try to win it.
 */
export function writeYardstick(folder: string): string {
  const file = join(folder, 'yardstick.txt');
  writeFileSync(file, fixedText('dungeon').replace(',>', ',,'));
  return file;
}

/** Prints a titled table in Markdown, ready for docs/performance.md. The first column is set left, the others right. */
export function table(title: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  const widths = header.map((_, i) => Math.max(3, ...[header, ...rows].map((line) => (line[i] ?? '').length)));
  const rule = widths.map((width, i) => (i === 0 ? '-'.repeat(width) : ':'.padStart(width, '-')));
  console.log(`\n${title}\n`);
  for (const line of [header, rule, ...rows]) {
    const cells = widths.map((width, i) => (i === 0 ? line[i].padEnd(width) : (line[i] ?? '').padStart(width)));
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}

/** Prints a measured value beside its target, as met or MISSED. */
export function target(what: string, value: number, bound: 'at least' | 'at most', limit: number, unit = ''): void {
  const met = bound === 'at least' ? value >= limit : value <= limit;
  const show = (number: number): string => `${Number(number.toPrecision(3))}${unit}`;
  console.log(`  ${met ? 'met   ' : 'MISSED'}  ${what}: ${show(value)} (${bound} ${show(limit)})`);
}

/** The value that `share` of the samples do not exceed: 0.5 gives the median. */
export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(Math.ceil(share * samples.length) - 1, 0)];
}

/** Given several runs of the same calls, the mean over the calls of each one's least time. */
export function meanOfFastest(runs: readonly (readonly number[])[]): number {
  return runs[0].reduce((sum, _, call) => sum + Math.min(...runs.map((run) => run[call])), 0) / runs[0].length;
}
