// The program for a map's file alone, or for no argument: see bin/raycast-term.js.

import { fail } from './outcome.ts';
import { run } from './play.ts';

run(process.argv[2], {}).catch(fail);
