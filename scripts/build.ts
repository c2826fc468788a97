// tsc has made the library. This joins its modules, and makes what bin/raycast-term.js runs and the two web pages.

import { bundle, bundleLibrary } from './bundle.ts';
import { buildExportPage, buildPage } from './page.ts';

bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
bundleLibrary();
buildPage();
buildExportPage();
