// tsc has made the library. This makes what bin/raycast-term.js runs.

import { bundle } from './bundle.ts';

bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
