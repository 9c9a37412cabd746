import fs from "node:fs";
import type { Designed } from "../format/design/designed-inputs.js";
import { failureOf } from "../judge/attempt.js";
import { missingResult } from "../judge/io/function-call.js";
import { type Judgeable, judgeCase } from "../judge/judge-case.js";
import type { CaseResult } from "../judge/types.js";
import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import type { Compared } from "./comparer.js";
import { Comparer } from "./comparer.js";
import { type Engine, errorKind, failureKind, type RunOptions, runOnce } from "./engines/engine.js";
import type { Repeats } from "./results.js";
import type { Answer } from "./strategies/strategy.js";

import { describeInput } from "./strategies/strategy.js";

/** A failure that real processes have confirmed. */
export interface Finding {
  input: string;
  expected: string;
  actual: string;
  result: CaseResult;
  oracle?: Engine;
  /** False for a crash or a hang on an input that is too slow for the oracle. */
  answered: boolean;
  /** Present if it does not fail every time. */
  repeats?: Repeats;
  /** Present if the input was made to a design. */
  designed?: Designed;
  /** How the input was made, in words. */
  recipe?: string;
  /** Present if it was edited within what some inputs of a generator have in common. `unedited` is one of them. */
  learnt?: { from: number; unedited: Finding };
  /** Present if the input is one of the problem's cases. */
  name?: string;
  /** The case whose own answer `expected` is, where no oracle gave it. */
  stored?: Case;
}

/** Without an answer, only a crash or a broken limit counts. */
export const isFailure = ({ result: { verdict }, answered }: Finding): boolean =>
  verdict !== "AC" && (verdict !== "WA" || answered);

export const kindOfFinding = ({ result }: Finding): string | undefined =>
  failureKind({ failure: result.verdict, thrown: errorKind(result.stderr ?? "") });

/** Where the right answer to an input comes from: an oracle, or else `text`. */
export interface AnswerSource extends Partial<Answer> {
  /** False if the oracle may be too slow for the input, which can then show only a crash or a hang. */
  answered?: boolean;
}

/** Tests one solution. Its engine screens many inputs quickly, and only `confirm` turns a lead into a finding. */
export class Tester {
  readonly comparer: Comparer;

  constructor(
    readonly session: Session,
    readonly solution: Judgeable,
    readonly engine: Engine,
    readonly checker?: Engine,
  ) {
    this.comparer = new Comparer(session.executor, solution.caller, checker);
  }

  screen(runs: Compared[], signal?: AbortSignal): Promise<(string | undefined)[]> {
    return this.comparer.screen(runs, signal);
  }

  /** Screens one input. One that the oracle fails on does not count. */
  async screenInput(
    input: string,
    oracle: Engine | undefined,
    { allowsAnswer, ...options }: RunOptions & { allowsAnswer?: (answer: string) => boolean },
    engine = this.engine,
  ): Promise<string | undefined> {
    const { signal } = options;
    const [outcome, answer] = await settleAll([
      runOnce(engine, { input }, options),
      oracle && runOnce(oracle, { input }, { signal, timeoutMs: 2 * this.solution.problem.limits.timeMs }),
    ]);
    const isMissing = answer && this.solution.caller.io.kind === "function" && missingResult(answer.output);
    if (answer && (answer.failure || isMissing || allowsAnswer?.(answer.output) === false)) return undefined;
    return (await this.screen([{ input, outcome, answer: answer?.output }], signal))[0];
  }

  /** The finding, if the solution fails on an input when it is judged. */
  async confirm(input: string, source: AnswerSource, signal?: AbortSignal): Promise<Finding | undefined> {
    const judged = await this.judge(input, source, signal);
    return isFailure(judged) ? judged : undefined;
  }

  /** Judges an input exactly as `run` would, with the oracle's answer from a real process. It need not fail. */
  async judge(input: string, source: AnswerSource, signal?: AbortSignal): Promise<Finding> {
    const { session, solution } = this;
    const { oracle, text = "", answered: mustAnswer = true } = source;
    const timeoutMs = mustAnswer ? undefined : solution.problem.limits.timeMs;
    const answer = oracle && (await runOnce(oracle.real, { input }, { signal, timeoutMs }));
    if (answer?.failure && mustAnswer)
      throw failureOf(oracle!.runnable.built, "oracle", answer.attempt!, describeInput(input));
    const missing = answer && !answer.failure && solution.caller.io.kind === "function" && missingResult(answer.output);
    if (missing)
      throw new JudgeError(
        `The oracle, ${oracle!.runnable.built.source}, failed on ${describeInput(input)}: ${missing}.`,
      );
    const answered = answer ? !answer.failure : mustAnswer;
    const finding = { input, expected: answer?.output ?? text, actual: "", oracle, answered };
    const stem = session.executor.temporary.newPath("finding");
    const testCase = { name: "this input", kind: "own", input: `${stem}.in`, answer: `${stem}.ans` } as const;
    fs.writeFileSync(testCase.input, input);
    fs.writeFileSync(testCase.answer, finding.expected);
    const keepOutput = (actual: string): unknown => Object.assign(finding, { actual });
    const result = await judgeCase(session, solution, testCase, { signal, keepOutput });
    if (result.verdict === "JE") throw new JudgeError(`On ${describeInput(input)}: ${result.message}`);
    return { ...finding, result };
  }
}
