import { require } from '../../node/require.ts';

/** Not imported, because it has native parts that would stop a user's bundler. */
export const ssh2: typeof import('ssh2') = require('ssh2');
