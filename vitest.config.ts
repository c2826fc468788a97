import { defineConfig } from 'vitest/config';

// Many tests start real programs, which a busy machine can keep waiting. No test measures time.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'scripts/embed-maps.ts',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
