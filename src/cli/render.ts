import type { Command } from 'commander';
import { loadMap } from '../api/disk.ts';
import { createGame } from '../api/game.ts';
import { unwrap } from '../api/maps.ts';
import { renderFrame } from '../api/render.ts';
import { defaultsOf, type OptionsOf, pickOptions } from '../app/options/options.ts';
import { UsageError } from '../engine/schema/check.ts';
import { inputsOf } from '../hosts/node/disk.ts';
import { addFlags } from './flags.ts';
import { checkSubject, loadGame } from './game.ts';
import { writeOutFile } from './out-file.ts';
import { print } from './outcome.ts';

export function register(program: Command): void {
  addFlags(program.command('render'), 'render')
    .description('draw one frame, with no terminal needed')
    .argument('[map]', 'a map file, or the name of a packaged map')
    .addHelpText(
      'after',
      '\nExample:\n  raycast-term render dungeon --size 160x48 --format png --scale 6 --out dungeon.png',
    )
    .action(render);
}

async function render(name: string | undefined, flags: OptionsOf<'render'>): Promise<void> {
  checkSubject(name !== undefined, flags.game);
  const {
    size: [columns, rows],
    scale,
    out,
    format = out?.toLowerCase().endsWith('.png') ? 'png' : 'ansi',
  } = { ...defaultsOf('render'), ...flags };
  if (format === 'png' && !out && process.stdout.isTTY)
    throw new UsageError('a PNG is not for a terminal; name a file with --out');
  const own = await loadGame(flags.game);
  const map = loadMap(own?.mapFile ?? (name as string), {
    ...pickOptions('loadMap()', flags),
    rules: own?.definition.rules,
  });
  for (const warning of map.warnings) console.error(warning);
  const game = createGame(map, pickOptions('createGame()', flags));
  const frame = renderFrame(game, { ...pickOptions('renderFrame()', flags), columns, rows, at: undefined });
  const output = format === 'png' ? frame.png(scale) : frame[format]();
  if (out) writeOutFile('render', out, output, [...inputsOf(unwrap(map)), ...(own?.inputs ?? [])]);
  else print(output);
}
