import type { Command } from 'commander';
import { findWarnings, legendRows, summarize } from '../core/maps/inspect.ts';
import { type LoadedMap, MapError, type MapOptions } from '../core/maps/load.ts';
import { headline, showProblem } from '../core/maps/problems.ts';
import { printableJson } from '../core/world/json.ts';
import { loadMap } from '../hosts/node/disk.ts';
import { isForPeople, styled, table } from '../hosts/terminal/kit.ts';
import { addMapOptions } from './map-options.ts';

const EXAMPLES = `
Examples:
  raycast-term check level.txt
  raycast-term check maps/*.cub
  raycast-term check rogue.txt --walls '-|' --json`;

export function register(program: Command): void {
  addMapOptions(program.command('check'))
    .description('say how maps are read, and what is wrong with them')
    .argument('<maps...>', 'map files, or the names of packaged maps')
    .option('--json', 'print one line of JSON for each map')
    .addHelpText('after', EXAMPLES)
    .action(check);
}

function styledSummary(map: LoadedMap, warnings: number): string {
  const [verdict, ...facts] = summarize(map, warnings, []).split('\n');
  const legend = table(
    [{ title: 'Symbol', style: 'cyan' }, { title: 'Cells', right: true }, { title: 'Meaning' }],
    legendRows(map),
  );
  return [styled(verdict, warnings > 0 ? 'yellow' : 'green'), ...facts, '', ...legend].join('\n');
}

function check(names: readonly string[], options: MapOptions & { json?: boolean }): void {
  const several = names.length > 1;
  for (const file of names) {
    let map: LoadedMap;
    try {
      map = loadMap(file, options);
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      console.error(error.message);
      if (options.json && several) console.log(printableJson({ file, errors: error.problems.map(headline) }));
      process.exitCode = 1;
      continue;
    }
    const warnings = findWarnings(map);
    if (options.json) {
      const { width, height, levels, walls } = map;
      const start = { x: map.start.x, y: map.start.y, angle: map.start.angle };
      console.log(
        printableJson({
          ...(several && { file }),
          width,
          height,
          levels,
          walls,
          start,
          warnings: warnings.map(headline),
        }),
      );
    } else {
      for (const warning of warnings) console.error(showProblem(warning));
      console.log((isForPeople(process.stdout) ? styledSummary : summarize)(map, warnings.length));
    }
  }
}
