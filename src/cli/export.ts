import { dirname } from 'node:path';
import type { Command } from 'commander';
import { headline } from '../engine/maps/problems.ts';
import type { MapOptions } from '../engine/maps/schema/description.ts';
import { printable } from '../engine/world/text.ts';
import { inputsOf, loadMap } from '../hosts/node/disk.ts';
import { exportPage } from '../hosts/node/export.ts';
import { isSameFile, writeOutput } from '../hosts/node/output.ts';
import { addMapOptions } from './map-options.ts';
import { printLine } from './outcome.ts';

interface Flags extends MapOptions {
  readonly out: string;
  readonly root?: string;
}

export function register(program: Command): void {
  addMapOptions(program.command('export'))
    .description('write one HTML file that plays a map or a campaign in a browser')
    .argument('<map>', 'a map or campaign file, or the name of a packaged one')
    .requiredOption('--out <file>', 'the page to write')
    .option('--root <folder>', "embed only files under this folder (default: the map's own)")
    .addHelpText('after', '\nExample:\n  raycast-term export campaign --out game.html')
    .action(write);
}

function write(name: string, flags: Flags): void {
  const map = loadMap(name, flags);
  const { out, root = dirname(map.file) } = flags;
  for (const warning of map.warnings) console.error(headline(warning));
  const { html, embedded: inputs } = exportPage(map, root);
  writeOutput(out, html, { inputs: [...inputs, ...inputsOf(map)] });
  const size = `${Math.ceil(Buffer.byteLength(html) / 1000)} kB`;
  const lines = [`Wrote ${out} (${size}), with ${inputs.length > 0 ? 'these files:' : 'only packaged maps.'}`];
  const tell = isSameFile(out, '/dev/stdout') ? console.error : printLine;
  tell([...lines, ...inputs.map((path) => `  ${path}`)].map(printable).join('\n'));
}
