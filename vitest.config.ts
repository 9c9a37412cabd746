import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Vitest starts with the largest files. solutions.test.ts is the smallest and the slowest, and must not run last, alone. */
class SolutionsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (moduleId.endsWith("/solutions.test.ts") ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["harness/test/**/*.test.ts"],
    globalSetup: "harness/test/global-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on a sleeper or a timeout, so more files than cores can run at once.
    maxWorkers: 3,
    // Loading the harness again for each file would take a tenth of the whole run.
    isolate: false,
    sequence: { sequencer: SolutionsFirst },
  },
});
