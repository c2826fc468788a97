// Loads the file that `--game` names. This is the only place where a user's file is run as code.

import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message } from 'esbuild';
import { dirname, extname, join, relative, resolve } from 'pathe';
import { CONTENT } from '../../app/content.ts';
import { type CheckedDefinition, type GameModule, ownGame, runGameModule } from '../../app/game-definition.ts';
import { tagOfPath } from '../../app/saves/parts.ts';
import type { OwnGame } from '../../app/session/runs.ts';
import { withRules } from '../../engine/maps/content.ts';
import { foldersAbove, packagedFile } from '../../engine/maps/files.ts';
import { MapError, type Problem } from '../../engine/maps/problems.ts';
import type { ReadOptions } from '../../engine/maps/schema/description.ts';
import { UsageError } from '../../engine/schema/check.ts';
import type { Content } from '../../engine/sim/content.ts';
import { disk, loadMap } from './disk.ts';
import { require } from './require.ts';

/** What stack traces call a game's bundle. */
const BUNDLE_NAME = 'raycast-term-game';
/** Enough for a trace to reach the game's code from deep in the engine. */
const STACK_FRAMES = 50;

const fromHere = (path: string): string => relative(process.cwd(), path) || '.';

/** An error in a game's code, which is shown as one in a map is: with its file, line and column. */
const errorAt = (...problems: Omit<Problem, 'severity'>[]): MapError =>
  new MapError(
    problems.map((problem) => ({ ...problem, severity: 'error' })),
    [],
  );

/** The project's esbuild, or else the one that is installed beside us. */
function findEsbuild(file: string): typeof import('esbuild') {
  for (const from of [createRequire(resolve(file)), require]) {
    try {
      return from('esbuild');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    }
  }
  throw new Error(`--game needs esbuild to read ${file}. In the game's folder, run: npm install --save-dev esbuild`);
}

function buildProblem(file: string, { text, location }: Message): Omit<Problem, 'severity'> {
  if (!location) return { file, line: 1, column: 1, text: '', message: text };
  const { line, column, lineText } = location;
  // esbuild counts bytes.
  const before = Buffer.from(lineText).subarray(0, column).toString();
  const hint = /^Could not resolve "node:|^"import\.meta"/.test(text) ? '; a page has neither Node nor files' : '';
  return { file: location.file, line, column: before.length + 1, text: lineText, message: text + hint };
}

/** A game's code as one CommonJS module, without the engine. */
class GameBundle {
  readonly code: string;
  /** The files that went into it. */
  readonly inputs: readonly string[];
  private readonly sourceMap: string;

  constructor(code: string, sourceMap: string, inputs: readonly string[]) {
    this.code = code;
    this.sourceMap = sourceMap;
    this.inputs = inputs;
  }

  /** The error at its place in the game's own files, if its stack passes through them. */
  locate(error: unknown): MapError | undefined {
    if (!(error instanceof Error) || error instanceof MapError) return undefined;
    const { SourceMap }: typeof import('node:module') = require('node:module');
    const map = new SourceMap(JSON.parse(this.sourceMap));
    const places = [...(error.stack ?? '').matchAll(new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`, 'g'))]
      .map(([, line, column]) => map.findEntry(Number(line) - 1, Number(column) - 1))
      .filter((entry) => 'originalSource' in entry);
    const place = places.find(({ originalSource }) => !originalSource.includes('node_modules/')) ?? places.at(0);
    if (!place) return undefined;
    const { originalSource: file, originalLine, originalColumn } = place;
    const { sources, sourcesContent } = map.payload;
    const text = sourcesContent[sources.indexOf(file)].split(/\r\n?|\n/)[originalLine] ?? '';
    return errorAt({ file, line: originalLine + 1, column: originalColumn + 1, text, message: error.message });
  }
}

async function bundleGame(file: string, forPage: boolean): Promise<GameBundle> {
  if (!disk.has(file)) throw new Error(`${file}: there is no such file`);
  if (!/^\.[cm]?[jt]sx?$/.test(extname(file)))
    throw new UsageError(`--game needs a .ts or .js file; to use ${file} as a map, leave out --game`);
  const esbuild = findEsbuild(file);
  const options: BuildOptions = forPage
    ? // Minifying also drops the comments that name the author's folders.
      { platform: 'browser', minify: true, logOverride: { 'empty-import-meta': 'error' } }
    : { platform: 'node', define: { 'import.meta.url': JSON.stringify(pathToFileURL(file).href) } };
  try {
    const { outputFiles, metafile } = await esbuild.build({
      ...options,
      entryPoints: [resolve(file)],
      // Nothing is written. The source map's paths lead from here.
      outfile: 'game.cjs',
      write: false,
      metafile: true,
      bundle: true,
      external: ['raycast-term'],
      format: 'cjs',
      target: 'es2022',
      banner: { js: '"use strict";' },
      sourcemap: 'external',
      logLevel: 'silent',
    });
    const [code, sourceMap] = ['.cjs', '.map'].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text);
    return new GameBundle(code ?? '', sourceMap ?? '', Object.keys(metafile.inputs));
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? errorAt(...errors.map((message) => buildProblem(file, message))) : error;
  } finally {
    await esbuild.stop?.();
  }
}

/** A game's file, once it has been run. */
export class GameFile {
  readonly file: string;
  readonly bundle: GameBundle;
  readonly definition: CheckedDefinition;
  /** The built-in game, with this one's rules. */
  readonly content: Content;

  /** `library` is what the game's imports of `raycast-term` give. With `forPage`, it cannot import Node's modules. */
  static async load(file: string, library: object, forPage = false): Promise<GameFile> {
    return new GameFile(file, await bundleGame(file, forPage), library);
  }

  private constructor(file: string, bundle: GameBundle, library: object) {
    this.file = file;
    this.bundle = bundle;
    const { compileFunction }: typeof import('node:vm') = require('node:vm');
    Error.stackTraceLimit = STACK_FRAMES;
    try {
      const run = compileFunction(bundle.code, ['module', 'require', 'exports'], { filename: BUNDLE_NAME });
      this.definition = runGameModule(run as GameModule, library, createRequire(resolve(file)));
      this.content = withRules(CONTENT, this.definition.rules);
    } catch (error) {
      if (error instanceof MapError) throw error;
      throw bundle.locate(error) ?? new Error(`${file}: ${(error as Error)?.message ?? error}`);
    }
  }

  /** The path of the map from the working folder. A packaged map never stands in for a path that is missing. */
  get mapFile(): string {
    const { map } = this.definition;
    const path = resolve(dirname(this.file), map);
    if (disk.has(path)) return fromHere(path);
    const packaged = /^[\w-]+$/.test(map) && this.content.maps.find(map);
    if (packaged) return packagedFile(packaged);
    throw new Error(`${this.file}: its map ${fromHere(path)} does not exist`);
  }

  private get imageFile(): string | undefined {
    const { image } = this.definition;
    return image && fromHere(resolve(dirname(this.file), image));
  }

  /** The files of its code and its image, which no output may replace. */
  get inputs(): string[] {
    return [...this.bundle.inputs, ...(this.imageFile ? [this.imageFile] : [])];
  }

  /** Reads its map and its image. */
  open(options: ReadOptions): OwnGame & { readonly image?: Uint8Array } {
    const map = loadMap(this.mapFile, options, this.content);
    const { imageFile } = this;
    try {
      const image = imageFile ? disk.read(imageFile) : undefined;
      if (imageFile && !image) throw new Error('there is no such file');
      return { ...ownGame(this.definition, map, tagOfPath(realpathSync(this.file)), image), image };
    } catch (error) {
      throw new Error(`${this.file}: its image ${imageFile} cannot be read: ${(error as Error).message}`);
    }
  }
}

const textOf = (path: string): string => (disk.has(path) ? readFileSync(path, 'utf8') : '');

/** The file that defines a game in the project where a map lies, if there is one. It is read, and not run. */
export function findGameFile(mapFile: string): string | undefined {
  for (const folder of foldersAbove(mapFile)) {
    const manifest = textOf(join(folder, 'package.json'));
    const inScripts = /--game[ =]([^\s"]+)/.exec(manifest)?.[1] ?? [];
    const usual = ['game', 'src/game'].flatMap((stem) => ['ts', 'js', 'mts', 'mjs'].map((type) => `${stem}.${type}`));
    const found = [inScripts, ...usual]
      .flat()
      .map((name) => join(folder, name))
      .find((path) => /\bdefineGame\b|\bexport\s+default\s*\{.*\brules\b/s.test(textOf(path)));
    if (found || manifest) return found;
  }
  return undefined;
}
