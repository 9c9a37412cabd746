import { reduceByFormat } from "../search/reducers/by-format.js";
import type { Counterexample, ShrinkOptions, ShrinkResult } from "../search/results.js";
import { Tester } from "../search/tester.js";
import { InputError } from "../support/errors.js";
import { readText } from "../support/saved-text.js";
import { SearchSetup } from "./search/search-setup.js";

/** Reduces an input that a solution fails on. `found` is null if it does not fail. */
export function shrink(solution: string, inputFile: string, options: ShrinkOptions = {}): Promise<ShrinkResult> {
  const started = performance.now();
  return SearchSetup.with(solution, { ...options, canDoWithoutFormat: true }, async (setup) => {
    const found = await shrinkFile(setup, setup.session.file(inputFile));
    return { elapsedMs: Math.round(performance.now() - started), interrupted: setup.options.signal.aborted, found };
  });
}

async function shrinkFile(setup: SearchSetup, file: string): Promise<Counterexample | null> {
  const { signal } = setup.options;
  if (!setup.problem.format) {
    throw new InputError(
      `${setup.file}: shrinking needs the problem's format.ts, to keep the input valid. Add one, or name a problem that has one with --problem.`,
    );
  }
  const { tester, oracles, format } = await setup.build();
  if (!(tester instanceof Tester)) return tester;
  const input = readText(file).replace(/[^\n]$/, "$&\n");
  const fault = await format!.call("findFault", [input, { forgiving: true }], { signal });
  if (fault) throw new InputError(`${file}: ${fault.message}. Only a valid input can be shrunk.`);

  // The reference first, as the input may be large. The brute force may still see a bug that the two share.
  const [reference, brute] = oracles.engines.toReversed();
  let finding = await tester.confirm(input, { oracle: reference }, signal);
  if (!finding && brute && (await tester.screenInput(input, brute, { signal })))
    finding = await tester.confirm(input, { oracle: brute }, signal);
  return finding ? setup.conclude(tester, finding, reduceByFormat(tester, format!)) : null;
}
