import { type Command, Option } from 'commander';
import { LIMITS, UsageError } from '../api/checks.ts';
import { loadMap } from '../api/disk.ts';
import { createGame } from '../api/game.ts';
import { type MapOptions, unwrap } from '../api/maps.ts';
import { renderFrame } from '../api/render.ts';
import type { Detail } from '../engine/cells/picture.ts';
import { inputsOf } from '../hosts/node/disk.ts';
import { writeOutput } from '../hosts/node/output.ts';
import { addMapOptions } from './map-options.ts';
import { addViewOptions, detailOption, integerIn, sizeIn, type ViewFlags } from './options.ts';
import { print } from './outcome.ts';

interface Flags extends ViewFlags, MapOptions {
  readonly size?: [number, number];
  readonly format?: 'ansi' | 'text' | 'png';
  readonly out?: string;
  readonly viewOnly?: boolean;
  readonly scale?: number;
  readonly detail?: Detail;
}

export function register(program: Command): void {
  addMapOptions(addViewOptions(program.command('render')))
    .description('draw one frame, with no terminal needed')
    .argument('<map>', 'a map file, or the name of a packaged map')
    .option('--size <COLSxROWS>', 'size in cells (default: 80x24)', sizeIn(1, LIMITS.columns, LIMITS.rows))
    .addOption(
      new Option('--format <format>', 'default: ansi, or png if --out ends in .png').choices(['ansi', 'text', 'png']),
    )
    .addOption(detailOption())
    .option('--out <file>', 'write here, and not to standard output')
    .option('--view-only', 'leave out the minimap and every overlay')
    .option('--scale <n>', 'PNG pixels for each pixel; text shows from 4 (default: 1)', integerIn(1, LIMITS.scale))
    .addHelpText(
      'after',
      '\nExample:\n  raycast-term render dungeon --size 160x48 --format png --scale 6 --out dungeon.png',
    )
    .action(render);
}

function render(name: string, flags: Flags): void {
  const { size: [columns, rows] = [], out, format = out?.toLowerCase().endsWith('.png') ? 'png' : 'ansi' } = flags;
  if (format === 'png' && !out && process.stdout.isTTY)
    throw new UsageError('a PNG is not for a terminal; name a file with --out');
  const { walls, floors, manifest, level, cellWidth } = flags;
  const map = loadMap(name, { walls, floors, manifest, level, cellWidth });
  for (const warning of map.warnings) console.error(warning);
  const { at, seed, colors, fov, flat, viewOnly, detail } = flags;
  const frame = renderFrame(createGame(map, { at, seed }), { columns, rows, colors, fov, flat, viewOnly, detail });
  const output = format === 'png' ? frame.png(flags.scale) : frame[format]();
  if (out) writeOutput(out, output, { inputs: inputsOf(unwrap(map)) });
  else print(output);
}
