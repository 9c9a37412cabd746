import { randomInt } from "node:crypto";
import path from "node:path";
import { saveCase } from "../authoring/save-case.js";
import type { SavedCase } from "../problem/types.js";
import { runOnce } from "../search/engines/engine.js";
import { describeCase, isClearlySlower, slowestCase } from "../search/slowest/known-cases.js";
import { SlowestSearch } from "../search/slowest/slowest-search.js";
import type { SlowestOptions, SlowestResult } from "../search/slowest/types.js";
import { Tester } from "../search/tester.js";
import { InputError } from "../support/errors.js";
import { isFile, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { SearchSetup } from "./search/search-setup.js";

const DEFAULT_TIME_MS = 10_000;
/** The problem's cases get this share of the search's time, on top of it. */
const CASES_SHARE = 0.5;

/** Searches for the valid input that a solution takes longest on. It needs a format, and no other solution. */
export function slowest(solution: string, options: SlowestOptions = {}): Promise<SlowestResult> {
  const started = performance.now();
  const { seed = randomInt(1e9), timeMs = DEFAULT_TIME_MS, onEvent, save } = options;
  return SearchSetup.with(solution, { ...options, onEvent: undefined, goesBeyondSamples: true }, async (setup) => {
    const { signal } = setup.options;

    const { tester, format } = await setup.buildWithoutOracles();
    if (!(tester instanceof Tester)) throw new InputError(`${setup.file} does not compile:\n${tester.message}`);
    onEvent?.({ type: "start", seed });
    const search = new SlowestSearch(tester.engine, format!, {
      seed,
      deadline: performance.now() + timeMs,
      signal,
      onEvent,
    });
    const designed = await search.find();
    const cases = designed.slowest.verdict === "AC" ? setup.problem.cases : [];
    const known = await slowestCase(tester.engine, cases, {
      deadline: performance.now() + CASES_SHARE * timeMs,
      signal,
    });
    const stored = known.slowest && isClearlySlower(known.slowest, designed.slowest.cpuMs) ? known.slowest : undefined;
    const found = stored ? describeCase(stored, tester.solution.built) : designed;
    if (save)
      found.slowest.saved = stored ? { file: stored.testCase.input, isNew: false } : await keep(setup, found.slowest);
    const elapsedMs = Math.round(performance.now() - started);
    return {
      seed,
      elapsedMs,
      interrupted: signal.aborted,
      tried: search.tried + known.tried,
      casesLeft: known.left,
      designsLeft: search.tally.designsLeft,
      timeLimitMs: tester.solution.limits.timeMs,
      ...found,
    };
  });
}

/** An input that the solution fails on becomes a case, if the reference can answer it. Any other is only written down. */
async function keep(
  { problem, trusted, file: solution }: SearchSetup,
  { input, verdict }: SlowestResult["slowest"],
): Promise<SavedCase> {
  const { reference, folder } = problem;
  const isCase = verdict !== "AC" && reference !== undefined && reference !== solution;
  const [oracle] = isCase ? (await trusted.oracles([reference], true)).engines : [];
  const answer = oracle && (await runOnce(oracle.real, { input }));
  if (answer && !answer.failure) return saveCase(problem, input, answer.output, { stem: "slowest" });
  const file = path.join(folder, `slowest-${hashBytes(input).slice(0, 8)}.txt`);
  const isNew = !isFile(file);
  writeAtomically(file, input);
  return { file, isNew };
}
