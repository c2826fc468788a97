/** Prints a titled table: the first column is set left, the others right. */
export function table(title: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, ...rows];
  const widths = header.map((_, column) => Math.max(...lines.map((line) => (line[column] ?? '').length)));
  console.log(`\n${title}\n`);
  for (const line of lines) {
    console.log(
      `  ${line.map((text, i) => (i === 0 ? text.padEnd(widths[i]) : text.padStart(widths[i]))).join('   ')}`,
    );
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
