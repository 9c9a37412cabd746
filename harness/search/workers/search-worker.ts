import path from "node:path";
import { AS_VALUES } from "../../exec/channel.js";
import { toolProgram } from "../../exec/command.js";
import { ONE_THREAD_FOR_GARBAGE, type Resident, residentLimits } from "../../exec/resident.js";
import type { RoundSettings } from "../../format/mutate/guided-rounds.js";
import type { LoadedFormat } from "../../session/format/loaded-format.js";
import { onAbort } from "../../support/abort.js";
import { JudgeError } from "../../support/errors.js";
import { DIST } from "../../support/installation.js";
import { MIB } from "../../support/text.js";
import type { Engine } from "../engines/engine.js";
import type { Digest, Examiner } from "../examiner.js";
import type { Learnt, RoundResult } from "../strategies/strategy.js";
import { Tally } from "../tally.js";
import type { BatchRequest, SentRound, WorkerReply, WorkerRequest, WorkerSetup } from "./messages.js";
import { applySlowdowns, outlineOf, slowdownsOf, unpackRound } from "./messages.js";

const PROGRAM = toolProgram([
  process.execPath,
  "--max-semi-space-size=16",
  ONE_THREAD_FOR_GARBAGE,

  path.join(DIST, "search-worker.cjs"),
]);
/** The programs that it starts have their own limits, which must fit within these. */
const LIMITS = residentLimits(2 ** 20 * MIB, 2 ** 20 * MIB);

/** What a worker makes its inputs with. */
export type InputSource = { format: LoadedFormat; settings: RoundSettings } | { generator: Engine; seed: number };

/** The search's side of one worker process. */
export class SearchWorker {
  /** Settles once it can take batches, or has failed to start. */
  readonly started: Promise<void>;
  #isReady = false;
  readonly #resident: Promise<Resident>;
  /** How many entries of the corpus it has. */
  #sent = 0;
  readonly #engines: Engine[];
  #isClosed = false;

  /** `jobs` is how many real processes it may run at once. */
  constructor(
    readonly examiner: Examiner,
    source: InputSource,
    jobs: number,
  ) {
    const { tester, oracles } = examiner.settings;
    const generator = "generator" in source ? source.generator : undefined;
    this.#engines = [tester.engine, ...oracles.engines, tester.checker ?? [], generator ?? []].flat();
    this.#resident = tester.session.executor.startResident({
      program: PROGRAM,
      limits: LIMITS,
      role: "trusted",
      cwd: process.cwd(),
    });
    // The search can do without it.
    this.started = this.#start(source, jobs).catch(() => {});
  }

  get isReady(): boolean {
    return this.#isReady;
  }

  /** Undefined if the worker fails, which ends it. Throws JudgeError if one of the problem's programs does. */
  async screen(from: number, count: number, { leastSteps, corpus }: Learnt): Promise<Digest | undefined> {
    const { examiner } = this;
    const request: BatchRequest = {
      ...{ from, count, leastSteps, leftMs: examiner.deadline - performance.now() },
      corpus: corpus && { size: corpus.size, sent: this.#sent, added: corpus.entries.slice(this.#sent) },
      answers: corpus?.answers,
      slowdowns: slowdownsOf(this.#engines),
    };
    this.#sent = corpus?.entries.length ?? 0;
    // The worker keeps the deadline itself, as only it knows whether the solution is running.
    const { digest, fault, isOverdue } = (await examiner.screener.finishing(this.#ask(request))) ?? {};
    if (fault) throw new JudgeError(fault);
    if (isOverdue) return { tally: new Tally(), notable: [], suspects: { results: [], failures: [] }, rest: [] };
    if (!digest) return undefined;
    const unpack = (round: SentRound): RoundResult => unpackRound(round, this.#engines);
    const { notable, spotCheck, suspects } = digest;
    return {
      ...digest,
      notable: notable.map(unpack),
      spotCheck: spotCheck && unpack(spotCheck),
      suspects: { ...suspects, results: suspects.results.map(unpack) },
    };
  }

  /** Ends it, and all that it has started. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#isReady = false;
    await (await this.#resident.catch(() => undefined))?.stop();
  }

  async #start(source: InputSource, jobs: number): Promise<void> {
    const { tester, oracles } = this.examiner.settings;
    const { executor } = tester.session;
    const placeOf = (engine: Engine): number => this.#engines.indexOf(engine);

    const { lastIsReference, timeLimitMs, mayRefuse } = oracles;
    const setup: WorkerSetup = {
      executor: executor.delegate(jobs),
      engines: this.#engines.map(outlineOf),
      oracles: { engines: oracles.engines.map(placeOf), lastIsReference, timeLimitMs, mayRefuse },
      checker: tester.checker && placeOf(tester.checker),
      inputs:
        "generator" in source
          ? { ...source, generator: placeOf(source.generator) }
          : { ...source, format: source.format.script },
    };
    this.#isReady = Boolean(await this.#ask({ setup }));
  }

  async #ask(request: WorkerRequest): Promise<WorkerReply | undefined> {
    const { signal } = this.examiner;
    const resident = await this.#resident;
    signal.throwIfAborted();
    const stopListening = onAbort(signal, () => void resident.stop());
    const reply = await resident.ask<WorkerReply>(request, AS_VALUES).finally(stopListening);
    signal.throwIfAborted();
    if (reply) {
      applySlowdowns(this.#engines, reply.slowdowns);
      return reply;
    }
    // A search that finds something early closes workers that are still starting.
    if (this.#isClosed) return undefined;
    await this.close();
    this.examiner.settings.tester.session.notice("A worker process has ended, so the search goes on more slowly.");
    return undefined;
  }
}
