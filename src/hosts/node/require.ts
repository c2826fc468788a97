import { createRequire } from 'node:module';

/** Loads a package at the moment it is needed, without making the caller asynchronous. */
export const require = createRequire(import.meta.url);
