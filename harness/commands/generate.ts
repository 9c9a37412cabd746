import { type Generation, generateTests } from "../authoring/generate-tests.js";
import { newSeed, writeSeed } from "../authoring/private-seed.js";
import { problemsWithFormats } from "../authoring/select.js";
import { withFormat } from "../session/format/loaded-format.js";
import type { CommonOptions } from "../session/options.js";
import { runCommand } from "./command.js";

export type GenerateEvent = { type: "case"; problem: string; name: string } | { type: "problem"; result: Generation };

export interface GenerateOptions extends CommonOptions {
  /** Write nothing; only report what would change. */
  check?: boolean;
  /** Make the tests by the latest plan, which has more default cases. */
  upgrade?: boolean;
  /** Give a problem that has none a secret seed, and so cases that nobody else can make. */
  private?: boolean;
  onEvent?: (event: GenerateEvent) => void;
}

/** Writes the generated tests of these problems, or of all in the workspace. */
export function generate(problems: string | string[] = [], options: GenerateOptions = {}): Promise<Generation[]> {
  return runCommand(options, async (session, { check, upgrade, onEvent }) => {
    const results: Generation[] = [];
    for (const found of await problemsWithFormats(session, problems)) {
      const problem = options.private ? { ...found, seed: found.seed ?? newSeed() } : found;
      const onCase = (name: string): void => onEvent?.({ type: "case", problem: problem.id, name });
      results.push(
        await withFormat(session, problem.format!, (format) =>
          generateTests(format, problem, { check, upgrade, onCase }),
        ),
      );
      if (problem.seed !== found.seed && !check) writeSeed(problem);
      onEvent?.({ type: "problem", result: results.at(-1)! });
    }
    return results;
  });
}
