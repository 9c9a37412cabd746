import fs from "node:fs";
import path from "node:path";
import { DIST } from "../../support/installation.js";
import { MIB } from "../../support/text.js";
import type { Executor } from "../executor.js";
import { RunFolder } from "../run-folder.js";
import { launchFor } from "../slot.js";
import type { Program, Resident, RunLimits } from "../types.js";
import { frame, IDLE, type WarmJob, type WarmReply, type WarmResult, type WarmScript } from "./protocol.js";

const ENGINE = path.join(DIST, "warm-engine.cjs");
const CHECK_EVERY_MS = 15;
/** For the engine itself, and for the garbage of many runs. */
const EXTRA_MEMORY = 160 * MIB;
const WEEK_MS = 604_800_000;

export interface WarmOptions {
  /** A run that takes longer is taken for a hang, which costs a restart. */
  timeoutMs: number;
  budgetMs?: number;
  fresh: boolean;
  signal?: AbortSignal;
}

interface WarmConnection extends Resident {
  progress: string;
  stop: AbortController;
  loaded: WarmScript | undefined;
}

export function warmScriptOf(program: Program, limits: RunLimits, inputFile?: string): WarmScript {
  const { command } = launchFor({ program, limits }, "");
  return {
    code: fs.readFileSync(program.script!, "utf8"),
    isModule: program.script!.endsWith(".mjs"),
    path: program.script!,
    execArgv: command.slice(1, -1),
    inputFile,
    outputBytes: Math.min(limits.outputBytes, 64 * MIB),
    wallMs: limits.wallMs,
  };
}

/** A long-lived process that runs a JavaScript program many times. It finds candidates; it never gives a verdict. */
export class WarmProcess {
  #connection: Promise<WarmConnection> | undefined;
  #runs = 0;

  constructor(
    readonly executor: Executor,
    readonly program: Program,
    readonly limits: RunLimits,
  ) {}

  /** The results of the first jobs: all of them, unless one hangs or dies, or the budget runs out. */
  async run(script: WarmScript, jobs: WarmJob[], options: WarmOptions): Promise<WarmReply> {
    options.signal?.throwIfAborted();
    this.start();
    const connection = await this.#connection!;
    const first = this.#runs;
    this.#runs = (first + jobs.length) % 2 ** 30;
    const { fresh, budgetMs = WEEK_MS } = options;
    connection.channel.write(
      frame({ script: connection.loaded === script ? undefined : script, fresh, jobs, first, budgetMs }),
    );
    connection.loaded = script;
    const outcome = await awaitReply(connection, options);
    if (typeof outcome === "object") return outcome;

    const at = readProgress(connection.progress) - first;
    await this.close();
    options.signal?.throwIfAborted();
    if (!(at >= 0 && at < jobs.length)) return { results: [], needsReal: "its warm process failed" };
    // The results before it went down with the process.
    const before = at > 0 ? await this.run(script, jobs.slice(0, at), options) : { results: [] };
    const failed: WarmResult = { output: "", status: 1, micros: 1000 * options.timeoutMs, fault: outcome };
    return before.results.length === at ? { ...before, results: [...before.results, failed] } : before;
  }

  /** Starts the process ahead of its first use. */
  start(): void {
    this.#connection ??= this.#connect();
    this.#connection.catch(() => {});
  }

  async close(): Promise<void> {
    const connection = await this.#connection?.catch(() => undefined);
    this.#connection = undefined;
    connection?.stop.abort();
    await connection?.ended;
  }

  async #connect(): Promise<WarmConnection> {
    const { executor, program } = this;
    const runner = await executor.runner();
    const limits = {
      cpuMs: WEEK_MS,
      wallMs: WEEK_MS,
      memoryBytes: this.limits.memoryBytes + EXTRA_MEMORY,
      outputBytes: MIB,
    };
    const engine = {
      ...program,
      command: program.command.map((word) => (word === program.script ? ENGINE : word)),
      reads: [...program.reads, ENGINE],
    };
    const progress = executor.temporary.newPath("progress");
    const stop = new AbortController();
    const resident = runner.startResident(
      launchFor({ program: engine, limits }, new RunFolder(executor.temporary).prepare(), await executor.sandbox()),
      progress,
      stop.signal,
    );
    resident.channel.on("error", () => {});
    return { ...resident, progress, stop, loaded: undefined };
  }
}

function readProgress(file: string): number {
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  return bytes?.length === 4 ? bytes.readInt32LE() : IDLE;
}

function awaitReply(
  { channel, progress }: WarmConnection,
  { timeoutMs, signal }: WarmOptions,
): Promise<WarmReply | "hang" | "died"> {
  return new Promise((resolve) => {
    const pieces: Buffer[] = [];
    let received = 0;
    let seen = { run: IDLE, since: 0 };
    const finish = (outcome: WarmReply | "hang" | "died"): void => {
      clearInterval(watchdog);
      channel.off("data", onData).off("close", onClose);
      resolve(outcome);
    };
    const onClose = (): void => finish("died");
    const onData = (piece: Buffer): void => {
      pieces.push(piece);
      received += piece.length;
      if (received < 4 || received < 4 + Buffer.concat(pieces, 4).readUInt32LE()) return;
      try {
        finish(JSON.parse(Buffer.concat(pieces).toString("utf8", 4)));
      } catch {
        finish("died");
      }
    };
    const watchdog = setInterval(() => {
      const run = readProgress(progress);
      if (signal?.aborted || channel.destroyed) finish("died");
      else if (run !== seen.run) seen = { run, since: performance.now() };
      else if (run !== IDLE && performance.now() - seen.since > timeoutMs) finish("hang");
    }, CHECK_EVERY_MS);
    channel.on("data", onData).on("close", onClose);
  });
}
