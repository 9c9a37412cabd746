import { readIfSource } from "../../build/dependencies.js";
import type { Ending, RunLimits } from "../../exec/types.js";
import { HostedProcess, obstacleToHosting } from "../../exec/warm/hosted-process.js";
import type { Form, ProbedInput, WarmResult, WarmScript } from "../../exec/warm/protocol.js";
import { formFor } from "../../exec/warm/protocol.js";
import { ScriptProcess, warmScriptOf } from "../../exec/warm/script/script-process.js";
import type { WarmProcess } from "../../exec/warm/warm-process.js";
import type { Runnable } from "../../judge/attempt.js";
import { stoppingPoints } from "../../judge/limits.js";
import { decideVerdict } from "../../judge/verdict.js";
import { remember } from "../../support/collections.js";
import { InstrumentedScript } from "../feedback/counters.js";
import { type Engine, errorKind, type Outcome, type RunOptions, runOnce } from "./engine.js";
import type { ProcessEngine } from "./process-engine.js";

/** A larger input costs more than starting a process does, and only a real process shows TLE and MLE as they are. */
const LARGEST_WARM_INPUT = 64 * 1024;
/** A run that is measured has to be warm, and one of a trusted program has no limit to show. */
const LARGEST_IF_NEEDED = 1024 * 1024;
/** About twice what a write takes in a real process. The stand-ins take next to nothing. */
const WRITE_MS = 0.01;
/** After the first few, warm runs are worth it only if no more than this share has to be repeated. */
const SUSPECTS = { free: 4, share: 0.05 };
/** These give a new value in each run without a system call. */
const READS_PROCESSOR = /\b(random_device|asm|__asm|__asm__)\b|rdtsc|rdrand|rdseed|readcyclecounter/;
const STOP_FOR_FAULT = { hang: "cpu", died: "memory", output: "output" } as const;

export interface WarmSettings {
  /** Warm processes that are not in use. Engines for scripts with the same limits may share the list. */
  idle?: WarmProcess[];
  /** It is one of the problem's own programs. */
  isTrusted?: boolean;
  /** Told why the program has to run in a slower way. */
  onNotice?: (message: string) => void;
}

/** A move to a slower way of running a program. */
export interface Slowdown {
  mode: "fresh" | "real";
  reason: string;
}

/** Runs a program again and again in long-lived processes, and moves it to real ones where that is not true to it. */
export class WarmEngine implements Engine {
  /** `shared` is one context for all rounds, and `fresh` a new one for each. */
  mode: "shared" | Slowdown["mode"] = "shared";
  slowdown: Slowdown | undefined;
  readonly runnable: Runnable;
  readonly #stops: RunLimits;
  readonly #script: WarmScript | undefined;
  readonly #idle: WarmProcess[];
  readonly #forms = new Map<Form, WarmScript>();
  readonly #counted = { runs: 0, nearMemoryLimit: 0 };
  #instrumented: InstrumentedScript | undefined;

  constructor(
    readonly real: ProcessEngine,
    readonly settings: WarmSettings,
  ) {
    const { built, caller, limits } = real.runnable;
    this.runnable = real.runnable;
    this.#stops = stoppingPoints(limits);
    const { script } = built.program;
    this.#script = script && warmScriptOf(built.program, this.#stops, caller.traits.warm?.inputFile);
    this.#idle = (script && settings.idle) ?? [];
    const obstacle = script ? script.callsImport && "it uses import()" : obstacleToHosting(built.program);
    if (obstacle) this.slowDown("real", obstacle);
    // Started now, so that it is ready by the first run. If it cannot start, that run says so.
    else if (this.#idle.length === 0) this.#idle[this.#idle.push(this.#newProcess()) - 1]!.start().catch(() => {});
  }

  get isReal(): boolean {
    return this.mode === "real";
  }

  get pace(): number {
    return this.isReal ? this.real.pace : 1;
  }

  get instrumented(): InstrumentedScript | undefined {
    if (!this.isReal && this.#script) this.#instrumented ??= new InstrumentedScript(this.runnable.built);
    return this.isReal ? undefined : this.#instrumented;
  }

  async run(inputs: ProbedInput[], options: RunOptions = {}): Promise<Outcome[]> {
    const large = inputs.findIndex((given) => this.#needsRealProcess(given));
    const first = large < 0 ? inputs : inputs.slice(0, Math.max(large, 1));
    if (this.isReal || large === 0) return this.real.run(first, options);
    return (await this.#runWarm(first, options)) ?? this.run(inputs, options);
  }

  /** Settles once its process can take runs. */
  async start(): Promise<void> {
    if (!this.isReal) await this.#runWarm([], {});
  }

  distrust(): void {
    this.slowDown("real", "a real process gave another result");
  }

  slowDown(mode: Slowdown["mode"], reason: string): void {
    if (this.isReal || this.mode === mode) return;
    this.mode = mode;
    this.slowdown = { mode, reason };
    const how = mode === "real" ? "in real processes" : "in a new context each round";
    this.settings.onNotice?.(`${this.runnable.built.source} runs ${how}, which is slower, as ${reason}.`);
  }

  /** Undefined if the program turns out to need real processes. */
  async #runWarm(inputs: ProbedInput[], options: RunOptions): Promise<Outcome[] | undefined> {
    const { timeoutMs = this.#stops.cpuMs } = options;
    const warm = this.#idle.pop() ?? this.#newProcess();
    const { results, needsFresh, needsReal } = await warm
      .run(inputs, { ...options, timeoutMs, scripts: (form) => this.#scriptFor(form), fresh: this.mode === "fresh" })
      .finally(() => this.#idle.push(warm));
    if (needsFresh) this.slowDown("fresh", needsFresh);
    if (!needsReal) return this.#outcomesOf(inputs, results, { ...options, timeoutMs });
    this.slowDown("real", needsReal);
    return undefined;
  }

  /** Only a script can be measured, and only its start takes longer than a large input does. */
  #needsRealProcess(given: ProbedInput): boolean {
    const isNeeded = this.#script && (formFor(given) === "cost" || this.settings.isTrusted);
    return given.input.length > (isNeeded ? LARGEST_IF_NEEDED : LARGEST_WARM_INPUT);
  }

  #scriptFor(form: Form): WarmScript {
    return remember(this.#forms, form, () => {
      const made = form === "plain" ? undefined : this.instrumented?.for(form);
      return made ? { ...this.#script!, code: made.code, counters: made.counters.length } : this.#script!;
    });
  }

  /** A warm run pays nothing for writes, so their cost is estimated. A run that may have broken a limit is made again in a real process. */
  async #outcomesOf(
    inputs: ProbedInput[],
    results: WarmResult[],
    options: RunOptions & { timeoutMs: number },
  ): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const [at, result] of results.entries()) {
      const { micros, writes = 0, nearMemoryLimit, fault, trace } = result;
      const isSuspect = nearMemoryLimit || micros / 1000 + writes * WRITE_MS > this.runnable.limits.timeMs / 2;
      const isRepeated = isSuspect && !fault && !trace?.unfinished;
      const outcome = isRepeated
        ? await runOnce(this.real, inputs[at]!, options)
        : this.#outcomeOf(result, options.timeoutMs);
      if (trace) outcome.trace = trace;
      outcomes.push(outcome);
    }
    const counted = this.#counted;
    counted.runs += results.length;
    counted.nearMemoryLimit += Number(Boolean(results.at(-1)?.nearMemoryLimit));
    if (counted.nearMemoryLimit > SUSPECTS.free + SUSPECTS.share * counted.runs)
      this.slowDown("real", "it comes near its memory limit");
    return outcomes;
  }

  #newProcess(): WarmProcess {
    const { program, folder, inputs } = this.runnable.built;
    if (program.script) return new ScriptProcess(this.real.executor, program, this.#stops);
    const readsProcessor = program.host === "native" && inputs.some((file) => READS_PROCESSOR.test(readIfSource(file)));
    const settings = { inputFile: this.runnable.caller.traits.warm?.inputFile, folder, readsProcessor };
    return new HostedProcess(this.real.executor, program, this.#stops, settings);
  }

  #outcomeOf({ output, micros, status, signal, fault, thrown = "", trace }: WarmResult, timeoutMs: number): Outcome {
    const cpuMs = micros / 1000;
    if (trace?.unfinished) return { output: "", ms: cpuMs };
    const ms = fault ? timeoutMs : cpuMs;
    const exit: Ending = signal ? { kind: "signalled", signal } : { kind: "exited", status };
    const ending: Ending = fault ? { kind: "stopped", reason: STOP_FOR_FAULT[fault] } : exit;
    const measured = { ending, cpuMs, wallMs: cpuMs, peakBytes: null, outputBytes: output.length, stderr: thrown };
    const { verdict } = decideVerdict(measured, this.runnable.limits, this.runnable.built.program);
    if (verdict === "AC") return { output, ms, status };
    return {
      output: "",
      ms,
      status: fault || signal ? undefined : status,
      failure: verdict,
      thrown: errorKind(thrown),
    };
  }
}
