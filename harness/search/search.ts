import { setTimeout as sleep } from "node:timers/promises";
import type { CallBounds } from "../session/format/loaded-format.js";
import { forwardAbort } from "../support/abort.js";
import { settleAll } from "../support/parallel.js";
import { checkInRealProcess, type Engine, type Outcome, runUntilFailure } from "./engines/engine.js";
import type { Answer, Oracles } from "./oracles.js";
import type { Coverage } from "./results.js";
import type { Strategy, Trial } from "./strategies/strategy.js";
import type { Finding, Tester } from "./tester.js";

const BATCH_MS = 60;
const LARGEST_BATCH = 2000;
/** Batches run one at a time for this many rounds, or this long. */
const SERIAL_START = { rounds: 200, ms: 250 };
/** The first spot check waits, so that it does not hold up a bug that is found at once. */
const FIRST_SPOT_CHECK_MS = 500;
const SPOT_CHECK_EVERY_MS = 1500;

export interface SearchSettings {
  tester: Tester;
  oracles: Oracles;
  /** Called again if the search has to start over. */
  newStrategy: () => Strategy;
  /** How many batches of rounds may be under way at once. */
  width: number;
  /** How many inputs to compare. Default: no limit. */
  rounds?: number;
  /** By `performance.now()`. Default: none. */
  deadline?: number;
  /** How long the engine waits for the solution. Default: its time limit. */
  timeoutMs?: number;
  signal: AbortSignal;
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

/** Finds the failing round with the lowest number, however many batches run at once. */
export async function search(settings: SearchSettings): Promise<SearchResult> {
  const { deadline = Number.POSITIVE_INFINITY, signal } = settings;
  const shortestMs = Math.min(1000, deadline - performance.now());
  for (;;) {
    const pass = new SearchPass(settings, Math.max(deadline, performance.now() + shortestMs));
    await pass.run();
    // Once an engine has been shown to be wrong, the rounds that it passed prove nothing.
    if (!pass.engineWasWrong || pass.found || signal.aborted) return pass;
  }
}

/** One round's input, how the solution's run went, and what is right. */
interface RoundResult {
  trial: Trial;
  outcome: Outcome;
  answer: Answer | undefined;
}

class SearchPass implements SearchResult {
  readonly coverage = noCoverage();
  found: SearchResult["found"];
  engineWasWrong = false;
  #nextRound = 0;
  #countedRounds = 0;
  #spotCheckDue = performance.now() + FIRST_SPOT_CHECK_MS;
  /** The latest round that passed without a real process. */
  #unchecked: RoundResult | undefined;
  readonly #strategy: Strategy;
  readonly #stop = new AbortController();
  readonly #signal = this.#stop.signal;

  constructor(
    readonly settings: SearchSettings,
    readonly deadline: number,
  ) {
    this.#strategy = settings.newStrategy();
  }

  async run(): Promise<void> {
    const { width, signal } = this.settings;
    const unlink = forwardAbort(signal, this.#stop);
    const fail = (error: unknown): void => this.#stop.abort(error);
    await Promise.all(Array.from({ length: width }, (_, at) => this.#runBatches(at > 0).catch(fail)));
    const isClean = !this.#isOver() && this.#strategy.length === undefined;
    if (isClean && this.coverage.spotChecks === 0) await this.#spotCheck().catch(fail);
    unlink();
    this.coverage.reachedMaximum = Boolean(this.#strategy.reachedMaximum);
    if (!signal.aborted) this.#signal.throwIfAborted();
  }

  /** Whether the search has stopped, or has a finding from before this round. With no round, any finding counts. */
  #isOver(round = Number.POSITIVE_INFINITY): boolean {
    return this.engineWasWrong || this.#signal.aborted || (this.found !== undefined && this.found.round < round);
  }

  async #runBatches(waits: boolean): Promise<void> {
    const { tester, onProgress } = this.settings;
    const { length } = this.#strategy;
    const rounds = length ?? this.settings.rounds ?? Number.POSITIVE_INFINITY;
    // Most bugs show in the first rounds, and starting more processes would only delay them.
    const serialUntil = performance.now() + SERIAL_START.ms;
    while (waits && performance.now() < serialUntil && this.#nextRound < SERIAL_START.rounds && !this.#isOver())
      await sleep(5);
    for (let size = tester.engine.isReal ? 1 : 8; !this.#isOver(); ) {
      const [from, count, started] = [this.#nextRound, Math.min(size, rounds - this.#countedRounds), performance.now()];
      if (count <= 0 || (started > this.deadline && from > 0)) return;
      this.#nextRound += count;
      this.#countedRounds += count;
      const compared = await this.#runBatch(await this.#strategy.propose(from, count, this.#bounds));
      // Only compared rounds count towards the number asked for.
      if (length === undefined) this.#countedRounds -= count - compared;
      onProgress?.(this.coverage);
      size = nextBatchSize(size, performance.now() - started);
    }
  }

  get #bounds(): CallBounds {
    return { signal: this.#signal, deadline: this.deadline };
  }

  /** Returns how many were compared. */
  async #runBatch(batch: Trial[]): Promise<number> {
    let compared = 0;
    for (let trials = batch; trials.length > 0 && !this.#isOver(trials[0]!.round); ) {
      const [results, failures] = await this.#screen(trials);
      for (const [at, round] of results.entries()) {
        if (failures[at]) await this.#confirm(round, failures[at]);
        if (failures[at] && this.#isOver(round.trial.round + 1)) return compared;
        compared += Number(this.#count(round));
      }
      if (performance.now() >= this.#spotCheckDue) await this.#spotCheck();
      trials = trials.slice(results.length);
    }
    return compared;
  }

  /** Runs the trials up to the first that the solution cannot finish. Gives the way in which each seems to fail. */
  async #screen(trials: Trial[]): Promise<[RoundResult[], (string | undefined)[]]> {
    const { tester, oracles, timeoutMs } = this.settings;
    const signal = this.#signal;
    // Side by side, to keep the cores busy. An oracle's failure counts only if the solution gets as far as that round.
    const inputs = trials.map(({ input }) => ({ input }));
    const [outcomes, early] = await settleAll([
      runUntilFailure(tester.engine, inputs, { signal, timeoutMs }),
      oracles.answer(trials, signal).catch(() => undefined),
    ]);
    const answers = early ?? (await oracles.answer(trials.slice(0, outcomes.length), signal));
    const results = outcomes.map((outcome, at) => ({ trial: trials[at]!, outcome, answer: answers[at] }));
    const runs = results.map(({ trial, outcome, answer }) => ({ input: trial.input, outcome, answer: answer?.text }));
    return [results, await tester.screen(runs, signal)];
  }

  /** Records a round that did not fail. Returns whether it had an answer to be compared with. */
  #count(round: RoundResult): boolean {
    const { coverage } = this;
    const { trial, outcome, answer } = round;
    coverage[answer ? "rounds" : "uncompared"]++;
    if (!answer) return false;
    const source = answer.oracle?.runnable.built.source;
    if (source) coverage.oracles[source] = (coverage.oracles[source] ?? 0) + 1;
    coverage.largestInputBytes = Math.max(coverage.largestInputBytes, trial.input.length);
    if (!outcome.failure && (!outcome.attempt || answer.oracle?.isReal === false)) this.#unchecked = round;
    this.#strategy.observe?.(trial, outcome, answer.text);
    return true;
  }

  /** Takes a round that seems to fail to real processes. If it passes there, an engine may be at fault. */
  async #confirm(round: RoundResult, failure: string): Promise<void> {
    const { tester, oracles } = this.settings;
    const { trial, answer } = round;
    if (this.#isOver(trial.round) || (await this.#strategy.isValid?.(trial, this.#bounds)) === false) return;
    const source = answer ?? { oracle: oracles.engines.at(-1), answered: false };
    const finding = await tester.confirm(trial.input, source, this.#signal);
    if (finding && !(this.found && this.found.round < trial.round)) this.found = { ...finding, round: trial.round };
    // A warm process is at times slower and fuller than a new one, so only a wrong result counts against it.
    if (!finding && failure !== "TLE" && failure !== "MLE") await this.#checkEngines(round);
  }

  async #spotCheck(): Promise<void> {
    const round = this.#unchecked;
    if (!round) return;
    this.#unchecked = undefined;
    this.#spotCheckDue = performance.now() + SPOT_CHECK_EVERY_MS;
    this.coverage.spotChecks++;
    await this.#checkEngines(round);
  }

  /** Runs a round again in real processes, to see whether the engines were right about it. */
  async #checkEngines({ trial, outcome, answer }: RoundResult): Promise<void> {
    const claims: [Engine | undefined, Outcome][] = [
      [this.settings.tester.engine, outcome],
      [answer?.oracle, { output: answer?.text ?? "", ms: 0 }],
    ];
    for (const [engine, claim] of claims)
      if (engine?.isReal === false && !(await checkInRealProcess(engine, trial, claim, this.#signal)))
        this.engineWasWrong = true;
  }
}

/** Batches grow until one takes about `BATCH_MS`. */
function nextBatchSize(size: number, tookMs: number): number {
  return tookMs < BATCH_MS ? Math.min(LARGEST_BATCH, 2 * size) : Math.ceil(size * (tookMs > 4 * BATCH_MS ? 0.5 : 0.9));
}
