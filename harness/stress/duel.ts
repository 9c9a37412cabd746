import fs from "node:fs";
import { matches } from "../compare/difference.js";
import { judgeCase } from "../judge/judge-case.js";
import type { Session } from "../judge/session.js";
import type { CaseResult, Verdict } from "../judge/types.js";
import { failureOf } from "../problem/trusted-runs.js";
import type { Problem } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import { describeInput } from "./oracles.js";
import { faultName, type Outcome, type Performer, type PerformOptions } from "./performer.js";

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

/** A solution against an oracle. */
export class Duel {
  readonly session: Session;
  readonly problem: Problem;

  constructor(readonly solution: Performer) {
    this.session = solution.session;
    this.problem = solution.problem;
  }

  /** For each run, the way in which it fails, if it does. */
  async faultsOf(
    _lane: number,
    runs: { input: string; outcome: Outcome; answer: string | undefined }[],
  ): Promise<(string | undefined)[]> {
    return runs.map(({ outcome, answer }) => {
      const { output } = outcome;
      if (outcome.failure) return faultName(outcome);
      return answer === undefined ||
        output === answer ||
        matches(Buffer.from(output), Buffer.from(answer), this.problem.comparison)
        ? undefined
        : "WA";
    });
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
      : (await this.faultsOf(0, [{ input, outcome: outcome!, answer: answer!.output }]))[0];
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
    const result = await judgeCase(session, { built: solution.built, problem, limits: solution.limits }, one, {
      signal,
      keepOutput,
    });
    if (result.verdict === "JE") throw new JudgeError(`On ${describeInput(input)}: ${result.message}`);
    if (result.verdict === "AC" || (result.verdict === "WA" && !answered)) return undefined;
    return { verdict: result.verdict, input, expected: answer.output, actual, result, oracle, answered };
  }
}
