// tsc has made the library. This joins its modules, and makes what bin/raycast-term.js runs, and the page that `serve --web` sends.

import { bundle, bundleLibrary } from './bundle.ts';
import { buildPage } from './page.ts';

bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
bundleLibrary();
buildPage();
