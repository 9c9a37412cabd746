// The parts of a stress test, in order: the problem's cases, and then rounds and large inputs side by side.

import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { produceInput } from "../../authoring/produce.js";
import { warnIfInvalid } from "../../authoring/validate.js";
import { tierOfInput } from "../../format/generate/rounds.js";
import type { RoundSettings } from "../../format/mutate/guided-rounds.js";
import { editionOf } from "../../problem/manifest.js";
import type { Case, Problem } from "../../problem/types.js";
import type { Engine } from "../../search/engines/engine.js";
import { COMPILED_PACE } from "../../search/engines/process-engine.js";
import type { ExaminerSettings, SearchResult } from "../../search/examiner.js";
import { examineAll } from "../../search/examiner.js";
import { constantsOf, safeConstantsOf } from "../../search/feedback/constants.js";
import type { Oracles } from "../../search/oracles.js";
import type { Coverage, StressOptions, Unreached } from "../../search/results.js";
import { searchLarge } from "../../search/scale/search-large.js";
import type { SearchSettings } from "../../search/search.js";
import { SERIAL_START, search } from "../../search/search.js";
import { judgeStored, seedsAmong, writtenCases } from "../../search/stored-cases.js";
import { FormatStrategy } from "../../search/strategies/from-format.js";
import { GeneratorStrategy } from "../../search/strategies/from-generator.js";
import { GuidedStrategy } from "../../search/strategies/guided.js";
import type { Strategy } from "../../search/strategies/strategy.js";
import { noCoverage, type Tally } from "../../search/tally.js";
import type { Finding, Tester } from "../../search/tester.js";
import { coverageOf, provesNothing, unreachedIn } from "../../search/unreached.js";
import type { InputSource } from "../../search/workers/search-worker.js";
import type { CallBounds, LoadedFormat } from "../../session/format/loaded-format.js";
import type { CaseOutline } from "../../session/format/operations.js";
import { forwardAbort } from "../../support/abort.js";
import { JudgeError } from "../../support/errors.js";
import { excerptOf } from "../../support/files.js";
import { settleAll } from "../../support/parallel.js";
import { Pause } from "../../support/pause.js";
import { groupDigits, MIB } from "../../support/text.js";
import type { SearchSetup } from "./search-setup.js";

const DEFAULT_TIME_MS = 10_000;
/** The problem's cases may take this share of the time. */
const CASES_SHARE = 0.5;
/** Larger inputs are left to the scale search. */
const LARGEST_ROUND = 4096;
/** With a --max-size of no more than this, the rounds cover every size. */
const SMALLEST_LARGE = 64;
/** With --rounds, the nth input of the full size is tried once there are this many warm rounds times n². */
const ROUNDS_PER_LARGEST = 500;

/** Ample for a worker and the warm processes that it starts. */
const BYTES_PER_WORKER = 512 * MIB;

/** With no more cores than this, the rounds wait while an input of the full size is made. */
const FEW_CORES = 2;

export interface StressOutcome {
  coverage: Coverage;
  found?: Finding & { round?: number };
}

export class StressSearch {
  readonly started = performance.now();
  /** The slowest engine's. */
  readonly pace: number;
  readonly #settings: ExaminerSettings & { deadline: number };
  #written: Case[];
  readonly #fromGenerator: GeneratorStrategy | undefined;
  readonly #constants: bigint[];

  constructor(
    readonly setup: SearchSetup,
    readonly tools: { tester: Tester; oracles: Oracles; format?: LoadedFormat; generator?: Engine },
    readonly options: StressOptions & { seed: number },
  ) {
    const { tester, oracles, format, generator } = tools;
    const { rounds, seed, timeMs = rounds === undefined ? DEFAULT_TIME_MS : Number.POSITIVE_INFINITY } = options;
    this.pace = Math.max(...[tester.engine, oracles.engines.at(-1), generator].map((engine) => engine?.pace ?? 1));
    this.#settings = {
      tester,
      oracles,
      deadline: this.started + timeMs,
      signal: setup.options.signal,
      pause: new Pause(),
    };
    this.#written = writtenCases(setup.problem);
    const traced = options.guide === false ? undefined : tester.engine;
    this.#fromGenerator = generator && new GeneratorStrategy(setup.session, generator, seed, format, traced);
    this.#constants = constantsOf(tester.solution.built);
  }

  /** How the rounds are searched. */
  get rounds(): SearchSettings {
    const { rounds, jobs, onEvent } = this.options;
    return {
      ...this.#settings,
      rounds,
      newStrategy: (tally) => this.#fromGenerator ?? this.#fromFormat(tally),
      width: jobs ?? this.#usualWidth,
      onProgress: ({ coverage: { rounds, largestInputBytes } }) =>
        onEvent?.({ type: "search", rounds, elapsedMs: performance.now() - this.started, largestInputBytes }),
    };
  }

  async run(): Promise<StressOutcome> {
    const { signal } = this.#settings;
    const first = await this.#tryCases().catch((error: unknown): StressOutcome => {
      if (!signal.aborted) throw error;
      return { coverage: noCoverage() };
    });
    if (first.found || signal.aborted) return first;
    const [small, large] = await this.#searchBoth();
    const { cases, unreached } = first.coverage;
    const coverage = { ...coverageOf(small.tally, large?.tally), cases };
    if (small.found) return { found: small.found, coverage: { ...coverage, rounds: small.found.round + 1 } };
    if (large?.found) return { found: { ...large.found, round: undefined }, coverage };
    coverage.unreached.push(...unreached, ...this.#unreachedIn(large ? [small.tally, large.tally] : [small.tally]));
    return { coverage };
  }

  get #drawing(): RoundSettings {
    const { seed, maxSize = LARGEST_ROUND, guide = true } = this.options;
    const constants = guide ? this.#constants.map(String) : undefined;
    return { seed, pace: this.pace, maxSize: Math.min(maxSize, LARGEST_ROUND), constants };
  }

  #fromFormat(tally: Tally): Strategy {
    const given = [this.tools.format!, this.#drawing, tally] as const;
    return this.options.guide === false
      ? new FormatStrategy(...given)
      : new GuidedStrategy(...given, seedsAmong(this.#written));
  }

  /**
   * Undefined where a runtime starts for each round, as the main thread is then idle anyway, and without the launcher,
   * as nothing else is sure to end a worker's processes along with it.
   */
  async #inputsOfWorkers(): Promise<InputSource | undefined> {
    const { generator, format } = this.tools;
    if (this.pace > COMPILED_PACE || (await this.setup.session.executor.runner()).fallbackReason) return undefined;
    return generator ? { generator, seed: this.options.seed } : { format: format!, settings: this.#drawing };
  }

  /** How many inputs of the full size to try. Undefined if only the time limits that. */
  get #largest(): number | undefined {
    const { rounds, maxSize = Number.POSITIVE_INFINITY } = this.options;
    if (this.#fromGenerator || maxSize <= SMALLEST_LARGE) return 0;
    return rounds === undefined ? undefined : Math.floor(Math.sqrt((rounds * this.pace) / ROUNDS_PER_LARGEST));
  }

  /** A scale search that runs all the while is left a core. */
  get #usualWidth(): number {
    const cores = os.availableParallelism() - Number(this.#largest === undefined);
    const memoryBytes = Math.min(os.totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
    return Math.max(1, Math.min(cores, Math.floor(memoryBytes / BYTES_PER_WORKER)));
  }

  async #tryCases(): Promise<StressOutcome> {
    const { tester, signal } = this.#settings;
    const { format } = this.tools;
    const deadline = this.started + CASES_SHARE * (this.#settings.deadline - this.started);
    let stored = await judgeStored(tester, this.#written, { deadline, signal });
    while (stored.found && format && !this.setup.assumptions && (await warnIfInvalid(format, stored.found.stored!))) {
      const invalid = stored.found.stored;
      this.#written = this.#written.filter((testCase) => testCase !== invalid);
      stored = await judgeStored(tester, this.#written, { deadline, signal });
    }
    const coverage = { ...noCoverage(), cases: stored.tried };
    if (stored.found) return { coverage, found: stored.found };
    const named =
      format && !this.setup.submitted ? await namedCases(this.setup.problem, format, { signal, deadline }) : [];
    const { tally, found } = await examineAll({ ...this.#settings, mayEndEmpty: true }, async (examiner) => {
      for (const [round, outline] of named.entries()) {
        if (examiner.isOver() || performance.now() > deadline) return;
        const { text } = await produceInput(this.setup.problem, format!, outline, { signal: examiner.signal });
        await examiner.examine([{ round, input: text!, name: outline.label, tier: tierOfInput(text!) }]);
      }
    });
    coverage.cases += tally.coverage.rounds + tally.coverage.uncompared;
    const left = this.#written.length + named.length - coverage.cases;
    const message = `There was no time for ${groupDigits(left)} of the problem's cases. "tsjudge run" judges them all.`;
    if (left > 0 && !found) coverage.unreached.push({ kind: "cases", message });
    return { coverage, found: found && { ...found, round: undefined } };
  }

  /** With --rounds the rounds always run to their end, so that which finding is reported does not depend on timing. */
  async #searchBoth(): Promise<[SearchResult, SearchResult | undefined]> {
    const workers = await this.#inputsOfWorkers();
    const [small, large] = [new AbortController(), new AbortController()];
    const unlinks = [small, large].map((stop) => forwardAbort(this.#settings.signal, stop));
    const stopping = async <T extends SearchResult | undefined>(
      work: Promise<T>,
      other: AbortController,
      onFinding: boolean,
    ): Promise<T> => {
      const result = await work.catch((error: unknown) => {
        other.abort();
        throw error;
      });
      if (result?.found && onFinding) other.abort();
      return result;
    };
    return settleAll([
      stopping(search({ ...this.rounds, workers, signal: small.signal }), large, true),
      stopping(this.#searchLarge(large.signal), small, this.options.rounds === undefined),
    ]).finally(() => unlinks.map((unlink) => unlink()));
  }

  async #searchLarge(signal: AbortSignal): Promise<SearchResult | undefined> {
    const { seed, maxSize } = this.options;
    const largest = this.#largest;
    if (largest === 0) return undefined;
    await sleep(SERIAL_START.ms, undefined, { signal }).catch(() => {});
    if (signal.aborted) return undefined;
    const pause = os.availableParallelism() <= FEW_CORES ? this.#settings.pause : undefined;
    const constants = safeConstantsOf(this.tools.tester.solution.built);
    return searchLarge({ ...this.#settings, signal }, this.tools.format!, { seed, constants, largest, maxSize, pause });
  }

  /** Throws JudgeError for a search that proves nothing. */
  #unreachedIn(tallies: [Tally, ...Tally[]]): Unreached[] {
    const { tester, oracles, signal } = this.#settings;
    const { maxSize, rounds } = this.options;
    const { hasOutput } = tester.solution.caller.traits;
    if (!signal.aborted) {
      if (tallies[0].coverage.rounds === 0)
        throw new JudgeError("Not one input could be compared. Check the format, or allow more --time.");
      this.#fromGenerator?.requireOutput();
      if (hasOutput && provesNothing(tallies) && !this.#written.some(({ answer }) => excerptOf(answer).text.trim()))
        throw new JudgeError(
          `Neither ${tester.solution.built.source} nor ${oracles.engines.at(-1)!.runnable.built.source} printed anything in any round, so the search proves nothing. Check that both read stdin, and that their main function is called.`,
        );
    }
    const bound = rounds === undefined ? "--time" : "--rounds";
    return unreachedIn(tallies, { engine: tester.engine, hasFormat: !this.#fromGenerator, hasOutput, maxSize, bound });
  }
}

/** The cases that the format's plan names, which its author thought worth trying. */
async function namedCases(
  { manifest, seed }: Problem,
  format: LoadedFormat,
  bounds: CallBounds,
): Promise<CaseOutline[]> {
  return (await format.call("listCases", [editionOf(manifest), seed], bounds)).filter(({ isDefault }) => !isDefault);
}
