import type { Command } from 'commander';
import type { OptionsOf } from '../app/options/options.ts';
import { findDoubt } from '../app/solver/solver.ts';
import { type Inspection, inspect, legendRows, summarize } from '../engine/maps/check/inspect.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { headline, MapError, type Problem, quote, Report, showProblem } from '../engine/maps/problems.ts';
import { atFile } from '../engine/maps/source.ts';
import { printableJson } from '../engine/world/text.ts';
import { loadMap } from '../hosts/node/disk.ts';
import { SoundDecoder } from '../hosts/node/sound-decoder.ts';
import { isForPeople, styled, table } from '../hosts/terminal/kit.ts';
import { addFlags } from './flags.ts';
import { checkSubject, loadGame } from './game.ts';
import { printLine } from './outcome.ts';

const EXAMPLES = `
Examples:
  raycast-term check level.txt
  raycast-term check maps/*.cub
  raycast-term check rogue.txt --walls '-|' --json`;

export function register(program: Command): void {
  addFlags(program.command('check'), 'check')
    .description('say how maps are read, and what is wrong with them')
    .argument('[maps...]', 'map or campaign files, or the names of packaged maps')
    .addHelpText('after', EXAMPLES)
    .action(check);
}

function styledSummary(map: LoadedMap, warnings: number, doubt?: string): string {
  const [verdict, ...facts] = summarize(map, warnings, doubt, []).split('\n');
  const legend = table(
    [{ title: 'Symbol', style: 'cyan' }, { title: 'Cells', right: true }, { title: 'Meaning' }],
    legendRows(map),
  );
  return [styled(verdict, warnings > 0 || doubt ? 'yellow' : 'green'), ...facts, '', ...legend].join('\n');
}

async function check(names: readonly string[], options: OptionsOf<'check'>): Promise<void> {
  checkSubject(names.length > 0, options.game);
  const game = await loadGame(options.game);
  for (const file of game ? [game.mapFile] : names) {
    try {
      const map = game?.open(options).map ?? loadMap(file, options);
      const several = names.length > 1 || map.campaign !== undefined;
      for (const result of inspect(map, options.level !== undefined))
        await print(result, several ? file : undefined, options);
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      await print(error, names.length > 1 ? file : undefined, options);
    }
  }
}

/** Loading a map reads only the headers of its sound files. This decodes them, as playing would. */
async function findDamagedSounds(map: LoadedMap): Promise<Problem[]> {
  const decoder = new SoundDecoder();
  const report = new Report();
  for (const sound of map.sounds.values()) {
    if (!sound || typeof sound.data === 'string') continue;
    const message = `the sound ${quote(sound.name)} is left out: it cannot be decoded`;
    await decoder.decode(sound.data).catch(() => report.warn(atFile(map.campaign?.map.file ?? map.file), message));
  }
  decoder.close();
  return report.problems();
}

/** `file` is given when several maps are checked, so that each line of JSON says which it is about. */
async function print(result: Inspection, file: string | undefined, { json }: OptionsOf<'check'>): Promise<void> {
  if (result instanceof MapError) {
    console.error(result.message);
    if (json && file !== undefined) printLine(printableJson({ file, errors: result.problems.map(headline) }));
    process.exitCode = 1;
    return;
  }
  const { map, carried } = result;
  const warnings = [...result.warnings, ...(await findDamagedSounds(map))];
  const doubt = findDoubt(map, carried);
  if (json) {
    const { width, height, levels, walls, campaign } = map;
    const start = { x: map.start.x, y: map.start.y, angle: map.start.angle };
    const place = { file, level: campaign?.level, map: campaign?.map.file };
    const found = { warnings: warnings.map(headline), unproven: doubt };
    printLine(printableJson({ ...place, width, height, levels, walls, start, ...found }));
  } else {
    for (const warning of warnings) console.error(showProblem(warning));
    printLine((isForPeople(process.stdout) ? styledSummary : summarize)(map, warnings.length, doubt));
  }
}
