import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { type BuildOptions, build, buildSync, type Plugin } from 'esbuild';

/** The dependencies that the first frame needs, and a tiny one that cannot be lazy. They go into the bundle, with their licences. */
const INLINED = ['smol-toml', 'get-east-asian-width', 'pathe', '@noble/hashes', 'strip-json-comments'];
/**
 * The source imports these statically, to stay synchronous, but the bundle loads each only when one of its exports is
 * first used. A package gets a file of its own beside the bundle. To add one, list it as it is imported.
 * A default import gets the whole module, so a package whose default export is a function cannot be listed.
 */
const LAZY = [
  'commander',
  'fflate',
  'ipaddr.js',
  'fast-xml-parser',
  'toml-eslint-parser',
  'csv-parse/browser/esm/sync',
  // Only sound and `new` need this, and it loads several more of Node's modules.
  'node:child_process',
];
/** Modules of our own that are loaded in the same way: the maps of old stored games, and the PNG decoder. */
const LAZY_SOURCE = /(packaged-maps-data|(^\.|compile)\/png)\.ts$/;
const { dependencies, devDependencies, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const ENTRIES = Object.values<{ default?: string }>(exports).flatMap((entry) =>
  entry.default ? parse(entry.default).name : [],
);

const escapeNonAscii = (text: string): string =>
  text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function licence(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((file) => /^license/i.test(file));
  const read = (file: string): string => readFileSync(`node_modules/${name}/${file}`, 'utf8');
  return `\n/* ${name}\n\n${file ? read(file) : `${JSON.parse(read('package.json')).license}\n`}*/`;
}

/** Bundles one package into `folder`, with the licences of all that it contains. Returns the path to require. */
async function bundlePackage(entry: string, folder: string): Promise<string> {
  const name = LAZY_SOURCE.test(entry) ? parse(entry).name : entry.replace(/^@/, '').replaceAll('/', '-');
  const file = `./${name}.cjs`;
  const options = {
    entryPoints: [entry],
    bundle: true,
    external: ['node:*'],
    format: 'cjs',
    minify: true,
  } satisfies BuildOptions;
  const { inputs } = (await build({ ...options, write: false, metafile: true })).metafile;
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
  );
  await build({ ...options, outfile: join(folder, file), footer: { js: [...packages].map(licence).join('') } });
  return file;
}

/** Resolves each module in `LAZY` to a stub that requires the real one when an export is read. */
const lazyImports = (folder: string): Plugin => ({
  name: 'lazy-imports',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /^[^.]/ }, ({ path }) => (LAZY.includes(path) ? { path, namespace: 'lazy' } : undefined));
    onResolve({ filter: LAZY_SOURCE }, ({ path, resolveDir }) => ({ path: join(resolveDir, path), namespace: 'lazy' }));
    onLoad({ filter: /./, namespace: 'lazy' }, async ({ path }) => {
      const file = path.startsWith('node:') ? path : await bundlePackage(path, folder);
      // The proxy is the prototype because esbuild's import helper copies own properties, but keeps the prototype.
      const get = `(_, name) => name === '__esModule' ? undefined : require('${file}')[name]`;
      return { contents: `module.exports = Object.create(new Proxy({}, { get: ${get} }));` };
    });
  },
});

/** Requiring `node:module` loads Node's ES module loader. A CommonJS file already has the same class without it. */
const cheapNodeModule: Plugin = {
  name: 'cheap-node-module',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:module$/ }, ({ path }) => ({ path, namespace: 'node-module' }));
    onLoad({ filter: /./, namespace: 'node-module' }, () => ({
      contents: 'export const { createRequire } = module.constructor;',
    }));
  },
};

/**
 * One non-ASCII character makes V8 decode the whole bundle and hold it at two bytes a character. esbuild escapes those
 * in strings but not those in regular expressions, so each source file is escaped as it is read.
 */
const asciiSources: Plugin = {
  name: 'ascii-sources',
  setup({ onLoad }) {
    onLoad({ filter: /\.[jt]s$/, namespace: 'file' }, ({ path }) => ({
      contents: escapeNonAscii(readFileSync(path, 'utf8')),
      loader: 'default',
    }));
  },
};

/**
 * Joins a program's modules into one file. Node takes longer to find and link them than to draw the first frame,
 * and V8 reloads an imported constant or function at each use, which costs the hot loops a fifth of their speed.
 * A module that `import()` leads to loses that gain, since its constants become variables that are set later.
 *
 * `outfile` must be two folders under the package, as the modules are, for paths from import.meta.url to hold.
 */
export async function bundle(source: string, outfile: string): Promise<void> {
  await build({
    stdin: { contents: source, resolveDir: '.' },
    outfile,
    bundle: true,
    external: Object.keys({ ...dependencies, ...devDependencies }).filter((name) => !INLINED.includes(name)),
    plugins: [lazyImports(dirname(outfile)), cheapNodeModule, asciiSources],
    platform: 'node',
    // In CommonJS a dependency is loaded only when the module that needs it first runs.
    format: 'cjs',
    // V8 builds the tables for a \p in a pattern as it reads the file, but for one in a string only when it is used.
    supported: { 'dynamic-import': false, 'regexp-unicode-property-escapes': false },
    banner: { js: "'use strict';var moduleUrl=require('node:url').pathToFileURL(__filename).href;" },
    footer: { js: escapeNonAscii(INLINED.map(licence).join('')) },
    define: { 'import.meta.url': 'moduleUrl' },
    // Parsing the file is a fifth of the time to the first frame.
    minify: true,
    logLevel: 'warning',
  });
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
    external: Object.keys({ ...dependencies, ...devDependencies }),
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
