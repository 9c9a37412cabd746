import type { Counterexample, ShrinkOptions, ShrinkResult } from "../search/results.js";
import { InputError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { settleAll } from "../support/parallel.js";
import { readText } from "../support/text.js";
import { compileFailure, conclude, withArena } from "./counterexample.js";

/** Reduces an input that a solution fails on. `found` is null if it does not fail. */
export function shrink(solution: string, inputFile: string, options: ShrinkOptions = {}): Promise<ShrinkResult> {
  const started = performance.now();
  return withArena(solution, options, async (arena, file, signal) => {
    const { session, problem } = arena;
    const report = (found: Counterexample | null): ShrinkResult => ({
      elapsedMs: Math.round(performance.now() - started),
      interrupted: signal.aborted,
      found,
    });
    const source = session.file(inputFile);
    if (!problem.format) {
      throw new InputError(
        `${displayPath(file)}: shrinking needs the problem's format.ts, to keep the input valid. Add one, or name a problem that has one with --problem.`,
      );
    }
    const [build, oracles, format] = await settleAll([
      session.builder.build(file, { typecheck: options.typecheck }),
      arena.oracles(file, options.against),
      arena.format(),
    ]);
    if (!build.ok) return report(compileFailure(build.message));
    const input = readText(source).replace(/[^\n]$/, "$&\n");
    const fault = format!.findFault(input, { forgiving: true });
    if (fault) throw new InputError(`${displayPath(source)}: ${fault.message}. Only a valid input can be shrunk.`);

    const duel = await arena.duel(arena.solution(build));
    // The reference first, as the input may be large; the brute force may yet see a bug that the two share.
    for (const [at, oracle] of oracles.performers.toReversed().entries()) {
      for (const performer of [duel.solution, oracle]) performer.warmUp(0);
      if (at > 0 && (await duel.examine(input, oracle, { signal })) === undefined) continue;
      const finding = await duel.confirm(input, oracle, signal);
      if (finding) return report(await conclude(duel, format, finding, options, signal));
    }
    return report(null);
  });
}
