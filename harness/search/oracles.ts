import { failureOf } from "../judge/trusted.js";
import type { Outcome, Performer } from "./engines/adaptive.js";
import type { Trial } from "./strategies/from-format.js";

/** What a trusted program says is right. */
export interface Answer {
  text: string;
  oracle: Performer;
}

/** How much longer than its quickest runs an oracle may take on a class of inputs before it is spared them. */
const PATIENCE_MS = { withFallback: 25, alone: 1000 };
const BRUTE_TIMEOUT_MS = 150;

/** Keeps track of the inputs that one oracle is quick enough for. */
class Stamina {
  readonly #overtime = new Map<number, number>();
  readonly #tooSlow: NonNullable<Trial["tier"]>[] = [];
  #quickestMs = Number.POSITIVE_INFINITY;

  constructor(readonly patienceMs: number) {}

  get hasAnswered(): boolean {
    return Number.isFinite(this.#quickestMs);
  }

  suits({ tier }: Trial): boolean {
    return !tier || !this.#tooSlow.some(([size, magnitude]) => tier[0] >= size && tier[1] >= magnitude);
  }

  record(trial: Trial, { ms, failure, measured }: Outcome): void {
    if (!failure) this.#quickestMs = Math.min(this.#quickestMs, ms);
    if (!trial.tier || !this.suits(trial)) return;
    const key = trial.tier[0] * 16 + trial.tier[1];
    // The first runs pay for compiling, and a pause for garbage can fall on any: quick runs earn the time back.
    const overtime = Math.max(0, (this.#overtime.get(key) ?? 0) + ms - (measured ? 3 * this.#quickestMs + 5 : 0.05));
    this.#overtime.set(key, overtime);
    if (failure || overtime > this.patienceMs) this.#tooSlow.push(trial.tier);
  }
}

/** Trusted programs, the most trusted first. Each answers what it is quick enough for, and passes the rest on. */
export class Oracles {
  readonly #stamina: Stamina[];

  /** `lastIsQuick`: the last is the reference, which must manage every input. */
  constructor(
    readonly performers: Performer[],
    readonly lastIsQuick: boolean,
  ) {
    this.#stamina = performers.map(
      (_, at) => new Stamina(at < performers.length - 1 ? PATIENCE_MS.withFallback : PATIENCE_MS.alone),
    );
  }

  /** An answer for each trial, or nothing where every oracle is too slow. Throws JudgeError if one fails. */
  async answer(lane: number, trials: Trial[], signal?: AbortSignal): Promise<(Answer | undefined)[]> {
    const answers = new Map<Trial, Answer>();
    for (const [at, oracle] of this.performers.entries()) {
      const stamina = this.#stamina[at]!;
      const isLast = at === this.performers.length - 1;
      const mustAnswer = (trial: Trial): boolean => isLast && (this.lastIsQuick || !trial.tier || !stamina.hasAnswered);
      const wanted = (trial: Trial): boolean =>
        !answers.has(trial) &&
        (mustAnswer(trial) || (stamina.suits(trial) && (isLast || !trial.maximal || trial.input.length < 4096)));
      for (let pending = trials.filter(wanted); pending.length > 0; ) {
        const patient = isLast ? oracle.problem.limits.timeMs : BRUTE_TIMEOUT_MS;
        const outcomes = await oracle.perform(lane, pending, {
          timeoutMs: mustAnswer(pending[0]!) ? undefined : patient,
          budgetMs: isLast ? 200 : 20,
          signal,
        });
        for (const [position, first] of outcomes.entries()) {
          const trial = pending[position]!;
          const outcome = await this.#settle(oracle, trial, first, mustAnswer(trial), signal);
          stamina.record(trial, outcome);
          if (!outcome.failure) answers.set(trial, { text: outcome.output, oracle });
        }
        pending = pending.slice(outcomes.length).filter(wanted);
      }
    }
    return trials.map((trial) => answers.get(trial));
  }

  /** Running out of time or memory is a brute force's right. Any other failure is checked in a real process. */
  async #settle(
    oracle: Performer,
    trial: Trial,
    outcome: Outcome,
    mustAnswer: boolean,
    signal?: AbortSignal,
  ): Promise<Outcome> {
    const excused = ({ failure }: Outcome): boolean =>
      !failure || (!mustAnswer && (failure === "TLE" || failure === "MLE"));
    if (excused(outcome)) return outcome;
    const real = outcome.measured ? outcome : await oracle.performForReal(trial, { signal });
    if (!excused(real)) throw failureOf(oracle.built, "oracle", real.measured!, describeInput(trial.input));
    if (outcome.failure === "RE") oracle.demote("a real process gave another result");
    return real;
  }
}

export function describeInput(input: string): string {
  return input.length <= 200 ? `the input ${JSON.stringify(input)}` : `an input of ${input.length} bytes`;
}
