import { defineConfig } from 'vitest/config';
import { skips } from './test/support/skips.ts';

// Many tests start real programs, which a busy machine can keep waiting. No test measures time.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'scripts/embed-maps.ts',
    reporters: ['default', skips],
    // The usual one fewer than the cores is a single worker in CI, though most tests only wait.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
