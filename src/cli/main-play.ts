// The entry point when the only argument is a map file, or there is none. It leaves out the parser and the other
// commands, and so starts sooner: see bin/raycast-term.js.

import { removeLeftovers } from '../hosts/node/temporary.ts';
import { fail } from './outcome.ts';
import { run } from './play.ts';

removeLeftovers('.');
run(process.argv[2], {}).catch(fail);
