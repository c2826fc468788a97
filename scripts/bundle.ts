import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';

/** The dependencies that the first frame waits for. They go into the bundle, with their licences. */
const INSIDE = ['commander', 'smol-toml', 'get-east-asian-width', 'pathe', '@noble/hashes'];
/** The core imports these outright, to stay synchronous. Each gets a file beside the bundle, loaded at its first use. */
const BESIDE = ['fast-png', 'fflate', 'fast-xml-parser', 'csv-parse/browser/esm/sync'];
const LAZY = 'var lazy=(file)=>new Proxy({},{get:(_,name)=>require(file)[name]});';
const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

function licence(name: string): string {
  const file = readdirSync(`node_modules/${name}`).find((file) => /^license/i.test(file));
  return `\n/* ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}*/`;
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
    supported: { 'dynamic-import': false },
    banner: { js: `'use strict';var moduleUrl=require('node:url').pathToFileURL(__filename).href;${LAZY}` },
    footer: { js: INSIDE.map(licence).join('') },
    define: { 'import.meta.url': 'moduleUrl' },
    minifySyntax: true,
    minifyWhitespace: true,
    logLevel: 'warning',
  });
  let { text } = outputFiles[0];
  for (const entry of BESIDE) {
    const [name] = entry.split('/');
    buildSync({
      entryPoints: [entry],
      outfile: join(dirname(outfile), `${name}.cjs`),
      bundle: true,
      format: 'cjs',
      minify: true,
      footer: { js: licence(name) },
    });
    text = text.replaceAll(`require("${entry}")`, `lazy(__filename+"/../${name}.cjs")`);
  }
  writeFileSync(outfile, text);
}
