import { randomInt } from "node:crypto";
import os from "node:os";
import { COMPILED_PACE } from "../search/engines/process-engine.js";
import { reduceByFormat } from "../search/reducers/by-format.js";
import { reduceBySearch } from "../search/reducers/by-search.js";
import type { Counterexample, Coverage, StressOptions, StressResult } from "../search/results.js";
import { noCoverage, type SearchSettings, search } from "../search/search.js";
import { FormatStrategy } from "../search/strategies/from-format.js";
import { GeneratorStrategy } from "../search/strategies/from-generator.js";
import { Tester } from "../search/tester.js";
import { InputError, JudgeError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import { SearchSetup } from "./search-setup.js";

const DEFAULT_TIME_MS = 10_000;
/** Without a format, this many more warm rounds are searched for a shorter failure. */
const SHORTER_ROUNDS = 3000;

/** Searches for an input on which a solution fails, and shrinks it. */
export async function stress(solution: string, options: StressOptions = {}): Promise<StressResult> {
  const started = performance.now();
  const { seed = randomInt(1e9) } = options;
  if (!((options.rounds ?? 1) >= 1 && (options.maxSize ?? 1) >= 1))
    throw new InputError("--rounds and --max-size must be at least 1.");
  return SearchSetup.with(solution, options, async (setup) => {
    const { found, searchMs, ...result } = await searchAndReduce(setup, { ...options, seed });
    const { rounds, ...coverage } = result.coverage;
    const named = Object.entries(coverage.oracles).map(([source, used]) => [setup.nameOfJudge(source), used]);
    if (setup.problem.interactor && rounds > 0) named.push([setup.nameOfJudge(), rounds]);
    const times = { elapsedMs: Math.round(performance.now() - started), searchMs: Math.round(searchMs) };
    const interrupted = setup.options.signal.aborted;
    const oracles = Object.fromEntries(named);
    return { seed, rounds, ...times, interrupted, found, coverage: { ...coverage, oracles } };
  });
}

async function searchAndReduce(
  setup: SearchSetup,
  { seed, rounds, maxSize, jobs, generator: generatorFile, ...options }: StressOptions & { seed: number },
): Promise<{ found: Counterexample | null; coverage: Coverage; searchMs: number }> {
  const { session } = setup;
  const { signal, onEvent } = setup.options;
  if (!setup.problem.format && generatorFile === undefined)
    throw new InputError(
      `${setup.file}: there is no format.ts to make inputs from. Add --gen FILE, or --problem with one that has a format.`,
    );
  const [generator, { tester, oracles, format }] = await settleAll([
    generatorFile === undefined ? undefined : setup.trusted.generator(session.file(generatorFile)),
    setup.build(),
  ]);
  if (!(tester instanceof Tester)) return { found: tester, coverage: noCoverage(), searchMs: 0 };

  onEvent?.({ type: "start", seed });
  const pace = Math.max(...[tester.engine, oracles.engines.at(-1), generator].map((engine) => engine?.pace ?? 1));
  const fromGenerator = generator && new GeneratorStrategy(session, generator, seed, format);
  const { timeMs = rounds === undefined ? DEFAULT_TIME_MS : Number.POSITIVE_INFINITY } = options;
  const started = performance.now();
  const settings: SearchSettings = {
    ...{ tester, oracles, rounds, signal, deadline: started + timeMs },
    newStrategy: () => fromGenerator ?? new FormatStrategy(format!, { seed, pace, maxSize }),
    width: jobs ?? (pace === COMPILED_PACE ? session.executor.jobs : os.availableParallelism()),
    onProgress: ({ rounds: done, largestInputBytes }) =>
      onEvent?.({ type: "search", rounds: done, elapsedMs: performance.now() - started, largestInputBytes }),
  };
  const { coverage, found } = await search(settings);
  const searchMs = performance.now() - started;
  if (!found && coverage.rounds === 0 && !signal.aborted)
    throw new JudgeError("Not one input could be compared. Check the format, or allow more --time.");
  if (!found) return { found: null, coverage, searchMs };
  const reduce = format
    ? reduceByFormat(tester, format)
    : reduceBySearch(settings, found.round + 1, Math.ceil(SHORTER_ROUNDS / pace));
  return { found: await setup.conclude(found, reduce), coverage: { ...coverage, rounds: found.round + 1 }, searchMs };
}
