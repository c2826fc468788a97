import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Content, Sound } from '../sim/content.ts';
import { type Campaign, type CampaignEntry, isCampaign, levelAfter, levelNamed, readCampaign } from './campaign.ts';
import { type CompiledMap, compile } from './compile/compile.ts';
import { isPng } from './compile/images.ts';
import { SoundLoader } from './compile/sounds.ts';
import { beside, type Files, packagedFile, withPackaged } from './files.ts';
import { readAnyFormat } from './formats/readers.ts';
import { didYouMean, headline, type IncludedPath, MapError, type Problem, quote, Report } from './problems.ts';
import type { MapDescription, ReadOptions } from './schema/description.ts';
import { atFile, readBytes } from './source.ts';
import { findTargets } from './targets.ts';

/** A level's place in its campaign. */
interface CampaignLevel extends Campaign, Pick<CampaignEntry, 'before' | 'after'> {
  /** Counting from 1. */
  readonly level: number;
  /** The level as a map by itself. */
  readonly map: LoadedMap;
  readonly titleMusic?: Sound;
}

export interface LoadedMap extends CompiledMap {
  /** For a level of a campaign, the campaign's file; `options.level` says which level. */
  readonly file: string;
  readonly campaign?: CampaignLevel;
  readonly options: ReadOptions;
  /** The files that it was read from, among which its next map is looked for. */
  readonly origin: Files;
  /** Every file that was read or looked for. */
  readonly files: readonly string[];
  /** Those of them that were not there. */
  readonly missing: ReadonlySet<string>;
  /** The bytes that it was made from, by path, its own among them. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** A hash of the map's text, whatever its line endings. */
  readonly id: string;
  /** The lowest `READER_VERSION` that reads it this way, unless that is 1. */
  readonly readerVersion?: number;
  readonly warnings: readonly string[];
  /** Its warnings, with their places. */
  readonly problems: readonly Problem[];
  /** The text of a map in our own format. */
  readonly source?: string;
  /** The files that its included files name. */
  readonly includedPaths: readonly IncludedPath[];
  /** What the reader made of the file. */
  readonly description: MapDescription;
}

/** The packaged map or campaign that `dungeon`, `dungeon.txt` or `maps/dungeon.txt` stands for. */
function findPackaged({ maps }: Content, name: string): string | undefined {
  const stem = /^(?:\.[/\\])?(?:maps[/\\])?([\w-]+)(?:\.txt|\.toml)?$/.exec(name)?.[1].toLowerCase() ?? '';
  const file = maps.find(stem);
  return file && packagedFile(file);
}

/** Reads one of `files` in any format, or the packaged map of that name. Throws a `MapError`. */
export function loadMap(content: Content, nameOrPath: string, options: ReadOptions = {}, files?: Files): LoadedMap {
  const report = new Report(withPackaged(content, files), content);
  const file = report.origin.has(nameOrPath) ? nameOrPath : (findPackaged(content, nameOrPath) ?? nameOrPath);
  if (isMissing(file, report.origin)) {
    const { names } = content.maps;
    const hint = didYouMean(file.replace(/^maps\/|\.txt$/g, ''), names, `; the packaged maps are ${names.join(', ')}`);
    report.files.add(file);
    report.stop(atFile(file), `there is no such file${hint}`);
  }
  return loadFile(file, options, report);
}

/** A folder, or a file that cannot be read, is not missing, and gets a message of its own. */
function isMissing(file: string, files: Files): boolean {
  try {
    return !files.has(file) && !files.read(file);
  } catch {
    return false;
  }
}

/** Reads a map from text. `file` names it in messages, and is where its images are looked for. Throws a `MapError`. */
export function parseMap(
  content: Content,
  text: string,
  options: ReadOptions & { file?: string } = {},
  files?: Files,
): LoadedMap {
  const { file = 'map' } = options;
  const report = new Report(withPackaged(content, files), content);
  report.contents.set(file, new TextEncoder().encode(text));
  return loadFile(file, options, report);
}

function loadFile(file: string, options: ReadOptions, report: Report): LoadedMap {
  const bytes = readBytes(file, report);
  if (isCampaign(file, bytes)) return loadLevel(file, options, report);
  report.readerVersion = options.readerVersion ?? report.readerVersion;
  for (;;) {
    try {
      return build(bytes, file, options, report);
    } catch (error) {
      if (!(error instanceof MapError && report.resetForRetry())) throw error;
    }
  }
}

/** The file that a map's exit leads to: beside the map, or else packaged. */
export function findNext({
  file,
  next,
  origin,
  content,
}: Pick<LoadedMap, 'file' | 'next' | 'origin' | 'content'>): string | undefined {
  if (next === undefined) return undefined;
  return [beside(file, next), beside(file, `${next}.txt`)].find(origin.has) ?? findPackaged(content, next);
}

/** The map that the exit leads to, or that a `go` names in its place. Throws a `MapError` if that is missing or broken. */
export function loadNext(map: LoadedMap, go?: string): LoadedMap | undefined {
  const { file, origin, campaign, content } = map;
  const follow = (from: string, next: string): string =>
    findNext({ file: from, next, origin, content }) ?? beside(from, next);
  if (!campaign) {
    const next = go ?? map.next;
    return next === undefined ? undefined : loadMap(content, follow(file, next), {}, origin);
  }
  const pathOf = (level: CampaignEntry): string => follow(file, level.map.name);
  const named = go === undefined ? undefined : follow(pathOf(campaign.levels[campaign.level - 1]), go);
  const index =
    named === undefined
      ? levelAfter(campaign, campaign.level - 1)
      : campaign.levels.findIndex((level) => pathOf(level) === named);
  if (index >= 0) return loadMap(content, file, { level: String(index + 1) }, origin);
  return named === undefined ? undefined : loadMap(content, named, {}, origin);
}

/** Loads the level of a campaign that the options ask for. With no level named, it checks that all their files exist. */
function loadLevel(file: string, options: ReadOptions, report: Report): LoadedMap {
  const campaign = readCampaign(file, report);
  const { levels } = campaign;
  const { origin, content } = report;
  const { readerVersion } = options;
  const index = levelNamed(campaign, options.level, file, report);
  const { map: named, level, walls = options.walls, carry, before, after } = levels[index];
  const find = (next: string): string | undefined => findNext({ file, next, origin, content });
  for (const { name, where } of options.level === undefined ? levels.map((each) => each.map) : [named]) {
    if (find(name)) continue;
    report.files.add(beside(file, name));
    report.error(where, `the map ${quote(name)} is neither beside this campaign nor packaged`);
  }
  report.throwIfFailed();
  const path = find(named.name) as string;
  if (origin.has(path) && isCampaign(path, readBytes(path, report))) {
    report.stop(named.where, 'this is a campaign, and a level must be a map');
  }
  const map = loadMap(content, path, { walls, level, readerVersion }, origin);
  const titleMusic = campaign.music && new SoundLoader(file, report).use(campaign.music);
  report.throwIfFailed();
  return {
    ...map,
    file,
    campaign: { ...campaign, level: index + 1, before, after, map, titleMusic },
    options: { walls: options.walls, level: String(index + 1), readerVersion: map.options.readerVersion },
    next: levels[levelAfter(campaign, index)]?.map.name,
    kit: { ownTools: new Map(), ...map.kit, ...(carry && { carry }) },
    files: [...new Set([file, ...map.files, ...report.files])],
    missing: new Set([...map.missing, ...report.missing]),
    contents: new Map([...report.contents, ...map.contents]),
    problems: [...report.problems(), ...map.problems],
    warnings: [...report.problems().map(headline), ...map.warnings],
    source: undefined,
  };
}

function build(bytes: Uint8Array, file: string, given: ReadOptions, report: Report): LoadedMap {
  const { walls, floors, manifest, level, cellWidth, readerVersion } = given;
  const options = { walls, floors, manifest, level, cellWidth, readerVersion };
  const [read, source] = readAnyFormat(file, bytes, options, report);
  const description = findTargets(read, report);
  const map = compile(description, file, report);
  report.throwIfFailed();
  let id: string | undefined;
  return {
    ...map,
    file,
    // These are used to read the file again after an edit, when it should get today's conventions.
    options: report.hasSkipped ? options : { ...options, readerVersion: undefined },
    origin: report.origin,
    files: [...report.files],
    missing: report.missing,
    contents: report.contents,
    problems: report.problems(),
    warnings: report.problems().map(headline),
    source,
    includedPaths: report.includedPaths,
    description,
    readerVersion: report.versionUsed > 1 ? report.versionUsed : undefined,
    get id(): string {
      id ??= idOf(bytes, report, options);
      return id;
    },
  };
}

/** Recordings and saved runs hold this, so it must come out the same in every release. */
function idOf(
  bytes: Uint8Array,
  { texts, versionUsed }: Report,
  { walls = '', level, cellWidth }: ReadOptions,
): string {
  const image = isPng(bytes) ? bytesToHex(bytes) : undefined;
  const parts = [
    walls,
    ...texts.map((text) => text.trimEnd()),
    level,
    cellWidth,
    image,
    versionUsed > 1 ? `reader ${versionUsed}` : undefined,
  ];
  const joined = parts.filter((part) => part !== undefined).join('\n');
  return bytesToHex(sha256(new TextEncoder().encode(joined))).slice(0, 16);
}
