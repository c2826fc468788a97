import { dirname } from 'node:path';
import type { Command } from 'commander';
import { exploreMap } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import { headline } from '../engine/maps/problems.ts';
import { UsageError } from '../engine/schema/check.ts';
import { printable } from '../engine/world/text.ts';
import { inputsOf, loadMap } from '../hosts/node/disk.ts';
import { exportPage } from '../hosts/node/export.ts';
import { isSameFile } from '../hosts/node/output.ts';
import { addFlags } from './flags.ts';
import { writeOutFile } from './out-file.ts';
import { printLine } from './outcome.ts';

export function register(program: Command): void {
  addFlags(program.command('export'), 'export')
    .description('write one HTML file that plays a map or a campaign in a browser')
    .argument('<map>', 'a map or campaign file, the name of a packaged one, or explore for the open world')
    .addHelpText(
      'after',
      '\nExamples:\n  raycast-term export campaign --out game.html\n  raycast-term export explore --seed 7 --out world.html',
    )
    .action(write);
}

function write(name: string, flags: OptionsOf<'export'> & { readonly out: string }): void {
  const isExplore = name === 'explore';
  if (flags.seed !== undefined && !isExplore)
    throw new UsageError('--seed chooses an open world: raycast-term export explore --seed 7 --out world.html');
  const map = isExplore ? exploreMap(flags.seed ?? 0) : loadMap(name, flags);
  const { out, root = dirname(map.file) } = flags;
  for (const warning of map.problems) console.error(headline(warning));
  const { html, embedded: inputs } = exportPage(map, root);
  writeOutFile('export', out, html, [...inputs, ...(isExplore ? [] : inputsOf(map))]);
  const size = `${Math.ceil(Buffer.byteLength(html) / 1000)} kB`;
  const lines = [
    `Wrote ${out} (${size}), with ${inputs.length > 0 ? 'these files:' : isExplore ? 'the open world.' : 'only packaged maps.'}`,
  ];
  const print = isSameFile(out, '/dev/stdout') ? console.error : printLine;
  print([...lines, ...inputs.map((path) => `  ${path}`)].map(printable).join('\n'));
}
