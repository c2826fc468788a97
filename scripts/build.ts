// tsc has compiled each module, for the benchmarks and scripts. This makes what the package ships: the command,
// the library with its types, and the two web pages.

import { writeFileSync } from 'node:fs';
import { bundle, bundleLibrary, collectTypes } from './bundle.ts';
import { optionDeclarations } from './options.ts';
import { buildExportPage, buildPage } from './page.ts';

await bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
await bundle("import './src/cli/main-play.ts'", 'dist/cli/play.cjs');
bundleLibrary();
writeFileSync('dist/api/option-types.d.ts', optionDeclarations());
collectTypes();
buildPage();
buildExportPage();
