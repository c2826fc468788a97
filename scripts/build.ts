// tsc has compiled each module, for the benchmarks and scripts. This makes what the package ships: the command,
// the library with its types, and the two web pages.

import { bundle, bundleLibrary, collectTypes } from './bundle.ts';
import { buildExportPage, buildPage } from './page.ts';

await bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
await bundle("import './src/cli/main-play.ts'", 'dist/cli/play.cjs');
bundleLibrary();
collectTypes();
buildPage();
buildExportPage();
