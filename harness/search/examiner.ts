import type { CallBounds } from "../session/format/loaded-format.js";
import { forwardAbort } from "../support/abort.js";
import type { Pause } from "../support/pause.js";
import { agree, checkInRealProcess, runOnce } from "./engines/engine.js";
import { explainPass } from "./flaky.js";
import type { Oracles } from "./oracles.js";
import type { Screened } from "./screener.js";
import { CHECK_TIME_EVERY_MS, canBeSpotChecked, Screener } from "./screener.js";
import type { RoundResult, Trial } from "./strategies/strategy.js";
import type { TallyData } from "./tally.js";
import { Tally } from "./tally.js";
import type { Finding } from "./tester.js";
import { isFailure, type Tester } from "./tester.js";

/** The first spot check waits, so that it does not hold up a bug that is found at once. */
const FIRST_SPOT_CHECK_MS = 500;
const SPOT_CHECK_EVERY_MS = 1500;

/** A search that has to start over gets this long, even if the time has run out. */
const SHORTEST_PASS_MS = 1000;
const STOPPED = new Error("The search was stopped.");

export interface ExaminerSettings {
  tester: Tester;
  oracles: Oracles;
  /** By `performance.now()`. Default: none. */
  deadline?: number;
  /** How long the engine waits for the solution. Default: its time limit. */
  timeoutMs?: number;
  signal: AbortSignal;
  /** Shared by searches that run side by side. */
  pause?: Pause;
  /** The deadline holds even if nothing has been compared yet. */
  mayEndEmpty?: boolean;
  /** Whether a failing input is valid, and so may be reported. Without it, all are. */
  isValid?: (trial: Trial, bounds: CallBounds) => Promise<boolean>;
  onProgress?: (tally: Tally) => void;
}

export interface SearchResult {
  tally: Tally;
  found?: Finding & { round: number };
}

/** What a worker makes of a batch. */
export interface Digest {
  /** Of the rounds before the first that seems to fail. */
  tally: TallyData;
  /** Those of them that a strategy may learn from, without their answers. */
  notable: RoundResult[];
  /** One of them for a spot check. */
  spotCheck?: RoundResult;
  /** The rounds that it ran from there on. */
  suspects: Screened;
  /** Those that it did not run. */
  rest: Trial[];
}

/** Lets `supply` feed inputs to an examiner, and starts it over if an engine turns out to have been wrong. */
export async function examineAll(
  settings: ExaminerSettings,
  supply: (examiner: Examiner) => Promise<void>,
): Promise<SearchResult> {
  const { deadline = Number.POSITIVE_INFINITY, signal } = settings;
  const shortestMs = Math.min(SHORTEST_PASS_MS, deadline - performance.now());
  for (;;) {
    const examiner = new Examiner(settings, Math.max(deadline, performance.now() + shortestMs));
    await examiner.serve(supply);
    // Once an engine has been shown to be wrong, the rounds that it passed prove nothing.
    if (!examiner.engineWasWrong || examiner.found || signal.aborted) return examiner;
  }
}

/** Compares the solution with the oracles on the inputs that it is given, and keeps the failure of the lowest round. */
export class Examiner implements SearchResult {
  readonly tally = new Tally();
  found: SearchResult["found"];
  engineWasWrong = false;
  #spotCheckDue = performance.now() + FIRST_SPOT_CHECK_MS;
  /** The latest round that passed without a real process. */
  #unchecked: RoundResult | undefined;
  readonly screener: Screener;
  readonly #stop = new AbortController();
  readonly signal: AbortSignal = this.#stop.signal;

  constructor(
    readonly settings: ExaminerSettings,
    readonly deadline: number,
  ) {
    const { tester, oracles, timeoutMs } = settings;
    this.screener = new Screener({ engine: tester.engine, comparer: tester.comparer, oracles, timeoutMs });
  }

  get bounds(): CallBounds {
    return { signal: this.signal, deadline: this.deadline };
  }

  async serve(supply: (examiner: Examiner) => Promise<void>): Promise<void> {
    const { signal } = this.settings;
    const unlink = forwardAbort(signal, this.#stop);
    const clock = setInterval(() => this.#keepTime(), CHECK_TIME_EVERY_MS);
    await supply(this).catch((error: unknown) => this.stop(error));
    clearInterval(clock);
    unlink();
    if (!signal.aborted && this.signal.reason !== STOPPED) this.signal.throwIfAborted();
  }

  /** Cuts short all that is under way. With an error, the search then fails with it. */
  stop(error: unknown = STOPPED): void {
    this.#stop.abort(error);
  }

  /** Whether the search has stopped, or has a finding from before this round. With no round, any finding counts. */
  isOver(round = Number.POSITIVE_INFINITY): boolean {
    return this.engineWasWrong || this.signal.aborted || (this.found !== undefined && this.found.round < round);
  }

  /** Gives the rounds that did not fail, up to the first that did. */
  async examine(batch: Trial[]): Promise<RoundResult[]> {
    const passed: RoundResult[] = [];
    for (let trials = batch; trials.length > 0 && !this.isOver(trials[0]!.round); ) {
      await this.settings.pause?.over();
      const screened = await this.screener.screen(trials, this.signal);
      if (!(await this.#review(screened, passed))) return passed;
      trials = trials.slice(screened.results.length);
    }
    this.settings.onProgress?.(this.tally);
    return passed;
  }

  /** The same for a batch that a worker has screened. The rounds that it merely counted are not among those given. */
  async takeOver({ tally, spotCheck, suspects, rest }: Digest): Promise<RoundResult[]> {
    const passed: RoundResult[] = [];
    this.tally.merge(tally);
    this.#unchecked = spotCheck ?? this.#unchecked;
    return (await this.#review(suspects, passed)) ? [...passed, ...(await this.examine(rest))] : passed;
  }

  /** Runs the latest round that passed in a warm process again in real ones. */
  async spotCheck(): Promise<void> {
    const round = this.#unchecked;
    if (!round) return;
    this.#unchecked = undefined;
    this.#spotCheckDue = performance.now() + SPOT_CHECK_EVERY_MS;
    await this.#checkEngines(round);
    this.tally.coverage.spotChecks++;
  }

  #keepTime(): void {
    const mayStop = this.settings.mayEndEmpty || this.tally.coverage.rounds > 0;
    if (mayStop && this.screener.isOverdue(this.deadline)) this.stop();
  }

  /** Adds to `passed`. Returns whether the batch goes on. */
  async #review({ results, failures }: Screened, passed: RoundResult[]): Promise<boolean> {
    for (const [at, round] of results.entries()) {
      if (failures[at]) await this.#confirm(round, failures[at]);
      if (failures[at] && this.isOver(round.trial.round + 1)) return false;
      this.tally.add(round.trial, round.outcome, round.answer);
      if (canBeSpotChecked(round)) this.#unchecked = round;
      passed.push(round);
    }
    if (performance.now() >= this.#spotCheckDue) await this.spotCheck();
    return true;
  }

  #confirm(round: RoundResult, failure: string): Promise<void> {
    const { pause } = this.settings;
    const work = (): Promise<void> => this.screener.finishing(this.#investigate(round, failure));
    // A run that shares the machine with a search is slower than it would be when judged.
    return pause && failure === "TLE" ? pause.during(work) : work();
  }

  /** Takes a round that seems to fail to real processes. If it passes there, it is flaky or an engine is at fault. */
  async #investigate(round: RoundResult, failure: string): Promise<void> {
    const { tester, oracles, isValid, timeoutMs } = this.settings;
    const { trial, answer } = round;
    const { signal } = this;
    if (this.isOver(trial.round) || (await isValid?.(trial, { signal })) === false) return;
    const source = answer ?? { oracle: oracles.engines.at(-1), answered: false };
    const judged = await tester.judge(trial.input, source, signal);
    let finding = isFailure(judged) ? judged : undefined;
    // With a timeout of the caller's own, a run that failed need not have broken any limit.
    if (!finding && timeoutMs === undefined) {
      const second = await explainPass(tester, round, judged, signal);
      if (typeof second === "string") this.tally.note("limit", second);
      else finding = second;
    }
    if (finding) this.#keep(trial, finding);
    // A warm process is at times slower and fuller than a new one, so only a wrong result counts against it.
    else if (failure !== "TLE" && failure !== "MLE") await this.#checkEngines(round);
  }

  #keep({ round, designed, name }: Trial, finding: Finding): void {
    if (!(this.found && this.found.round < round)) this.found = { ...finding, round, designed, name };
  }

  /** Runs a round again in real processes, to see whether the engines were right about it. */
  async #checkEngines({ trial, outcome, answer }: RoundResult): Promise<void> {
    const { tester } = this.settings;
    const { signal } = this;
    const { input } = trial;
    if (answer?.oracle?.isReal === false)
      this.engineWasWrong ||= !(await checkInRealProcess(
        answer.oracle,
        { input },
        { output: answer.text, ms: 0 },
        signal,
      ));
    if (tester.engine.isReal || outcome.attempt) return;
    const real = await runOnce(tester.engine.real, { input }, { signal });
    if (agree(real, outcome)) return;
    const [failure] = await tester.screen([{ input, outcome: real, answer: answer?.text }], signal);
    if (failure) await this.#confirm({ trial, outcome: real, answer }, failure);
    if (failure === "TLE" || failure === "MLE") return;
    tester.engine.distrust();
    this.engineWasWrong = true;
  }
}
