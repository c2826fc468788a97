import type { Reporter } from 'vitest/node';

/** Names the tests that were skipped for a reason. With NO_SKIPS set it names every skipped test, and fails the run. */
export const skips: Reporter = {
  onTestRunEnd(modules) {
    const strict = Boolean(process.env.NO_SKIPS);
    const lines = modules.flatMap((module) =>
      [...module.children.allTests('skipped')].flatMap((test) => {
        const { note } = test.result() as { note?: string };
        return note || strict ? `  ${note ?? 'skipped'}: ${module.relativeModuleId} > ${test.fullName}` : [];
      }),
    );
    if (lines.length === 0) return;
    console.log(`${strict ? 'No test may be skipped, but these were' : 'Skipped'}:\n${lines.sort().join('\n')}\n`);
    if (strict) process.exitCode = 1;
  },
};
