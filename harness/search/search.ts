import { setTimeout as sleep } from "node:timers/promises";
import type { Digest, ExaminerSettings, SearchResult } from "./examiner.js";
import { type Examiner, examineAll } from "./examiner.js";
import type { RoundResult, Strategy } from "./strategies/strategy.js";
import type { Tally } from "./tally.js";
import type { InputSource } from "./workers/search-worker.js";
import { SearchWorker } from "./workers/search-worker.js";

/** Each batch has a fixed cost, and a finding waits for its end. So batches get longer as a search goes on. */
const BATCH = { leastMs: 60, mostMs: 200, shareOfSearch: 0.1 };
const LARGEST_BATCH = 8192;
/** Workers take a while to start, so they are for a search that is expected to last at least this much longer. */
const WORTH_WORKERS_MS = 1500;
/** About how much quicker a search gets after its start. */
const SPEED_UP = 4;
/** Batches run one at a time for this many rounds, or this long. */
export const SERIAL_START = { rounds: 200, ms: 250 };

export interface SearchSettings extends ExaminerSettings {
  /** Called again if the search has to start over. */
  newStrategy: (tally: Tally) => Strategy;
  /** How many batches of rounds may be under way at once. */
  width: number;
  /** How many inputs to compare. Default: no limit. */
  rounds?: number;
  /** With it, each of the `width` batches is made, run and compared in a worker process, once the search has lasted. */
  workers?: InputSource;
}

/** Finds the failing round with the lowest number, however many batches run at once. */
export function search(settings: SearchSettings): Promise<SearchResult> {
  let strategy: Strategy;
  const isValid: SearchSettings["isValid"] = async (trial, bounds) => (await strategy.isValid?.(trial, bounds)) ?? true;
  return examineAll({ ...settings, isValid }, (examiner) => {
    strategy = settings.newStrategy(examiner.tally);
    return new Batches(settings, strategy, examiner).run();
  });
}

/** Hands a strategy's rounds to an examiner, in batches. */
class Batches {
  #nextRound = 0;
  #countedRounds = 0;
  readonly #started = performance.now();

  constructor(
    readonly settings: SearchSettings,
    readonly strategy: Strategy,
    readonly examiner: Examiner,
  ) {}

  async run(): Promise<void> {
    const { examiner } = this;
    const work = (_: unknown, at: number): Promise<void> =>
      this.#runLane(at === 0).catch((error: unknown) => examiner.stop(error));
    await Promise.all(Array.from({ length: this.settings.width }, work));
    const isClean = !examiner.isOver() && this.strategy.length === undefined;
    if (isClean && examiner.tally.coverage.spotChecks === 0) await examiner.spotCheck();
  }

  get #rounds(): number {
    return this.strategy.length ?? this.settings.rounds ?? Number.POSITIVE_INFINITY;
  }

  get #isDone(): boolean {
    const isLate = this.#nextRound > 0 && performance.now() > this.examiner.deadline;
    return isLate || this.#countedRounds >= this.#rounds || this.examiner.isOver();
  }

  /** Most bugs show in the first rounds, and starting more processes would only delay them. */
  get #isStarting(): boolean {
    const isEarly = performance.now() < this.#started + SERIAL_START.ms;
    return isEarly && (this.settings.workers !== undefined || this.#nextRound < SERIAL_START.rounds);
  }

  /** Runs one batch after another. The first lane does not wait for the others, nor for its worker. */
  async #runLane(isFirst: boolean): Promise<void> {
    const { strategy, settings } = this;
    let worker: SearchWorker | undefined | null;
    try {
      while (!isFirst && this.#isStarting && !this.#isDone) await sleep(5);
      for (let size = settings.tester.engine.isReal ? 1 : 8; !this.#isDone; ) {
        if (worker === undefined && !this.#isStarting) {
          worker = this.#newWorker();
          if (!isFirst) await worker?.started;
          continue;
        }
        const [from, started] = [this.#nextRound, performance.now()];
        const count = Math.min(
          size,
          this.#rounds - this.#countedRounds,
          strategy.mostFrom?.(from, settings.width) ?? size,
        );
        this.#nextRound += count;
        this.#countedRounds += count;
        const compared = await this.#runBatch(from, count, worker?.isReady ? worker : undefined);
        // Only compared rounds count towards the number asked for.
        if (strategy.length === undefined) this.#countedRounds -= count - compared;
        size = count < size ? size : nextBatchSize(size, performance.now() - started, started - this.#started);
      }
    } finally {
      await worker?.close();
    }
  }

  /** Null where it would not pay. */
  #newWorker(): SearchWorker | null {
    const { workers, width, tester } = this.settings;
    const now = performance.now();
    const roundsMs = ((now - this.#started) * (this.#rounds - this.#countedRounds)) / (SPEED_UP * this.#countedRounds);
    if (!workers || Math.min(this.examiner.deadline - now, roundsMs) < WORTH_WORKERS_MS) return null;
    return new SearchWorker(this.examiner, workers, Math.max(1, Math.floor(tester.session.executor.jobs / width)));
  }

  /** Returns how many were compared. */
  async #runBatch(from: number, count: number, worker: SearchWorker | undefined): Promise<number> {
    const { examiner, strategy } = this;
    let digest: Digest | undefined;
    let passed: RoundResult[] = [];
    try {
      const learnt = worker && (await strategy.learntBy?.(from));
      if (learnt) await this.settings.pause?.over();
      digest = learnt && (await worker.screen(from, count, learnt));
      passed = await (digest
        ? examiner.takeOver(digest)
        : examiner.examine(await strategy.propose(from, count, examiner.bounds)));
    } finally {
      strategy.observe?.([...(digest?.notable ?? []), ...passed], from, count);
    }
    return (digest?.tally.coverage.rounds ?? 0) + passed.filter(({ answer }) => answer).length;
  }
}

function nextBatchSize(size: number, tookMs: number, searchedMs: number): number {
  const wantedMs = Math.min(BATCH.mostMs, Math.max(BATCH.leastMs, BATCH.shareOfSearch * searchedMs));
  if (tookMs < wantedMs) return Math.min(LARGEST_BATCH, Math.ceil(size * (tookMs < wantedMs / 2 ? 2 : 1.25)));
  return Math.ceil(size * (tookMs > 3 * wantedMs ? 0.5 : 0.9));
}
