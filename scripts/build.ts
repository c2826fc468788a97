// tsc has made the library. This makes the command.

import { bundle } from './bundle.ts';

bundle("import './src/cli/main.ts'", 'dist/cli/bundle.cjs');
