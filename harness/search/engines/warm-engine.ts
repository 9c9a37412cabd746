import type { Ending, ProgramInput, RunLimits } from "../../exec/types.js";
import type { WarmResult, WarmScript } from "../../exec/warm/protocol.js";
import { WarmProcess, warmScriptOf } from "../../exec/warm/warm-process.js";
import type { Runnable } from "../../judge/attempt.js";
import { stoppingPoints } from "../../judge/limits.js";
import { decideVerdict } from "../../judge/verdict.js";
import { type Engine, errorKind, type Outcome, type RunOptions } from "./engine.js";
import type { ProcessEngine } from "./process-engine.js";

/** A larger input costs more than starting a process does, and only a real process shows TLE and MLE as they are. */
const LARGEST_WARM_INPUT = 64 * 1024;
const STOP_FOR_FAULT = { hang: "cpu", died: "memory", output: "output" } as const;

export interface WarmSettings {
  /** Warm processes that are not in use. Engines for programs with the same limits may share the list. */
  idle?: WarmProcess[];
  /** Told why the program has to run in a slower way. */
  onNotice?: (message: string) => void;
}

/** Runs a script again and again in long-lived processes, and moves it to real ones where that is not true to it. */
export class WarmEngine implements Engine {
  /** `shared` is one context for all rounds, and `fresh` a new one for each. */
  mode: "shared" | "fresh" | "real" = "shared";
  readonly runnable: Runnable;
  readonly #stops: RunLimits;
  readonly #script: WarmScript;
  readonly #idle: WarmProcess[];

  constructor(
    readonly real: ProcessEngine,
    readonly settings: WarmSettings,
  ) {
    const { built, caller, limits } = real.runnable;
    this.runnable = real.runnable;
    this.#stops = stoppingPoints(limits);
    this.#script = warmScriptOf(built.program, this.#stops, caller.traits.warm?.inputFile);
    this.#idle = settings.idle ?? [];
    if (built.program.script!.callsImport) this.#slowDown("real", "it uses import()");
    // Started now, so that it is ready by the first run. If it cannot start, that run says so.
    else if (this.#idle.length === 0) this.#idle[this.#idle.push(this.#newProcess()) - 1]!.start().catch(() => {});
  }

  get isReal(): boolean {
    return this.mode === "real";
  }

  get pace(): number {
    return this.isReal ? this.real.pace : 1;
  }

  async run(inputs: ProgramInput[], options: RunOptions = {}): Promise<Outcome[]> {
    const large = inputs.findIndex(({ input }) => input.length > LARGEST_WARM_INPUT);
    const first = large < 0 ? inputs : inputs.slice(0, Math.max(large, 1));
    if (this.isReal || large === 0) return this.real.run(first, options);
    const { timeoutMs = this.#stops.cpuMs } = options;
    const warm = this.#idle.pop() ?? this.#newProcess();
    const { results, needsFresh, needsReal } = await warm
      .run(this.#script, first, { ...options, timeoutMs, fresh: this.mode === "fresh" })
      .finally(() => this.#idle.push(warm));
    if (needsFresh) this.#slowDown("fresh", needsFresh);
    if (!needsReal) return results.map((result) => this.#outcomeOf(result, timeoutMs));
    this.#slowDown("real", needsReal);
    return this.run(inputs, options);
  }

  distrust(): void {
    this.#slowDown("real", "a real process gave another result");
  }

  #slowDown(mode: "fresh" | "real", reason: string): void {
    if (this.isReal || this.mode === mode) return;
    this.mode = mode;
    const how = mode === "real" ? "in real processes" : "in a new context each round";
    this.settings.onNotice?.(`${this.runnable.built.source} runs ${how}, which is slower, as ${reason}.`);
  }

  #newProcess(): WarmProcess {
    return new WarmProcess(this.real.executor, this.runnable.built.program, this.#stops);
  }

  #outcomeOf({ output, micros, status, fault, thrown }: WarmResult, timeoutMs: number): Outcome {
    const ms = fault ? timeoutMs : micros / 1000;
    const ending: Ending = fault ? { kind: "stopped", reason: STOP_FOR_FAULT[fault] } : { kind: "exited", status };
    const cpuMs = micros / 1000;
    const measured = { ending, cpuMs, wallMs: cpuMs, peakBytes: null, outputBytes: output.length, stderr: "" };
    const { verdict } = decideVerdict(measured, this.runnable.limits);
    if (verdict === "AC") return { output, ms, status };
    return { output, ms, status: fault ? undefined : status, failure: verdict, thrown: errorKind(thrown ?? "") };
  }
}
