import fs from "node:fs";
import { MIB } from "../../support/text.js";
import type { Executor } from "../executor.js";
import { type Resident, WEEK_MS } from "../resident.js";
import type { Program, RunLimits, RunRequest } from "../types.js";
import type { Batch, Form, ProbedInput } from "./protocol.js";
import { APPROXIMATE_RUN, IDLE, type WarmReply, type WarmResult, type WarmScript } from "./protocol.js";

const CHECK_EVERY_MS = 15;
const SECOND_WAIT_MS = 250;

/** A warm process is no smaller than a real one, so one below this share of the limit shows that a run fits. */
const WARN_AT = 0.9;

export const warnBytesFor = (limits: RunLimits): number => Math.floor(WARN_AT * limits.memoryBytes);
export const outputBytesFor = (limits: RunLimits): number => Math.floor(Math.min(limits.outputBytes, 64 * MIB));

/** Only a real process will do. The message says why. */
export class NeedsRealProcess extends Error {}

export interface WarmOptions {
  /** A run that takes longer is taken for a hang, which costs a restart. */
  timeoutMs: number;
  budgetMs?: number;
  /** For a script: gives it in a form, which must be the same object each time. */
  scripts?: (form: Form) => WarmScript;
  fresh?: boolean;
  marksEach?: boolean;
  signal?: AbortSignal;
}

/** A long-lived process that runs a program many times. It finds candidates; it never gives a verdict. */
export abstract class WarmProcess {
  #resident: Promise<Resident> | undefined;

  #runs = 0;

  constructor(
    readonly executor: Executor,
    readonly program: Program,
    readonly limits: RunLimits,
  ) {}

  /** How the process is started. Throws NeedsRealProcess. */
  protected abstract request(): Promise<RunRequest>;

  /** Undefined if the process ends first. */
  protected abstract ask(resident: Resident, batch: Batch, options: WarmOptions): Promise<WarmReply | undefined>;

  /** The results of the first inputs: all of them, unless one hangs or dies, or the budget runs out. */
  async run(inputs: ProbedInput[], options: WarmOptions): Promise<WarmReply> {
    const { budgetMs = WEEK_MS, timeoutMs, signal } = options;
    signal?.throwIfAborted();
    const resident = await this.start().catch((error: unknown) => {
      if (error instanceof NeedsRealProcess) return error.message;
      throw error;
    });
    if (typeof resident === "string") return { results: [], needsReal: resident };
    const first = this.#runs;
    this.#runs = (first + inputs.length) % (APPROXIMATE_RUN / 2);

    let fault = "died" as "died" | "hang";
    let seen = { run: IDLE, since: 0 };
    const watchdog = setInterval(() => {
      const run = readProgress(resident.output);
      if (run !== seen.run) seen = { run, since: performance.now() };
      else if (run !== IDLE && performance.now() - seen.since > timeoutMs) fault = "hang";
      if (signal?.aborted || fault === "hang") void resident.stop();
    }, CHECK_EVERY_MS);
    const reply = await this.ask(resident, { inputs, first, budgetMs }, options);
    clearInterval(watchdog);
    // A reply can arrive just after the watchdog has stopped the process.
    const isSpent = reply?.needsReal || reply?.results.at(-1)?.nearMemoryLimit;
    if (!reply || isSpent || fault !== "died" || signal?.aborted) await this.close();
    if (reply) return reply;

    for (const stopped of [signal, this.executor.signal]) stopped?.throwIfAborted();
    const marked = readProgress(resident.output);
    // One of a few runs is to blame. The time has been waited out once, so a short wait will show which.
    if (marked >= APPROXIMATE_RUN && !options.marksEach)
      return this.run(inputs, {
        ...options,
        marksEach: true,
        timeoutMs: fault === "hang" ? Math.min(timeoutMs, SECOND_WAIT_MS) : timeoutMs,
      });
    const at = marked - first;
    if (!(at >= 0 && at < inputs.length)) return { results: [], needsReal: "its warm process failed" };
    // The results before that run were lost with the process.
    const before = at > 0 ? await this.run(inputs.slice(0, at), options) : { results: [] };
    // A host may keep its output in a file, and is then stopped for filling its folder.
    const ending = (await resident.stop())?.ending;
    const isFull = ending?.kind === "stopped" && ending.reason === "scratch";
    const failed: WarmResult = { output: "", status: 1, micros: 0, fault: isFull ? "output" : fault };
    return before.results.length === at ? { ...before, results: [...before.results, failed] } : before;
  }

  /** Starts the process, unless it is running. */
  start(): Promise<Resident> {
    this.#resident ??= this.request().then((request) => this.executor.startResident(request));
    return this.#resident;
  }

  async close(): Promise<void> {
    const resident = this.#resident;
    this.#resident = undefined;
    await (await resident?.catch(() => undefined))?.stop();
  }
}

function readProgress(file: string): number {
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  return bytes?.length === 4 ? bytes.readInt32LE() : IDLE;
}
