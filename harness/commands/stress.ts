import { randomInt } from "node:crypto";
import os from "node:os";
import { COMPILED_PACE } from "../search/programs.js";
import type { Counterexample, StressOptions, StressResult } from "../search/results.js";
import { noCoverage, type SearchPlan, search } from "../search/search.js";
import { inputsFromFormat, inputsFromGenerator } from "../search/strategies/from-format.js";
import type { Finding } from "../search/tester.js";
import { InputError, JudgeError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { settleAll } from "../support/parallel.js";
import { compileFailure, conclude, withArena } from "./counterexample.js";

const DEFAULT_TIME_MS = 10_000;
/** Without a format, this many more warm rounds are searched for a shorter failure. */
const SHORTER_SEARCH = { rounds: 3000, timeMs: 5000 };

/** Searches for an input on which a solution fails, and shrinks it. */
export function stress(solution: string, options: StressOptions = {}): Promise<StressResult> {
  const started = performance.now();
  const { seed = randomInt(1e9), rounds = Number.POSITIVE_INFINITY, onEvent } = options;
  const timeMs = options.timeMs ?? (options.rounds === undefined ? DEFAULT_TIME_MS : Number.POSITIVE_INFINITY);
  return withArena(solution, options, async (arena, file, signal) => {
    const { session, problem } = arena;
    if (!(rounds >= 1) || !((options.maxSize ?? 1) >= 1))
      throw new InputError("--rounds and --max-size must be at least 1.");
    if (!problem.format && options.generator === undefined) {
      throw new InputError(
        `${displayPath(file)}: there is no format.ts to make inputs from. Add --gen FILE, or --problem with one that has a format.`,
      );
    }
    const [build, oracles, format, generator] = await settleAll([
      session.builder.build(file, { typecheck: options.typecheck }),
      arena.oracles(file, options.against),
      arena.format(),
      options.generator === undefined ? undefined : arena.trusted(session.file(options.generator), "generator"),
    ]);
    const report = (
      found: Counterexample | null,
      { rounds: count, ...coverage } = noCoverage(),
      searchMs = 0,
    ): StressResult => {
      coverage.oracles = Object.fromEntries(
        Object.entries(coverage.oracles).map(([source, used]) => [displayPath(source), used]),
      );
      return {
        seed,
        rounds: count,
        elapsedMs: Math.round(performance.now() - started),
        searchMs: Math.round(searchMs),
        interrupted: signal.aborted,
        found,
        coverage,
      };
    };
    if (!build.ok) return report(compileFailure(build.message));

    onEvent?.({ type: "start", seed });
    const duel = await arena.duel(arena.solution(build));
    for (const performer of [duel.solution, oracles.performers[0], generator]) performer?.warmUp(0);
    const pace = arena.paceOf([
      file,
      oracles.performers.at(-1)!.built.source,
      ...(generator ? [generator.built.source] : []),
    ]);
    const inputs = generator
      ? inputsFromGenerator(generator, seed)
      : inputsFromFormat(format!, seed, pace, options.maxSize);
    const lanes = options.jobs ?? (pace === COMPILED_PACE ? session.executor.jobs : os.availableParallelism());
    const plan: SearchPlan = { duel, oracles, inputs, format, lanes, rounds, timeMs, signal };
    const searching = performance.now();
    const { coverage, found } = await search({
      ...plan,
      onProgress: ({ rounds: done, largestInputBytes }) =>
        onEvent?.({ type: "search", rounds: done, elapsedMs: performance.now() - searching, largestInputBytes }),
    });
    const searchMs = performance.now() - searching;
    if (!found) {
      if (coverage.rounds === 0 && !signal.aborted)
        throw new JudgeError("Not one input could be compared. Check the format, or allow more --time.");
      return report(null, coverage, searchMs);
    }
    const finding = format ? found : await findShorter(plan, found, Math.ceil(SHORTER_SEARCH.rounds / pace));
    const counterexample = await conclude(duel, format, finding, options, signal);
    return report(
      { ...counterexample, originalBytes: Buffer.byteLength(found.input) },
      { ...coverage, rounds: found.round + 1 },
      searchMs,
    );
  });
}

/** Tries the next rounds' inputs from the shortest up, so that the first to fail is the one to keep. */
async function findShorter(plan: SearchPlan, found: Finding & { round: number }, rounds: number): Promise<Finding> {
  const deadline = performance.now() + SHORTER_SEARCH.timeMs;
  const shorter = new Set<string>();
  try {
    for (
      let from = 1, step = Math.ceil(rounds / 30);
      from <= rounds && performance.now() < deadline - SHORTER_SEARCH.timeMs / 2;
      from += step
    ) {
      for (const { input } of await plan.inputs(0, found.round + from, step, plan.signal))
        if (input.length < found.input.length) shorter.add(input);
    }
  } catch (error) {
    // What was found stands, whatever the generator does next.
    if (!(error instanceof JudgeError) && !plan.signal.aborted) throw error;
  }
  const trials = [...shorter].sort((a, b) => a.length - b.length).map((input, round) => ({ round, input }));
  if (trials.length === 0) return found;
  const inputs = async (_lane: number, from: number, count: number): Promise<typeof trials> =>
    trials.slice(from, from + count);
  return (
    (await search({ ...plan, inputs, rounds: trials.length, finite: true, timeMs: deadline - performance.now() }))
      .found ?? found
  );
}
