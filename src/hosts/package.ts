import { pathToFileURL } from 'node:url';

/** The package's own folder. This module and the command's bundle both lie two folders under it. */
export const PACKAGE = new URL('../../', import.meta.url ?? pathToFileURL(__filename));
