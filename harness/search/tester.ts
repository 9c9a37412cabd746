import fs from "node:fs";
import { matches } from "../compare/difference.js";
import type { Slot } from "../exec/slot.js";
import { type Check, readKitVerdict } from "../judge/checkers/protocols.js";
import type { Evaluator } from "../judge/io/evaluator.js";
import { judgeCase } from "../judge/judge-case.js";
import { failureOf } from "../judge/trusted.js";
import type { CaseResult } from "../judge/types.js";
import { KIT_FLAG } from "../kit/wire.js";
import type { Verdict } from "../problem/expectation.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import { faultName, type Outcome, type Performer, type PerformOptions } from "./engines/adaptive.js";
import { describeInput } from "./oracles.js";

/** A failure that real processes have confirmed. */
export interface Finding {
  verdict: Verdict;
  input: string;
  expected: string;
  actual: string;
  result: CaseResult;
  oracle: Performer;
  /** False for a crash or a hang on an input that is too slow for the oracle. */
  answered: boolean;
}

interface Compared {
  input: string;
  outcome: Outcome;
  answer: string | undefined;
}

/** A solution against an oracle. */
export class Duel {
  readonly session: Session;
  readonly problem: Problem;

  /** `checker` runs a checker.ts warm; any other goes through the evaluator. */
  constructor(
    readonly solution: Performer,
    readonly evaluator: Evaluator,
    readonly checker?: Performer,
  ) {
    this.session = solution.session;
    this.problem = solution.problem;
  }

  /** For each run, the way in which it fails, if it does. */
  async faultsOf(lane: number, runs: Compared[], signal?: AbortSignal): Promise<(string | undefined)[]> {
    const doubtful = runs.filter(
      ({ outcome, answer }) => !outcome.failure && answer !== undefined && outcome.output !== answer,
    );
    const rejected = new Set(await this.#rejectedAmong(lane, doubtful, signal));
    return runs.map((run) => faultName(run.outcome) ?? (rejected.has(run) ? "WA" : undefined));
  }

  /** A checker's failure counts as a rejection here, so that confirming it reports the JE. */
  async #rejectedAmong(lane: number, runs: Compared[], signal?: AbortSignal): Promise<Compared[]> {
    const { evaluator, checker, problem } = this;
    if (evaluator.checkers.length === 0)
      return runs.filter(
        ({ outcome, answer }) => !matches(Buffer.from(outcome.output), Buffer.from(answer!), problem.comparison),
      );
    if (checker) {
      const jobs = runs.map(({ input, answer, outcome }) => ({
        input: JSON.stringify([input, answer, outcome.output]),
        args: [KIT_FLAG],
      }));
      const outcomes = await checker.performAll(lane, jobs, { signal });
      return runs.filter((_, at) => readKitVerdict(outcomes[at]?.output ?? "", outcomes[at]?.status)?.verdict !== "AC");
    }
    const rejected: Compared[] = [];
    for (const run of runs) {
      const check = (slot: Slot): Promise<Check> =>
        evaluator.check(slot, {
          input: slot.write("input", run.input),
          answer: slot.write("expected", run.answer!),
          output: slot.write("actual", run.outcome.output),
        });
      if ((await this.session.executor.withSlot(check, { signal })).verdict !== "AC") rejected.push(run);
    }
    return rejected;
  }

  /** How the solution fails on one input, by the quickest means. An input that the oracle fails on does not count. */
  async examine(input: string, oracle: Performer, options: PerformOptions): Promise<string | undefined> {
    const { signal } = options;
    const [[outcome], [answer]] = await settleAll([
      this.solution.perform(0, [{ input }], options),
      oracle.perform(0, [{ input }], { signal, timeoutMs: 2 * this.problem.limits.timeMs }),
    ]);
    return answer!.failure
      ? undefined
      : (await this.faultsOf(0, [{ input, outcome: outcome!, answer: answer!.output }], signal))[0];
  }

  /** Judges an input exactly as `run` would, with the oracle's answer from a real process. */
  async confirm(
    input: string,
    oracle: Performer,
    signal?: AbortSignal,
    unanswered = false,
  ): Promise<Finding | undefined> {
    const { session, problem, solution } = this;
    const answer = await oracle.performForReal(
      { input },
      { signal, timeoutMs: unanswered ? problem.limits.timeMs : undefined },
    );
    const answered = !answer.failure;
    if (!answered && !unanswered) throw failureOf(oracle.built, "oracle", answer.measured!, describeInput(input));
    const stem = session.executor.temporary.newPath("finding");
    const one = { name: "this input", kind: "own", input: `${stem}.in`, answer: `${stem}.ans` } as const;
    fs.writeFileSync(one.input, input);
    fs.writeFileSync(one.answer, answer.output);
    let actual = "";
    const keepOutput = (text: string): void => {
      actual = text;
    };
    const result = await judgeCase(
      session,
      { built: solution.built, problem, limits: solution.limits, evaluator: this.evaluator },
      one,
      {
        signal,
        keepOutput,
      },
    );
    if (result.verdict === "JE") throw new JudgeError(`On ${describeInput(input)}: ${result.message}`);
    if (result.verdict === "AC" || (result.verdict === "WA" && !answered)) return undefined;
    return { verdict: result.verdict, input, expected: answer.output, actual, result, oracle, answered };
  }
}
