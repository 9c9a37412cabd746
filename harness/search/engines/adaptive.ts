import type { Built } from "../../build/types.js";
import type { Run, Slot } from "../../exec/slot.js";
import type { Measurement, RunLimits, RunRequest } from "../../exec/types.js";
import type { WarmJob, WarmResult, WarmScript } from "../../exec/warm/protocol.js";
import { WarmProcess, warmScriptOf } from "../../exec/warm/warm-process.js";
import { attempt } from "../../judge/attempt.js";
import { runOnInput } from "../../judge/trusted.js";
import { decideVerdict, stoppingPoints } from "../../judge/verdict.js";
import type { Verdict } from "../../problem/expectation.js";
import type { Limits, Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { displayPath, readHead } from "../../support/files.js";

/** A larger input costs more than starting a process does, and only a real process shows TLE and MLE as they are. */
const LARGEST_WARM_INPUT = 64 * 1024;
const LONGEST_SERIES = 32;

/** How one run went, short of looking at its output. */
export interface Outcome {
  output: string;
  ms: number;
  failure?: Verdict;
  /** Where it exited by itself. */
  status?: number;
  /** The kind of error, which tells one crash from another. */
  thrown?: string;
  /** Present for a real process. */
  measured?: Measurement;
}

export type Role = "solution" | "oracle" | "generator" | "checker" | "interactor";

export interface PerformOptions {
  /** Instead of the time limit. */
  timeoutMs?: number;
  budgetMs?: number;
  real?: boolean;
  signal?: AbortSignal;
}

/** Runs one program on many inputs, in the quickest way that is true to it. */
export class Performer {
  mode: "shared" | "fresh" | "real" = "real";
  #script: WarmScript | undefined;
  #quiet = false;
  #series = 2;
  readonly #stops: RunLimits;
  readonly #streams: Problem;
  readonly #processes: WarmProcess[] = [];

  constructor(
    readonly session: Session,
    readonly problem: Problem,
    public built: Built,
    readonly limits: Limits,
    readonly role: Role,
    readonly warm: boolean,
  ) {
    this.#stops = stoppingPoints(limits);
    // Generators and checkers use the plain streams, whatever the problem asks of solutions.
    this.#streams =
      role === "generator" || role === "checker"
        ? { ...problem, inputFile: undefined, outputFile: undefined, interactor: undefined }
        : problem;
    this.#load();
  }

  /** Runs another program from now on, in the same warm processes unless the last may have changed them. */
  async become(built: Built): Promise<void> {
    this.#quiet = true;
    if (built === this.built) return;
    if (this.mode === "real") await this.close();
    this.built = built;
    this.#load();
  }

  #load(): void {
    const { inputFile, outputFile, interactor } = this.#streams;
    const { program } = this.built;
    this.#script =
      this.warm && program.script && !outputFile && !interactor
        ? warmScriptOf(program, this.#stops, inputFile)
        : undefined;
    this.mode = this.#script ? "shared" : "real";
  }

  /** Starts a lane's warm process ahead of its first use. */
  warmUp(lane: number): void {
    if (this.mode !== "real") this.#process(lane).start();
  }

  /** Gives up the warm engine, with one line saying why. */
  demote(reason: string, mode: "fresh" | "real" = "real"): void {
    if (this.mode === "real" || this.mode === mode) return;
    this.mode = mode;
    const how = mode === "real" ? "in real processes" : "in a new context each round";
    if (!this.#quiet)
      this.session.notice(`${displayPath(this.built.source)} runs ${how}, which is slower, as ${reason}.`);
  }

  /** The outcomes of the first jobs: at least one, and all if nothing goes wrong and the budget allows. */
  async perform(lane: number, jobs: WarmJob[], options: PerformOptions = {}): Promise<Outcome[]> {
    const large = jobs.findIndex((job) => job.input.length > LARGEST_WARM_INPUT);
    if (options.real || large === 0) return [await this.performForReal(jobs[0]!, options)];
    const small = large < 0 ? jobs : jobs.slice(0, large);
    if (this.mode === "real") return this.#performSeries(small, options);
    const { timeoutMs = this.#stops.cpuMs, budgetMs, signal } = options;
    const reply = await this.#process(lane).run(this.#script!, small, {
      timeoutMs,
      budgetMs,
      signal,
      fresh: this.mode === "fresh",
    });
    if (reply.needsFresh) this.demote(reply.needsFresh, "fresh");
    if (!reply.needsReal) return reply.results.map((result) => this.#fromWarm(result));
    this.demote(reply.needsReal);
    return this.perform(lane, jobs, options);
  }

  /** An outcome for each job, up to the first that `stopsAt` accepts. */
  async performAll(
    lane: number,
    jobs: WarmJob[],
    options: PerformOptions,
    stopsAt: (outcome: Outcome) => boolean = (outcome) => !!outcome.failure,
  ): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    while (outcomes.length < jobs.length) {
      for (const outcome of await this.perform(lane, jobs.slice(outcomes.length), options)) {
        outcomes.push(outcome);
        if (stopsAt(outcome)) return outcomes;
      }
    }
    return outcomes;
  }

  async performForReal({ input, args }: WarmJob, { timeoutMs, signal }: PerformOptions = {}): Promise<Outcome> {
    if (this.role === "interactor") return { output: "", ms: 0 };
    const evaluator = this.#streams.interactor && (await this.session.evaluator(this.problem));
    const limits = this.#limitsWithin(timeoutMs);
    return this.session.executor.withSlot(
      async (slot) => {
        if (evaluator) {
          const files = { input: slot.write("input", input), answer: slot.write("expected", "") };
          const { result, measured } = await attempt(
            slot,
            { built: this.built, problem: this.problem, limits, evaluator },
            { name: "", kind: "own", ...files },
          );
          return {
            output: "",
            ms: result.cpuMs ?? 0,
            failure: result.verdict === "AC" ? undefined : result.verdict,
            thrown: errorKind(measured.stderr),
            measured,
          };
        }
        const request = { ...this.#requestFor(limits), args, input: slot.write("input", input) };
        return this.#fromReal(await runOnInput(slot, this.#streams, request), limits);
      },
      { signal },
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.#processes.splice(0).map((one) => one?.close()));
  }

  async #performSeries(jobs: WarmJob[], options: PerformOptions): Promise<Outcome[]> {
    const { inputFile, outputFile, interactor } = this.#streams;
    if (inputFile || outputFile || interactor) return [await this.performForReal(jobs[0]!, options)];
    const limits = this.#limitsWithin(options.timeoutMs);
    const work = async (slot: Slot): Promise<Outcome[]> => {
      const runs = await slot.runSeries(this.#requestFor(limits), jobs.slice(0, this.#series));
      // Inputs are written ahead, which is wasted on a program that cuts every series short.
      this.#series = Math.min(LONGEST_SERIES, Math.max(2 * runs.length, this.#series - 8));
      return runs.map((run) => this.#fromReal(run, limits));
    };
    return this.session.executor.withSlot(work, { signal: options.signal });
  }

  /** A runtime's start-up is not part of what the timeout was meant for. */
  #limitsWithin(timeoutMs: number | undefined): Limits {
    return timeoutMs === undefined
      ? this.limits
      : { ...this.limits, timeMs: Math.min(this.limits.timeMs, timeoutMs + 200) };
  }

  #requestFor(limits: Limits): RunRequest {
    const role = this.role === "generator" || this.role === "checker" ? "trusted" : undefined;
    return { program: this.built.program, role, limits: stoppingPoints(limits) };
  }

  #fromReal(run: Run & { missing?: string }, limits: Limits): Outcome {
    const { verdict } = decideVerdict(run, limits, this.built.program);
    const ms = run.cpuMs ?? run.wallMs;
    const status = run.ending.kind === "exited" ? run.ending.status : undefined;
    if (verdict !== "AC")
      return { output: "", ms, status, failure: verdict, thrown: errorKind(run.stderr), measured: run };
    return { output: run.missing ? "" : readHead(run.output, run.outputBytes).toString(), ms, status, measured: run };
  }

  #process(lane: number): WarmProcess {
    this.#processes[lane] ??= new WarmProcess(this.session.executor, this.built.program, this.#stops);
    return this.#processes[lane];
  }

  #fromWarm({ output, micros, status, fault, thrown }: WarmResult): Outcome {
    const ms = micros / 1000;
    if (fault) return { output, ms, failure: ({ hang: "TLE", died: "MLE", output: "OLE" } as const)[fault] };
    if (ms > this.limits.timeMs) return { output, ms, failure: "TLE" };
    return status === 0
      ? { output, ms, status }
      : { output, ms, status, failure: "RE", thrown: errorKind(thrown ?? "") };
  }
}

/** The kind of the last error that stderr names. */
export function errorKind(stderr: string): string | undefined {
  return [...stderr.matchAll(/(?:^|" )(?:\w+\.)*(\w*(?:Error|Exception))(?::| \[|$)/gm)].at(-1)?.[1];
}

/** Two runs fail in the same way if these are equal. */
export function faultName({ failure, thrown }: Pick<Outcome, "failure" | "thrown">): string | undefined {
  return failure === "RE" && thrown ? `RE ${thrown}` : failure;
}
