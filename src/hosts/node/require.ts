import { createRequire } from 'node:module';

/**
 * Loads a package at the moment it is needed, without making the caller asynchronous. A user's bundler leaves such a
 * package where it is installed; if it writes CommonJS, there is no `import.meta`.
 */
export const require = createRequire(import.meta.url ?? __filename);

/** Throws if what play will load is not there, as beside a bundle that has been moved. It loads nothing. */
export function checkInstalled(): void {
  require.resolve('terminal-kit');
}
