import { stoppingPoints } from "../judge/limits.js";
import { settleAll } from "../support/parallel.js";
import type { Comparer } from "./comparer.js";
import type { Engine, Outcome } from "./engines/engine.js";
import { runUntilFailure } from "./engines/engine.js";
import { type Oracles, REFUSED } from "./oracles.js";
import type { RoundResult, Trial } from "./strategies/strategy.js";

/** Work that is under way when the time runs out gets this much longer. */
const OVERTIME_MS = 250;
export const CHECK_TIME_EVERY_MS = 50;

export interface ScreenerTools {
  /** The solution's. */
  engine: Engine;
  comparer: Comparer;
  oracles: Oracles;
  /** How long the engine waits for the solution. Default: its time limit. */
  timeoutMs?: number;
}

export interface Screened {
  results: RoundResult[];
  /** The way in which each seems to fail. */
  failures: (string | undefined)[];
}

/** Runs the solution and the oracles on batches of inputs, and knows what must not be cut short at a deadline. */
export class Screener {
  /** Runs of the solution that are under way, and work that may hold a failure. */
  readonly #open = { runs: 0, failures: 0 };

  constructor(readonly tools: ScreenerTools) {}

  /** A run of the solution may be about to fail, so it is given its time limit to end in. */
  isOverdue(deadline: number): boolean {
    const runMs = this.#open.runs > 0 ? stoppingPoints(this.tools.engine.runnable.limits).wallMs : 0;
    return this.#open.failures === 0 && performance.now() > deadline + OVERTIME_MS + runMs;
  }

  /** The search is not overdue while this goes on. */
  finishing<T>(work: Promise<T>): Promise<T> {
    return this.#whileOpen("failures", work);
  }

  /** Runs the trials up to the first that the solution cannot finish. */
  async screen(trials: Trial[], signal: AbortSignal): Promise<Screened> {
    const { engine, comparer, oracles, timeoutMs } = this.tools;
    // Side by side, to keep the cores busy. An oracle's failure counts only if the solution gets as far as that round.
    const answering = oracles.answer(trials, signal).catch(() => undefined);
    const inputs = trials.map(({ input, probe }) => ({ input, probe }));
    const running = this.#whileOpen("runs", runUntilFailure(engine, inputs, { signal, timeoutMs }));
    const compare = async (outcomes: Outcome[]): Promise<Screened> => {
      const answers = (await answering) ?? (await oracles.answer(trials.slice(0, outcomes.length), signal));
      const results = outcomes.map((outcome, at) => {
        if (answers[at] === REFUSED)
          return { trial: trials[at]!, outcome: { output: "", ms: outcome.ms, isRefused: true }, answer: undefined };
        return { trial: trials[at]!, outcome, answer: outcome.trace?.unfinished ? undefined : answers[at] };
      });
      const runs = results.map(({ trial, outcome, answer }) => ({ input: trial.input, outcome, answer: answer?.text }));
      return { results, failures: await comparer.screen(runs, signal) };
    };
    const comparing = running.then((outcomes) =>
      outcomes.at(-1)!.failure ? this.finishing(compare(outcomes)) : compare(outcomes),
    );
    return (await settleAll([comparing, answering]))[0];
  }

  async #whileOpen<T>(what: "runs" | "failures", work: Promise<T>): Promise<T> {
    this.#open[what]++;
    return work.finally(() => this.#open[what]--);
  }
}

/** Whether a round passed on the word of a warm process. */
export const canBeSpotChecked = ({ outcome, answer }: RoundResult): boolean =>
  answer !== undefined && !outcome.failure && (!outcome.attempt || answer.oracle?.isReal === false);
