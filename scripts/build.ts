// tsc has made the library. This makes what bin/raycast-term.js runs, and the page that `serve --web` sends.

import { bundle } from './bundle.ts';
import { buildPage } from './page.ts';

bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
buildPage();
