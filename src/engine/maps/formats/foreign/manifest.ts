// A spreadsheet level's list of textures: { "data": [{ "name", "src_directory", "frame_src_files", ... }] }.

import { basename, dirname, join } from 'pathe';
import { isTable } from '../../../schema/types.ts';
import { beside, type Files, filesIn, foldersAbove } from '../../files.ts';
import { quote, type Report, type Where } from '../../problems.ts';
import type { TexturePlan } from '../../schema/description.ts';
import { MAX_FRAMES, MAX_SYMBOLS } from '../../schema/limits.ts';
import { at, readSource, referTo } from '../../source.ts';
import { parseJson, TreeNode } from '../tree.ts';

export interface ManifestEntry {
  readonly texture: TexturePlan;
  readonly blocksAsWall: boolean;
  readonly blocksAsFloor: boolean;
}

/** Bits of an entry's `collision_mode`. */
const WALL_BIT = 0b010;
const FLOOR_BIT = 0b001;

/** The nearest manifest beside the map or above it, also in a `manifests` folder. */
export function findManifest(mapFile: string, files: Files): string | undefined {
  return foldersAbove(mapFile)
    .flatMap((folder) => [folder, join(folder, 'manifests')])
    .flatMap((folder) =>
      filesIn(files, folder).filter((file) => /^(?:textures?[_.-]?)?manifest\.json$/i.test(basename(file))),
    )
    .find(files.has);
}

/** The entries by lower-case name, or nothing if the file lists no textures. */
export function readManifest(file: string, report: Report): Map<string, ManifestEntry> | undefined {
  const source = readSource(file, report);
  const [root, tree] = parseJson(source, report);
  const items = [root, ...(isTable(root) ? [root.data, root.textures] : [])].find(Array.isArray);
  if (!items) return undefined;
  if (items.length > MAX_SYMBOLS) report.stop(at(source), `the manifest has more than ${MAX_SYMBOLS} entries`);

  const entries = new Map<string, ManifestEntry>();
  for (const [index, item] of items.entries()) {
    const {
      name,
      src_directory: folder = '',
      frame_src_files: frames,
      ...rest
    } = isTable(item) ? item : ({} as Record<string, unknown>);
    const { where } = new TreeNode(tree, item);
    const names = [frames].flat();
    if (
      typeof name !== 'string' ||
      typeof folder !== 'string' ||
      names.length === 0 ||
      !names.every((frame) => typeof frame === 'string')
    ) {
      report.warn(where, `entry ${index + 1} is left out: it needs a "name" and a list of "frame_src_files"`);
      continue;
    }
    const mode = Number(rest.collision_mode ?? WALL_BIT);
    if (!Number.isInteger(mode)) report.warn(where, `the "collision_mode" of ${quote(name)} must be like "0b010"`);
    if (names.length > MAX_FRAMES)
      report.warn(where, `${quote(name)} has over ${MAX_FRAMES} frames; the rest are left out`);
    const shown = names.slice(0, rest.is_animated === false ? 1 : MAX_FRAMES);
    const seconds = Number(rest.frame_duration);
    entries.set(name.trim().toLowerCase(), {
      texture: {
        where,
        files: shown.map((frame) => findImage(file, join(folder, frame), where, report)),
        seconds: seconds > 0 ? Math.min(seconds, 60) : undefined,
      },
      blocksAsWall: !Number.isInteger(mode) || (mode & WALL_BIT) !== 0,
      blocksAsFloor: (mode & FLOOR_BIT) !== 0,
    });
  }
  return entries;
}

/** Paths start from the folder that holds `manifests/`, or else from the manifest's own. */
function findImage(manifest: string, path: string, where: Where, report: Report): string {
  const paths = [
    referTo(manifest, path, where, report),
    beside(join(dirname(manifest), '..', basename(manifest)), path),
  ];
  if (basename(dirname(manifest)).toLowerCase() === 'manifests') paths.reverse();
  return paths.find(report.origin.has) ?? paths[0];
}
