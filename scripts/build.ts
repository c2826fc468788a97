// tsc has compiled each module, for the benchmarks and scripts. This makes what the package ships: the command,
// the library with its types, and the two web pages.

import { readFileSync, writeFileSync } from 'node:fs';
import { bundle, bundleLibrary, collectTypes } from './bundle.ts';
import { optionDeclarations } from './options.ts';
import { buildPages } from './page.ts';

await bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
await bundle("import './src/cli/main-play.ts'", 'dist/cli/play.cjs');
bundleLibrary();
writeFileSync('dist/api/option-types.d.ts', optionDeclarations());
collectTypes();
// Without this, the game's compiled modules would import the bundled library, and so a second engine.
writeFileSync('dist/game/package.json', readFileSync('src/game/package.json', 'utf8').replace('core.ts', 'core.js'));
buildPages();
