import type { Tier } from "../format/generate/rounds.js";
import { failureOf } from "../judge/attempt.js";
import { missingResult } from "../judge/io/function-call.js";
import { type Engine, type Outcome, runOnce } from "./engines/engine.js";
import type { Answer } from "./strategies/strategy.js";
import { describeInput, type Trial } from "./strategies/strategy.js";

/** Once an oracle has spent this much extra time on a tier of inputs, it is no longer given that tier or larger ones. */
const ALLOWANCES = {
  withFallback: { overtimeMs: 25, msPerByte: 0 },
  alone: { overtimeMs: 1000, msPerByte: 0.0005 },
};
const BRUTE_TIMEOUT_MS = 150;
const LARGEST_FOR_BRUTE = 4096;
const REFUSALS_BEFORE_ANSWER = 200;

/** In place of an answer. See `Oracles.mayRefuse`. */
export const REFUSED: Answer = { text: "" };

/** Keeps track of the inputs that one oracle is quick enough for. */
class OracleSpeed {
  readonly #overtime = new Map<number, number>();
  readonly #tooSlow: Tier[] = [];
  #quickestMs = Number.POSITIVE_INFINITY;

  constructor(readonly allowance: { overtimeMs: number; msPerByte: number }) {}

  get hasAnswered(): boolean {
    return Number.isFinite(this.#quickestMs);
  }

  suits({ tier }: Trial): boolean {
    return !tier || !this.#tooSlow.some(([size, magnitude]) => tier[0] >= size && tier[1] >= magnitude);
  }

  record(trial: Trial, { ms, failure, attempt }: Outcome): void {
    if (!failure) this.#quickestMs = Math.min(this.#quickestMs, ms);
    if (!trial.tier || !this.suits(trial)) return;
    const key = trial.tier[0] * 16 + trial.tier[1];
    // A first run includes compiling, and any run may include garbage collection, so quick runs reduce the total again.
    const usualMs = 3 * this.#quickestMs + (attempt ? 5 : 0.05) + trial.input.length * this.allowance.msPerByte;
    const overtime = Math.max(0, (this.#overtime.get(key) ?? 0) + ms - usualMs);
    this.#overtime.set(key, overtime);
    if (failure || overtime > this.allowance.overtimeMs) this.#tooSlow.push(trial.tier);
  }
}

/** Trusted solutions, the most trusted first. Each answers what it is quick enough for, and passes the rest on. */
export class Oracles {
  readonly #speeds: OracleSpeed[];
  #refusals = 0;

  /** A reference must answer every input, while any other oracle may be too slow for some. */
  constructor(
    readonly engines: Engine[],
    readonly lastIsReference: boolean,
    readonly timeLimitMs: number,
    /** The inputs follow a guess. One that an oracle crashes on, or returns nothing for, is taken not to be valid. */
    readonly mayRefuse = false,
  ) {
    const { withFallback, alone } = ALLOWANCES;
    this.#speeds = engines.map((_, at) => new OracleSpeed(at < engines.length - 1 ? withFallback : alone));
  }

  /** An answer for each trial, or nothing where every oracle is too slow. Throws JudgeError if one fails. */
  async answer(trials: Trial[], signal?: AbortSignal): Promise<(Answer | undefined)[]> {
    const answers = new Map<Trial, Answer>();
    for (const trial of trials)
      if (trial.answer !== undefined || this.engines.length === 0) answers.set(trial, { text: trial.answer ?? "" });
    for (const at of this.engines.keys()) await this.#ask(at, trials, answers, signal);
    return trials.map((trial) => answers.get(trial));
  }

  /** An oracle that answers nothing at all is broken, and that is then reported. */
  #refuses({ failure, output }: Outcome, { hasAnswered }: OracleSpeed): boolean {
    const isCalled = this.engines[0]!.runnable.caller.io.kind === "function";
    if (!this.mayRefuse || (failure ? failure !== "RE" : !(isCalled && missingResult(output)))) return false;
    return hasAnswered || ++this.#refusals <= REFUSALS_BEFORE_ANSWER;
  }

  /** Adds one oracle's answers to those that are there. */
  async #ask(at: number, trials: Trial[], answers: Map<Trial, Answer>, signal?: AbortSignal): Promise<void> {
    const [oracle, speed] = [this.engines[at]!, this.#speeds[at]!];
    const isLast = at === this.engines.length - 1;
    const [timeoutMs, budgetMs] = isLast ? [this.timeLimitMs, 200] : [BRUTE_TIMEOUT_MS, 20];
    const mustAnswer = (trial: Trial): boolean => isLast && (this.lastIsReference || !trial.tier || !speed.hasAnswered);
    const wanted = (trial: Trial): boolean =>
      !answers.has(trial) &&
      (mustAnswer(trial) ||
        (speed.suits(trial) && (isLast || !trial.maximal || trial.input.length < LARGEST_FOR_BRUTE)));
    for (let pending = trials.filter(wanted); pending.length > 0; ) {
      const inputs = pending.map(({ input }) => ({ input }));
      const bound = mustAnswer(pending[0]!) ? undefined : timeoutMs;
      const outcomes = await oracle.run(inputs, { timeoutMs: bound, budgetMs, signal });
      for (const [position, first] of outcomes.entries()) {
        const trial = pending[position]!;
        if (this.#refuses(first, speed)) {
          if (isLast) answers.set(trial, REFUSED);
          continue;
        }
        const outcome = first.failure ? await recheck(oracle, trial, first, mustAnswer(trial), signal) : first;
        speed.record(trial, outcome);
        if (!outcome.failure) answers.set(trial, { text: outcome.output, oracle });
      }
      pending = pending.slice(outcomes.length).filter(wanted);
    }
  }
}

/** A brute force may run out of time or memory, or crash on a large input. Any other failure is JE, if it holds in a real process. */
async function recheck(
  oracle: Engine,
  trial: Trial,
  failed: Outcome,
  mustAnswer: boolean,
  signal?: AbortSignal,
): Promise<Outcome> {
  const isLarge = trial.designed !== undefined && trial.input.length > LARGEST_FOR_BRUTE;
  const isAllowed = ({ failure }: Outcome): boolean =>
    !failure || (!mustAnswer && (failure === "TLE" || failure === "MLE" || (failure === "RE" && isLarge)));
  if (isAllowed(failed)) return failed;
  const outcome = failed.attempt ? failed : await runOnce(oracle.real, { input: trial.input }, { signal });
  if (!isAllowed(outcome))
    throw failureOf(oracle.runnable.built, "oracle", outcome.attempt!, describeInput(trial.input));
  if (failed.failure === "RE") oracle.distrust();
  return outcome;
}
