import { Argument, type Command } from 'commander';
import type { ColorMode } from '../engine/cells/cells.ts';
import { printCatalogue } from './catalogue.ts';
import { colorsOption } from './options.ts';

export function register(program: Command): void {
  program
    .command('list')
    .description('show the packaged maps, textures and things')
    .addArgument(new Argument('[what]', 'only these').choices(['maps', 'textures', 'things']))
    .addOption(colorsOption())
    .addHelpText('after', '\nExample:\n  raycast-term list maps')
    .action((what: string | undefined, { colors }: { colors?: ColorMode }) => printCatalogue(what, colors));
}
