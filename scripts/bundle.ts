// Joins the command's modules into one file. Node takes longer to find and link them than to draw the first frame.

import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['src/cli/main.ts'],
  // As deep in dist/ as any module, so that paths from import.meta.url hold.
  outfile: 'dist/cli/bundle.cjs',
  bundle: true,
  packages: 'external',
  platform: 'node',
  // In CommonJS a dependency is loaded only when the module that needs it first runs.
  format: 'cjs',
  supported: { 'dynamic-import': false },
  banner: { js: "'use strict';var moduleUrl=require('node:url').pathToFileURL(__filename).href;" },
  define: { 'import.meta.url': 'moduleUrl' },
  minifyWhitespace: true,
  lineLimit: 120,
  logLevel: 'warning',
});
