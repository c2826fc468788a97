import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { OptionsOf } from '../app/options/options.ts';
import { headline } from '../engine/maps/problems.ts';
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
    .argument('<map>', 'a map or campaign file, or the name of a packaged one')
    .addHelpText('after', '\nExample:\n  raycast-term export campaign --out game.html')
    .action(write);
}

function write(name: string, flags: OptionsOf<'export'> & { readonly out: string }): void {
  const map = loadMap(name, flags);
  const { out, root = dirname(map.file) } = flags;
  for (const warning of map.problems) console.error(headline(warning));
  const { html, embedded: inputs } = exportPage(map, root);
  writeOutFile('export', out, html, [...inputs, ...inputsOf(map)]);
  const size = `${Math.ceil(Buffer.byteLength(html) / 1000)} kB`;
  const lines = [`Wrote ${out} (${size}), with ${inputs.length > 0 ? 'these files:' : 'only packaged maps.'}`];
  const print = isSameFile(out, '/dev/stdout') ? console.error : printLine;
  print([...lines, ...inputs.map((path) => `  ${path}`)].map(printable).join('\n'));
}
