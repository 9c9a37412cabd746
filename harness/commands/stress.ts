import { randomInt } from "node:crypto";
import { reduceByDesign } from "../search/reducers/by-design.js";
import { reduceByFormat } from "../search/reducers/by-format.js";
import { reduceBySearch } from "../search/reducers/by-search.js";
import { reduceStored } from "../search/reducers/stored.js";
import type { Counterexample, Coverage, StressOptions, StressResult } from "../search/results.js";
import { noCoverage } from "../search/tally.js";
import { Tester } from "../search/tester.js";
import { InputError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import { SearchSetup } from "./search/search-setup.js";
import { StressSearch } from "./search/stress-search.js";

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
    const named = Object.entries(coverage.oracles).map(([source, used]) => [setup.oracleName(source), used]);
    if (setup.problem.interactor && found?.verdict !== "CE") named.push([setup.oracleName(), rounds]);
    const times = { elapsedMs: Math.round(performance.now() - started), searchMs: Math.round(searchMs) };
    const interrupted = setup.options.signal.aborted;
    const oracles = Object.fromEntries(named);
    const { assumptions } = setup;
    return {
      seed,
      drafted: assumptions !== undefined,
      assumptions,
      rounds,
      ...times,
      interrupted,
      found,
      coverage: { ...coverage, oracles },
    };
  });
}

export async function searchAndReduce(
  setup: SearchSetup,
  options: StressOptions & { seed: number },
): Promise<{ found: Counterexample | null; coverage: Coverage; searchMs: number }> {
  const { session } = setup;
  const { seed, generator: generatorFile, onEvent } = options;

  const [generator, { tester, oracles, format }] = await settleAll([
    generatorFile === undefined ? undefined : setup.trusted.generator(session.file(generatorFile)),
    setup.build(),
  ]);
  if (!(tester instanceof Tester)) return { found: tester, coverage: noCoverage(), searchMs: 0 };

  onEvent?.({ type: "start", seed });
  const searching = new StressSearch(setup, { tester, oracles, format, generator }, options);
  const { coverage, found } = await searching.run();
  const searchMs = performance.now() - searching.started;
  // It is listed even if one of the problem's cases failed before any round.
  for (const { runnable } of oracles.engines.slice(-1)) coverage.oracles[runnable.built.source] ??= 0;
  if (!found) return { found: null, coverage, searchMs };
  const shorterRounds = Math.ceil(SHORTER_ROUNDS / searching.pace);
  const reduce = format
    ? reduceByDesign(
        tester,
        format,
        reduceByFormat(tester, format, (input) => !setup.submitted?.isSecret(input)),
      )
    : reduceBySearch(searching.rounds, coverage.rounds, found.round === undefined ? 0 : shorterRounds);
  return {
    found: await setup.conclude(tester, found, reduceStored(tester, oracles, format, reduce)),
    coverage,
    searchMs,
  };
}
