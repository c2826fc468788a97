import { dirname } from 'node:path';
import type { Command } from 'commander';
import { exploreMap } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import { headline } from '../engine/maps/problems.ts';
import { UsageError } from '../engine/schema/check.ts';
import { printable } from '../engine/world/text.ts';
import { disk, inputsOf, loadMap } from '../hosts/node/disk.ts';
import { exportPage } from '../hosts/node/export.ts';
import { findGameFile } from '../hosts/node/game-file.ts';
import { isSameFile } from '../hosts/node/output.ts';
import { addFlags } from './flags.ts';
import { checkSubject, loadGame } from './game.ts';
import { writeOutFile } from './out-file.ts';
import { printLine } from './outcome.ts';

export function register(program: Command): void {
  addFlags(program.command('export'), 'export')
    .description('write one HTML file that plays a map or a campaign in a browser')
    .argument('[map]', 'a map or campaign file, the name of a packaged one, or explore for the open world')
    .addHelpText(
      'after',
      '\nExamples:\n  raycast-term export campaign --out game.html\n  raycast-term export --game game.ts --out game.html\n  raycast-term export explore --seed 7 --out world.html',
    )
    .action(write);
}

function warnOfRules(name: string, out: string): void {
  const file = disk.has(name) && findGameFile(name);
  if (!file) return;
  const advice = `to include them, run: raycast-term export --game ${file} --out ${out}`;
  console.error(printable(`${name}: warning: this page leaves out the rules of ${file}; ${advice}`));
}

async function write(name: string | undefined, flags: OptionsOf<'export'> & { readonly out: string }): Promise<void> {
  checkSubject(name !== undefined, flags.game);
  const isExplore = name === 'explore';
  if (flags.seed !== undefined && !isExplore)
    throw new UsageError('--seed chooses an open world: raycast-term export explore --seed 7 --out world.html');
  if (name !== undefined) warnOfRules(name, flags.out);
  const file = await loadGame(flags.game, true);
  const game = file && { ...file.open(flags), code: file.bundle.code };
  const map = game?.map ?? (isExplore ? exploreMap(flags.seed ?? 0) : loadMap(name as string, flags));
  const { out, root = dirname(flags.game ?? map.file) } = flags;
  for (const warning of map.problems) console.error(headline(warning));
  const { html, embedded } = exportPage(map, file?.definition.map ?? (name as string), root, game);
  const inputs = [...(file?.inputs ?? []), ...embedded];
  writeOutFile('export', out, html, [...inputs, ...(isExplore ? [] : inputsOf(map))]);
  const size = `${Math.ceil(Buffer.byteLength(html) / 1000)} kB`;
  const lines = [
    `Wrote ${out} (${size}), with ${inputs.length > 0 ? 'these files:' : isExplore ? 'the open world.' : 'only packaged maps.'}`,
  ];
  const print = isSameFile(out, '/dev/stdout') ? console.error : printLine;
  print([...lines, ...inputs.map((path) => `  ${path}`)].map(printable).join('\n'));
}
