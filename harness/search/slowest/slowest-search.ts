import type { Designed } from "../../format/design/designed-inputs.js";
import type { CallBounds, LoadedFormat } from "../../session/format/loaded-format.js";
import { JudgeError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { displayPath } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import type { Engine, Outcome, RunOptions } from "../engines/engine.js";
import { runOnce } from "../engines/engine.js";
import { safeConstantsOf } from "../feedback/constants.js";
import { DesignedInputs } from "../scale/designed-inputs.js";
import type { Runner } from "../scale/scale-search.js";
import { ScaleSearch } from "../scale/scale-search.js";
import type { Trial } from "../strategies/strategy.js";
import { Tally } from "../tally.js";
import { describeRun } from "./describe-run.js";
import type { Sample } from "./growth.js";
import { fitGrowth, projectTime, sizesUpTo } from "./growth.js";
import type { HotLine, SlowestEvent, SlowestResult } from "./types.js";

const MOST_STEPS = 100_000_000;
/** A run this short is made again, and the quickest counts, as the machine's noise would hide its growth. */
const REPEATED_BELOW_MS = 150;
const MOST_LATE_BATCHES = 20;
const PROBE_SIZE = 5000;
const MOST_HOT_LINES = 5;
const LEAST_HOT_SHARE = 0.03;
const OVER = new Error("The search is over.");

export interface SlowestSettings {
  seed: number;
  deadline: number;
  signal: AbortSignal;
  onEvent?: (event: SlowestEvent) => void;
}

interface Run {
  trial: Trial;
  outcome: Outcome;
}

/** Looks for the input that a program takes longest on, and measures how its time grows on inputs like it. */
export class SlowestSearch implements Runner {
  readonly tally = new Tally();
  readonly bounds: CallBounds;
  tried = 0;
  #lateBatches = 0;
  /** Always from a real process. */
  #slowest: Run | undefined;
  readonly #inputs: DesignedInputs;

  constructor(
    readonly engine: Engine,
    readonly format: LoadedFormat,
    readonly settings: SlowestSettings,
  ) {
    this.#inputs = new DesignedInputs(format);
    this.bounds = { signal: settings.signal, deadline: settings.deadline };
  }

  async find(): Promise<Pick<SlowestResult, "slowest" | "growth" | "hotLines">> {
    try {
      return await this.#describe(await this.#search());
    } finally {
      await this.#inputs.close();
    }
  }

  async run(trials: Trial[]): Promise<Run[]> {
    const { deadline, onEvent } = this.settings;
    const runs: Run[] = [];
    for (const trial of trials) {
      const outcome = await this.#runOne(trial);
      runs.push({ trial, outcome });
      onEvent?.({ type: "search", tried: this.tried, cpuMs: this.#slowest?.outcome.ms ?? 0 });
      if (this.#slowest?.outcome.failure) throw OVER;
    }
    // It goes on past the deadline for as long as there is hope of an input to report.
    if (performance.now() > deadline && (this.#slowest || ++this.#lateBatches > MOST_LATE_BATCHES)) throw OVER;
    return runs;
  }

  /** Gives the format's full size. */
  async #search(): Promise<number> {
    const { seed, signal } = this.settings;
    const constants = safeConstantsOf(this.engine.runnable.built);
    const scale = new ScaleSearch(this.#inputs, this, { seed, constants, seeksOnlyCost: true });
    try {
      await scale.run();
    } catch (error) {
      if (error !== OVER && !(signal.aborted && this.#slowest)) throw error;
    }
    const { fullSize, costliest } = scale;
    const last =
      costliest &&
      !this.#slowest?.outcome.failure &&
      !signal.aborted &&
      (await this.#draw({ design: costliest, size: "max" }, fullSize));
    if (last) await this.#runOne(last, {});
    return fullSize;
  }

  async #runOne(trial: Trial, options: RunOptions = { signal: this.settings.signal }): Promise<Outcome> {
    const { input, probe } = trial;
    const outcome = await runOnce(probe ? this.engine : this.engine.real, { input, probe }, options);
    this.tried++;
    if (outcome.failure === "JE") throw new JudgeError(outcome.attempt!.decision.message);
    if (outcome.failure && !outcome.attempt) await this.#runOne({ ...trial, probe: undefined }, options);
    const isSlowest = outcome.attempt && (outcome.failure || outcome.ms > (this.#slowest?.outcome.ms ?? -1));
    if (isSlowest && (outcome.failure || !probe || trial.designed!.size === "max")) this.#slowest = { trial, outcome };
    return outcome;
  }

  #draw({ design, size }: Designed, fullSize: number): Promise<Trial | undefined> {
    return this.#inputs.draw(design, size === "max" ? fullSize : size, fullSize, this.tally, {});
  }

  async #describe(fullSize: number): ReturnType<SlowestSearch["find"]> {
    if (!this.#slowest)
      throw new JudgeError(`No large input could be made, as ${this.tally.shortfall ?? "the time ran out"}.`);
    const { trial, outcome } = this.#slowest;
    const { input, maximal, designed } = trial;
    const top = await this.#sizeOf(trial, fullSize);
    const { samples, counts } = await this.#measure(designed!, top, fullSize);
    if (!samples.at(-1)?.stopped && !(outcome.failure && outcome.failure !== "TLE"))
      samples.push(sampleOf(top, outcome));
    const { exponent, rough } = fitGrowth(samples);
    const recipe = await this.format.call("describeDesigned", [designed!.design, input]);
    return {
      slowest: {
        ...describeRun(this.engine.runnable.built, input, outcome, recipe),
        shortfall: maximal || outcome.failure ? undefined : this.tally.shortfall,
      },
      growth: {
        exponent: samples.length > 1 && !(rough && exponent === 0) ? exponent : null,
        rough,
        points: samples.map(({ steps: _, ...point }) => point),
        projectedMs:
          outcome.failure === "TLE" && sampleOf(top, outcome).stopped ? projectTime(samples, exponent, top) : undefined,
      },
      hotLines: counts ? this.#hotLines(counts) : [],
    };
  }

  /** A bound on a sum or a product can hold an input far below the format's full size, which its length shows. */
  async #sizeOf({ designed, input }: Trial, fullSize: number): Promise<number> {
    const { design, size } = designed!;
    const asked = size === "max" ? fullSize : size;
    const bytes = asked > 4 * PROBE_SIZE ? (await this.#draw({ design, size: PROBE_SIZE }, fullSize))?.input.length : 0;
    const byLength =
      bytes && bytes > PROBE_SIZE / 2 ? Number(((PROBE_SIZE * input.length) / bytes).toPrecision(2)) : asked;
    return byLength < asked / 3 ? byLength : asked;
  }

  /** Runs a design at growing sizes below `top`, up to the first that fails. `counts` are of the largest traced run. */
  async #measure(
    { design }: Designed,
    top: number,
    fullSize: number,
  ): Promise<{ samples: Sample[]; counts?: number[] }> {
    const { engine } = this;
    const { signal, onEvent } = this.settings;
    const samples: Sample[] = [];
    let [counts, isTraced]: [number[] | undefined, boolean] = [undefined, Boolean(engine.instrumented)];
    for (const size of sizesUpTo(top).slice(0, -1)) {
      onEvent?.({ type: "measure", size });
      const input = signal.aborted ? undefined : (await this.#draw({ design, size }, fullSize))?.input;
      if (input === undefined) continue;
      let outcome = await runOnce(engine.real, { input });
      const isFitted = size > top / 16;
      for (let again = 0; again < 2 && isFitted && !outcome.failure && outcome.ms < REPEATED_BELOW_MS; again++)
        outcome = { ...outcome, ms: Math.min(outcome.ms, (await runOnce(engine.real, { input })).ms) };
      if (outcome.failure && outcome.failure !== "TLE") break;
      const { trace } = isTraced ? await runOnce(engine, { input, probe: { mostSteps: MOST_STEPS } }) : outcome;
      counts = trace?.counts ?? counts;
      isTraced = trace?.unfinished === false;
      samples.push({ ...sampleOf(size, outcome), steps: isTraced ? trace!.steps : undefined });
      if (samples.at(-1)!.stopped) break;
    }
    return { samples, counts };
  }

  #hotLines(counts: number[]): HotLine[] {
    const hot = this.engine.instrumented?.hotLines(counts) ?? [];
    return hot
      .filter(({ share }) => share >= LEAST_HOT_SHARE)
      .slice(0, MOST_HOT_LINES)
      .map(({ file, line, share }) => ({
        ...{ file: displayPath(file, process.cwd()), line, share: Math.round(100 * share) / 100 },
        text: isFile(file) ? (readText(file).split("\n")[line - 1] ?? "").trim() : "",
      }));
  }
}

function sampleOf(size: number, { ms, attempt }: Outcome): Sample {
  const cpuMs = Math.round(10 * ms) / 10;
  return attempt?.measured.ending.kind === "stopped" ? { size, cpuMs, stopped: true } : { size, cpuMs };
}
