import { setTimeout as sleep } from "node:timers/promises";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { JudgeError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";
import type { Outcome, Performer } from "./engines/adaptive.js";
import { type Answer, describeInput, type Oracles } from "./oracles.js";
import type { InputSource, Trial } from "./strategies/from-format.js";
import type { Duel, Finding } from "./tester.js";

const BATCH_MS = 60;
const SOLO_ROUNDS = 200;
const SOLO_MS = 250;
const LARGEST_BATCH = 2000;
/** The first spot check waits, so that it does not hold up a bug that is found at once. */
const FIRST_SPOT_CHECK_MS = 500;
const SPOT_CHECK_EVERY_MS = 1500;

export interface Coverage {
  /** Inputs that went through both programs and were compared. */
  rounds: number;
  /** Inputs too slow for every oracle, which were run only for crashes and hangs. */
  uncompared: number;
  largestInputBytes: number;
  /** Whether an input of the largest size that the format allows was compared. */
  reachedMaximum: boolean;
  /** Warm results that were checked against a real process. */
  spotChecks: number;
  /** Rounds by the oracle's path. */
  oracles: Record<string, number>;
}

export interface SearchPlan {
  duel: Duel;
  oracles: Oracles;
  inputs: InputSource;
  format: LoadedFormat | undefined;
  lanes: number;
  rounds: number;
  timeMs: number;
  signal: AbortSignal;
  /** The inputs are a fixed list of `rounds`, so a round that could not be compared is not made up for. */
  finite?: boolean;
  onProgress?: (coverage: Coverage) => void;
}

export interface SearchResult {
  coverage: Coverage;
  found?: Finding & { round: number };
}

export const noCoverage = (): Coverage => ({
  rounds: 0,
  uncompared: 0,
  largestInputBytes: 0,
  reachedMaximum: false,
  spotChecks: 0,
  oracles: {},
});

/** Finds the failing round with the lowest number, however the rounds are shared among lanes. */
export async function search(plan: SearchPlan): Promise<SearchResult> {
  const deadline = performance.now() + plan.timeMs;
  for (;;) {
    const attempt = new Search(plan, deadline);
    await attempt.run();
    // What the warm engine said before it was caught out cannot be trusted.
    if (!attempt.discredited || attempt.found || plan.signal.aborted) return attempt;
    if (performance.now() > deadline) return search({ ...plan, timeMs: Math.min(plan.timeMs, 1000) });
  }
}

class Search implements SearchResult {
  readonly coverage = noCoverage();
  found: SearchResult["found"];
  discredited = false;
  #next = 0;
  #claimed = 0;
  #spotCheckDue = performance.now() + FIRST_SPOT_CHECK_MS;
  readonly #soloUntil = performance.now() + SOLO_MS;
  #unchecked: (() => Promise<void>) | undefined;
  readonly #failed = new AbortController();
  readonly #signal: AbortSignal;

  constructor(
    readonly plan: SearchPlan,
    readonly deadline: number,
  ) {
    this.#signal = AbortSignal.any([plan.signal, this.#failed.signal]);
  }

  async run(): Promise<void> {
    const lane = (_: unknown, number: number): Promise<void> =>
      this.#lane(number).catch((error: unknown) => this.#failed.abort(error));
    await settleAll(Array.from({ length: this.plan.lanes }, lane));
    if (this.plan.signal.aborted) return;
    this.#failed.signal.throwIfAborted();
    if (!this.found && !this.discredited && !this.plan.finite && this.coverage.spotChecks === 0)
      await this.#unchecked?.();
  }

  async #lane(lane: number): Promise<void> {
    const { plan } = this;
    // Most bugs show in the first rounds, and starting more processes would only delay them.
    while (lane > 0 && performance.now() < this.#soloUntil && this.#next < SOLO_ROUNDS && !this.found) await sleep(5);
    for (
      let size = plan.duel.solution.mode === "real" ? 1 : 8;
      !this.found && !this.discredited && !this.#signal.aborted;
    ) {
      const count = Math.min(size, plan.rounds - this.#claimed);
      const started = performance.now();
      if (count <= 0 || (started > this.deadline && this.#next > 0)) return;
      const from = this.#next;
      this.#next += count;
      this.#claimed += count;
      const trials = await plan.inputs(lane, from, count, this.#signal);
      const compared = await this.#play(lane, trials);
      // Only compared rounds count towards the number asked for.
      if (!plan.finite) this.#claimed -= count - compared;
      plan.onProgress?.(this.coverage);
      const tookMs = performance.now() - started;
      size =
        tookMs < BATCH_MS ? Math.min(LARGEST_BATCH, 2 * size) : Math.ceil(size * (tookMs > 4 * BATCH_MS ? 0.5 : 0.9));
    }
  }

  /** Returns how many were compared. */
  async #play(lane: number, batch: Trial[]): Promise<number> {
    const { duel, oracles } = this.plan;
    const signal = this.#signal;
    let compared = 0;
    for (let trials = batch; trials.length > 0 && !(this.found && this.found.round < trials[0]!.round); ) {
      // Side by side, to keep the cores busy. An oracle's failure counts only if the solution gets as far as that round.
      const ahead = oracles.answer(lane, trials, signal).catch(() => undefined);
      const jobs = trials.map(({ input }) => ({ input }));
      const [outcomes, early] = await settleAll([duel.solution.performAll(lane, jobs, { signal }), ahead]);
      const played = trials.slice(0, outcomes.length);
      const answers = early?.slice(0, played.length) ?? (await oracles.answer(lane, played, signal));
      const faults = await duel.faultsOf(
        lane,
        played.map(({ input }, at) => ({ input, outcome: outcomes[at]!, answer: answers[at]?.text })),
        signal,
      );
      for (const [at, trial] of played.entries()) {
        if (faults[at] && (await this.#pursue(trial, faults[at], outcomes[at]!, answers[at]))) return compared;
        this.#count(trial, answers[at]);
        if (answers[at]) compared++;
      }
      await this.#spotCheck(played.at(-1)!, outcomes.at(-1)!, answers.at(-1));
      trials = trials.slice(outcomes.length);
    }
    return compared;
  }

  #count({ input, maximal }: Trial, answer: Answer | undefined): void {
    const { coverage } = this;
    if (!answer) return void coverage.uncompared++;
    const { source } = answer.oracle.built;
    coverage.rounds++;
    coverage.oracles[source] = (coverage.oracles[source] ?? 0) + 1;
    coverage.largestInputBytes = Math.max(coverage.largestInputBytes, input.length);
    coverage.reachedMaximum ||= Boolean(maximal);
  }

  /** Takes a candidate to real processes. Returns whether the lane should stop. */
  async #pursue(trial: Trial, fault: string, outcome: Outcome, answer: Answer | undefined): Promise<boolean> {
    const { duel, oracles, format } = this.plan;
    if (this.discredited || (this.found && this.found.round < trial.round)) return true;
    const invalid = format?.findFault(trial.input, { forgiving: true });
    if (invalid && trial.tier) return false;
    if (invalid)
      throw new JudgeError(`The generator made ${describeInput(trial.input)}, which is not valid: ${invalid.message}.`);

    const oracle = answer?.oracle ?? oracles.performers.at(-1)!;
    const finding = await duel.confirm(trial.input, oracle, this.#signal, !answer);
    if (finding && !(this.found && this.found.round < trial.round)) this.found = { ...finding, round: trial.round };
    if (finding) return true;
    // A warm process is slower and fuller than a new one at times, so only a wrong result discredits it.
    if (fault === "TLE" || fault === "MLE") return false;
    const culprits = await this.#disagreeing(
      [[duel.solution, outcome], ...(answer ? [[oracle, { output: answer.text, ms: 0 }] as const] : [])],
      trial,
    );
    return culprits > 0;
  }

  async #spotCheck(trial: Trial, outcome: Outcome, answer: Answer | undefined): Promise<void> {
    const { solution } = this.plan.duel;
    if (outcome.failure || !answer || (solution.mode === "real" && answer.oracle.mode === "real")) return;
    this.#unchecked = async () => {
      this.coverage.spotChecks++;
      await this.#disagreeing(
        [
          [solution, outcome],
          [answer.oracle, { output: answer.text, ms: 0 }],
        ],
        trial,
      );
    };
    if (performance.now() < this.#spotCheckDue) return;
    this.#spotCheckDue = performance.now() + SPOT_CHECK_EVERY_MS;
    await this.#unchecked();
  }

  /** Ends warm mode for each program whose real process gives something else, and returns how many did. */
  async #disagreeing(results: (readonly [Performer, Outcome])[], trial: Trial): Promise<number> {
    let count = 0;
    for (const [performer, warm] of results) {
      if (performer.mode === "real" || warm.measured) continue;
      const real = await performer.performForReal(trial, { signal: this.#signal });
      if (real.failure === warm.failure && (real.failure ? real.status === warm.status : real.output === warm.output))
        continue;
      performer.demote("a real process gave another result");
      this.discredited = true;
      count++;
    }
    return count;
  }
}
