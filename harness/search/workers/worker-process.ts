// A worker of a search. It makes inputs, has them run in processes of its own, and compares the outputs. Of the user's
// code, only the format runs in here. It gives no verdict, and if it fails the search does the batch itself.

import vm from "node:vm";
import { AS_VALUES, serveRequests } from "../../exec/channel.js";
import { Executor } from "../../exec/executor.js";
import { evaluateFormat } from "../../session/format/evaluate.js";
import { FormatOperations } from "../../session/format/operations.js";
import { JudgeError, MachineError } from "../../support/errors.js";
import { Comparer } from "../comparer.js";
import type { Engine } from "../engines/engine.js";
import { WarmEngine } from "../engines/warm-engine.js";
import { AnswerKinds } from "../feedback/answers.js";
import { mayBeKept } from "../feedback/corpus.js";
import { Probing } from "../feedback/probing.js";
import { Oracles } from "../oracles.js";
import { CHECK_TIME_EVERY_MS, canBeSpotChecked, Screener } from "../screener.js";
import { addDrawn } from "../strategies/from-format.js";
import { generateTrials } from "../strategies/from-generator.js";
import type { RoundResult, Trial } from "../strategies/strategy.js";
import { Tally } from "../tally.js";
import type { BatchRequest, SentDigest, SentRound, WorkerReply, WorkerRequest, WorkerSetup } from "./messages.js";
import { applySlowdowns, engineFrom, packRound, slowdownsOf } from "./messages.js";

/** A format that takes longer over one step may be stuck. The worker then fails, and the main thread reports the fault. */
const LONGEST_DRAW_MS = 2000;

/** Only a script that vm runs can be stopped in an endless loop. */
const stoppable = { script: new vm.Script("work()"), context: vm.createContext() };

function unlessStuck<T>(work: () => T): T {
  stoppable.context.work = work;
  return stoppable.script.runInContext(stoppable.context, { timeout: LONGEST_DRAW_MS });
}

class RoundRunner {
  readonly engines: Engine[];
  readonly #screener: Screener;
  readonly #probing = new Probing();
  #format: FormatOperations | undefined;

  constructor(readonly setup: WorkerSetup) {
    const executor = Executor.delegated(setup.executor);
    const engines = setup.engines.map((outline) => engineFrom(outline, executor));
    const [engine, { lastIsReference, timeLimitMs, mayRefuse }] = [engines[0]!, setup.oracles];
    const oracles = new Oracles(
      setup.oracles.engines.map((at) => engines[at]!),
      lastIsReference,
      timeLimitMs,
      mayRefuse,
    );
    const comparer = new Comparer(executor, engine.runnable.caller, engines[setup.checker ?? -1]);
    this.engines = engines;
    this.#screener = new Screener({ engine, comparer, oracles });
  }

  /** The search goes on by itself until the warm processes are up. */
  async start(): Promise<undefined> {
    await Promise.all(this.engines.map((engine) => engine instanceof WarmEngine && engine.start()));
  }

  async serve(request: BatchRequest): Promise<Omit<WorkerReply, "slowdowns">> {
    const [deadline, stop] = [performance.now() + request.leftMs, new AbortController()];
    const clock = setInterval(() => this.#screener.isOverdue(deadline) && stop.abort(), CHECK_TIME_EVERY_MS);
    applySlowdowns(this.engines, request.slowdowns);
    try {
      return { digest: await this.#digest(request, deadline, stop.signal) };
    } catch (error) {
      if (stop.signal.aborted) return { isOverdue: true };
      // A program that fails now and then might not do so again when the batch is repeated.
      if (error instanceof JudgeError && !(error instanceof MachineError)) return { fault: error.message };
      throw error;
    } finally {
      clearInterval(clock);
    }
  }

  async #digest(request: BatchRequest, deadline: number, signal: AbortSignal): Promise<SentDigest> {
    const tally = new Tally();
    const trials = await this.#propose(request, tally, deadline, signal);
    for (const trial of trials) trial.probe = this.#probing.requestFor(trial.round, request.leastSteps);
    const { results, failures } =
      trials.length > 0 ? await this.#screener.screen(trials, signal) : { results: [], failures: [] };
    const firstSuspect = failures.findIndex(Boolean);
    const passed = firstSuspect < 0 ? results : results.slice(0, firstSuspect);
    for (const { trial, outcome, answer } of passed) tally.add(trial, outcome, answer);
    const kinds = request.answers && new AnswerKinds(request.answers);
    const notable = passed.filter((round) => (kinds ? mayBeKept(round, kinds) : round.outcome.trace));
    const pack = (round: RoundResult): SentRound => packRound(round, this.engines);
    const spotCheck = passed.findLast(canBeSpotChecked);
    return {
      tally,
      notable: notable.map(({ trial, outcome }) => ({ trial, outcome })),
      spotCheck: spotCheck && pack(spotCheck),
      suspects: { results: results.slice(passed.length).map(pack), failures: failures.slice(passed.length) },
      rest: trials.slice(results.length),
    };
  }

  async #propose(
    { from, count, corpus }: BatchRequest,
    tally: Tally,
    deadline: number,
    signal: AbortSignal,
  ): Promise<Trial[]> {
    const { inputs } = this.setup;
    if ("generator" in inputs)
      return generateTrials(this.engines[inputs.generator]!, inputs.seed, [from, count], signal);
    const format = this.#format ?? unlessStuck(() => new FormatOperations(evaluateFormat(inputs.format)));
    this.#format = format;
    const trials: Trial[] = [];
    for (let round = from; round < from + count && (round === from || performance.now() < deadline); ) {
      const drawn = unlessStuck(() => format.drawRounds(round, from + count, inputs.settings, corpus));
      addDrawn(drawn, trials, tally);
      round = drawn.next;
    }
    return trials;
  }
}

let runner: RoundRunner;

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  if ("setup" in request) runner = new RoundRunner(request.setup);
  const reply = await ("setup" in request ? runner.start() : runner.serve(request));
  return { ...reply, slowdowns: slowdownsOf(runner.engines) };
}

serveRequests(answer, AS_VALUES).catch(() => process.exit(70));
