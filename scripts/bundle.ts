import { buildSync } from 'esbuild';

/**
 * Joins a program's own modules into one file. Node takes longer to find and link them than to draw the first frame,
 * and V8 reloads an imported constant or function at each use, which costs the hot loops a fifth of their speed.
 *
 * `outfile` must be two folders under the package, as the modules are, for paths from import.meta.url to hold.
 */
export function bundle(source: string, outfile: string, [before, after] = ['', '']): void {
  buildSync({
    stdin: { contents: source, resolveDir: '.' },
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    // In CommonJS a dependency is loaded only when the module that needs it first runs.
    format: 'cjs',
    supported: { 'dynamic-import': false },
    banner: { js: `${before}'use strict';var moduleUrl=require('node:url').pathToFileURL(__filename).href;` },
    footer: { js: after },
    define: { 'import.meta.url': 'moduleUrl' },
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 120,
    logLevel: 'warning',
  });
}
