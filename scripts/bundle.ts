import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { type BuildOptions, buildSync } from 'esbuild';

/** The dependencies that the first frame waits for. They go into the bundle, with their licences. */
const INSIDE = ['smol-toml', 'get-east-asian-width', 'pathe', '@noble/hashes'];
/** These are imported outright, to stay synchronous. Each gets a file beside the bundle, loaded at its first use. */
const BESIDE = ['commander', 'fast-png', 'fflate', 'fast-xml-parser', 'csv-parse/browser/esm/sync'];
const LAZY = 'var lazy=(file)=>new Proxy({},{get:(_,name)=>require(file)[name]});';
const { dependencies, devDependencies, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const ENTRIES = Object.values<{ default?: string }>(exports).flatMap((entry) =>
  entry.default ? parse(entry.default).name : [],
);

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function licence(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((file) => /^license/i.test(file));
  const read = (file: string): string => readFileSync(`node_modules/${name}/${file}`, 'utf8');
  return `\n/* ${name}\n\n${file ? read(file) : `${JSON.parse(read('package.json')).license}\n`}*/`;
}

/**
 * Joins a program's modules into one file. Node takes longer to find and link them than to draw the first frame,
 * and V8 reloads an imported constant or function at each use, which costs the hot loops a fifth of their speed.
 * A module that `import()` leads to loses that gain, since its constants become variables that are set later.
 *
 * `outfile` must be two folders under the package, as the modules are, for paths from import.meta.url to hold.
 */
export function bundle(source: string, outfile: string): void {
  const { outputFiles } = buildSync({
    write: false,
    stdin: { contents: source, resolveDir: '.' },
    outfile,
    bundle: true,
    external: Object.keys({ ...dependencies, ...devDependencies }).filter((name) => !INSIDE.includes(name)),
    platform: 'node',
    // In CommonJS a dependency is loaded only when the module that needs it first runs.
    format: 'cjs',
    // V8 builds the tables for a \p in a pattern as it reads the file, but for one in a string only when it is used.
    supported: { 'dynamic-import': false, 'regexp-unicode-property-escapes': false },
    banner: { js: `'use strict';var moduleUrl=require('node:url').pathToFileURL(__filename).href;${LAZY}` },
    footer: { js: INSIDE.map(licence).join('') },
    define: { 'import.meta.url': 'moduleUrl' },
    // Parsing the file is a fifth of the time to the first frame.
    minify: true,
    logLevel: 'warning',
  });
  let { text } = outputFiles[0];
  for (const entry of BESIDE) {
    const [name] = entry.split('/');
    const options = {
      entryPoints: [entry],
      bundle: true,
      external: ['node:*'],
      format: 'cjs',
      minify: true,
    } satisfies BuildOptions;
    const { inputs } = buildSync({ ...options, write: false, metafile: true }).metafile;
    const packages = new Set(
      Object.keys(inputs).flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
    );
    const footer = { js: [...packages].map(licence).join('') };
    buildSync({ ...options, outfile: join(dirname(outfile), `${name}.cjs`), footer });
    text = text.replaceAll(`require("${entry}")`, `lazy(__filename+"/../${name}.cjs")`);
  }
  // Only sound and `new` need this, and it brings several more of Node's modules with it.
  text = text.replaceAll('require("node:child_process")', 'lazy("node:child_process")');
  // This is the same class, without the loader of ES modules that requiring it brings.
  text = text.replaceAll('require("node:module")', 'module.constructor');
  // One character beyond ASCII, in a pattern or a licence, makes V8 decode the file and hold it at two bytes each.
  writeFileSync(outfile, text.replace(/[^\0-\x7f]/g, escapeUnit));
}

/** Bundles the library's entries, so that importing it opens a few files and not hundreds. */
export function bundleLibrary(): void {
  rmSync('dist/library', { recursive: true, force: true });
  buildSync({
    entryPoints: ENTRIES.map((name) => `src/api/${name}.ts`),
    outdir: 'dist/library',
    bundle: true,
    // What the entries share must exist once: a map from one is a map to another.
    splitting: true,
    chunkNames: 'shared-[hash]',
    format: 'esm',
    platform: 'node',
    packages: 'external',
    logLevel: 'warning',
  });
}

/** Copies the declarations that the entries lead to, which are a tenth of those that tsc wrote. */
export function collectTypes(): void {
  rmSync('dist/types', { recursive: true, force: true });
  const reached = new Set(ENTRIES.map((name) => join('api', `${name}.d.ts`)));
  for (const file of reached) {
    cpSync(join('dist', file), join('dist/types', file));
    for (const [, path] of readFileSync(join('dist', file), 'utf8').matchAll(/['"](\.\.?\/[^'"]+)\.ts['"]/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
}
