import type { ProgramInput } from "../../exec/types.js";
import type { ProbedInput, Trace } from "../../exec/warm/protocol.js";
import type { Attempt, Runnable } from "../../judge/attempt.js";
import type { Verdict } from "../../problem/expectation.js";
import type { InstrumentedScript } from "../feedback/counters.js";

/** How one run went, short of looking at its output. */
export interface Outcome {
  /** The oracle showed that the input is not valid, so the run says nothing. */
  isRefused?: boolean;
  output: string;
  ms: number;
  failure?: Verdict;
  /** Where it exited by itself. */
  status?: number;
  /** The kind of error, which tells one crash from another. */
  thrown?: string;
  /** Present if a real process ran it. */
  attempt?: Attempt;
  /** Present if it was asked for, and the engine can give one. */
  trace?: Trace;
}

export interface RunOptions {
  /** Instead of the time limit. */
  timeoutMs?: number;
  /** After this long, the outcomes so far will do. */
  budgetMs?: number;
  signal?: AbortSignal;
}

/** Runs one program on many inputs. What it says is only a lead, until a real process confirms it. */
export interface Engine {
  readonly runnable: Runnable;
  /** The engine that runs the same program in real processes. It may be this one. */
  readonly real: Engine;
  /** Whether all that it runs, from now on, runs in real processes. */
  readonly isReal: boolean;
  /** How many times slower than the warm engine it is taken to be. It is a constant, so that a seed repeats. */
  readonly pace: number;
  /** Present while it can give traces. */
  readonly instrumented?: InstrumentedScript;
  /** The outcomes of the first inputs: at least one, and all if nothing goes wrong and the budget allows. */
  run(inputs: ProbedInput[], options?: RunOptions): Promise<Outcome[]>;
  /** Tells it that a real process gave another result than it did. */
  distrust(): void;
}

/** An outcome for each input, up to the first that fails. */
export async function runUntilFailure(engine: Engine, inputs: ProbedInput[], options?: RunOptions): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  while (outcomes.length < inputs.length) {
    for (const outcome of await engine.run(inputs.slice(outcomes.length), options)) {
      outcomes.push(outcome);
      if (outcome.failure) return outcomes;
    }
  }
  return outcomes;
}

export const runOnce = async (engine: Engine, given: ProbedInput, options?: RunOptions): Promise<Outcome> =>
  (await engine.run([given], options))[0]!;

/** Whether an outcome holds in a real process. If it does not, the engine is told. */
export async function checkInRealProcess(
  engine: Engine,
  given: ProgramInput,
  outcome: Outcome,
  signal?: AbortSignal,
): Promise<boolean> {
  if (outcome.attempt) return true;
  const holds = agree(await runOnce(engine.real, given, { signal }), outcome);
  if (!holds) engine.distrust();
  return holds;
}

export const agree = (a: Outcome, b: Outcome): boolean =>
  a.failure === b.failure && (a.failure ? a.status === b.status : a.output === b.output);

/** The kind of the last error that stderr names. */
export function errorKind(stderr: string): string | undefined {
  return [...stderr.matchAll(/(?:^|" )(?:\w+\.)*(\w*(?:Error|Exception))(?::| \[|$)/gm)].at(-1)?.[1];
}

/** Two runs fail in the same way if these are equal. */
export function failureKind({ failure, thrown }: Pick<Outcome, "failure" | "thrown">): string | undefined {
  return failure === "RE" && thrown ? `RE ${thrown}` : failure;
}
