// Finds and parses the TOML files that a map's `include` names. `readSettings` checks and merges what they hold.

import { basename, isAbsolute } from 'pathe';
import { type Field, inside, isTable, valueAt } from '../schema/types.ts';
import { beside } from './files.ts';
import { readHeaderToml } from './formats/native/toml.ts';
import { type IncludedPath, quote, type Report } from './problems.ts';
import type { Name } from './schema/description.ts';
import { MAX_INCLUDED_BYTES, MAX_INCLUDED_FILES } from './schema/limits.ts';
import { includeList, type SettingsDocument } from './schema/map-keys.ts';
import { at, readSource, referTo } from './source.ts';

/** The names of the packaged maps mean the same from any folder. */
const isPackagedName = (name: string, { content }: Report): boolean =>
  /^[\w-]+$/.test(name) && content.maps.find(name.toLowerCase()) !== undefined;

function includesOf({ value, field }: SettingsDocument): Name[] {
  const [key, written] = valueAt(value, 'include') ?? [];
  return (key && includeList(written, inside(field, key))) || [];
}

/**
 * Every file that a map includes, directly or not, from the lowest priority to the highest: a file follows all that it
 * includes, and a list keeps its order. A file that is included twice is read once.
 */
export function readIncludes(map: SettingsDocument, report: Report): SettingsDocument[] {
  const documents: SettingsDocument[] = [];
  /** By their paths from the map's folder, which are the same wherever the map is read from. */
  const seen = new Set<string>();
  let bytes = 0;

  /** A name such as "wall.dark" looks like a file, but is none if a table such as `[textures]` defines it. */
  const isDefined = (name: string): boolean =>
    [map, ...documents].some(({ value }) =>
      Object.values(Object(value)).some((table) => isTable(table) && Object.hasOwn(table, name)),
    );

  /** `chain` leads from the map to `parent`. `via` is how the map reaches `parent`, unless that is the map itself. */
  const visit = (parent: SettingsDocument, chain: readonly string[], via?: IncludedPath): void => {
    for (const { name, where } of includesOf(parent)) {
      const file = referTo(parent.file, name, where, report);
      const path = beside(chain[chain.length - 1], name);
      if (chain.includes(path)) {
        const loop = [...chain.slice(chain.indexOf(path)), path].map(quote).join(' includes ');
        report.stop(where, `these files include each other in a loop: ${loop}`);
      }
      if (seen.has(path)) continue;
      if (seen.add(path).size > MAX_INCLUDED_FILES) {
        report.stop(where, `a map may include at most ${MAX_INCLUDED_FILES} files in all`);
      }
      try {
        bytes += report.read(file).length;
      } catch (error) {
        report.stop(where, `cannot include ${file}: ${(error as Error).message}`);
      }
      if (bytes > MAX_INCLUDED_BYTES) {
        report.stop(where, `the included files are over the limit of ${MAX_INCLUDED_BYTES >> 20} MB in all`);
      }

      const here = via ? { ...via, path: beside(via.path, name) } : { include: name, path: basename(name) };
      const fromMap: Field['fromMap'] = (written, _, isMap) => {
        const isFile = isMap ? !isPackagedName(written, report) : /\.[a-z]\w*$/i.test(written) && !isDefined(written);
        if (!isFile || isAbsolute(written)) return written;
        report.includedPaths.push({ include: here.include, path: beside(here.path, written) });
        return beside(path, written);
      };
      const [value, field] = readIncludedToml(file, report);
      if (Object.keys(Object(value)).length === 0)
        report.warn(where, `the included file ${quote(name)} has no settings`);
      const document = { file, value, field: { ...field, fromMap } };
      visit(document, [...chain, path], here);
      documents.push(document);
    }
  };
  visit(map, [basename(map.file)]);
  return documents;
}

/** The file is plain TOML, or has its TOML between `+++` lines, as a map has. */
function readIncludedToml(file: string, report: Report): [unknown, Field] {
  const source = readSource(file, report);
  const [first = -1, last] = source.lines.flatMap((line, index) => (line.trim() === '+++' ? index : []));
  if (first >= 0 && last === undefined) report.stop(at(source, first), 'an included file needs no +++ line; remove it');
  const [value, field] = readHeaderToml(source, first + 1, last ?? source.lines.length, report);
  const [changes] = valueAt(value, 'changes') ?? [];
  if (changes) report.error(field.locate([changes], 'key'), '"changes" belong to one map, and cannot be included');
  return [value, field];
}
