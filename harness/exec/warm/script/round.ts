import { isUtf8 } from "node:buffer";
import { inspect, types } from "node:util";
import type { ProgramInput } from "../../types.js";
import type { WarmResult, WarmScript } from "../protocol.js";

/** Thrown to unwind a program that has ended. */
const UNWIND = Object.freeze({});
/** Node's status for a module whose top-level await never settles. */
const UNSETTLED = 13;

export interface Task {
  kind: "timeout" | "interval" | "immediate" | "read";
  delayMs: number;
  run: () => void;
}

/** One evaluation of a program: its input, its output and its pending work. Nothing here outlives it. */
export class Round {
  /** Complete once the round is finished. */
  output = "";
  /** How many times a real process would have written to stdout or stderr. */
  writes = 0;
  status = 0;
  ended = false;
  thrown: string | undefined;
  fault: WarmResult["fault"];
  /** What it used that the stand-ins do not cover. */
  uncovered: string | undefined;

  readonly exitListeners: ((status: number) => void)[] = [];
  /** It has used something of Node's that may leave a tick or a promise for later. */
  usesTicks = false;
  /** How much of descriptor 0 has been read. */
  offset = 0;
  /** Set once /dev/stdout is opened as a file. In a real process, any more output would overwrite what is there. */
  sealed = false;
  /** Timers run in order but without waiting, on this clock. */
  #clockMs = 0;
  readonly #queue: { task: Task; dueMs: number }[] = [];
  #exitCode: number | undefined;
  #stage: "running" | "exiting" | "exited" = "running";
  #bytes: Buffer | undefined;
  /** Bytes written since the last text. A character may be split between them. */
  #undecoded: Buffer[] = [];
  #outputBytes = 0;

  constructor(
    readonly script: WarmScript,
    readonly given: ProgramInput,
    readonly startedMs: number,
  ) {}

  get bytes(): Buffer {
    this.#bytes ??= Buffer.from(this.given.input);
    return this.#bytes;
  }

  get hasOutput(): boolean {
    return this.#outputBytes > 0;
  }

  get exitCode(): number | undefined {
    return this.#exitCode;
  }

  set exitCode(code: number | undefined) {
    if (!this.#isLive()) return;
    this.#exitCode = code;
    this.status = (code ?? 0) & 255;
  }

  write(data: string | Uint8Array): void {
    if (!this.#isLive()) return;
    if (this.sealed) this.giveUp("/dev/stdout together with other output");
    const size = Buffer.byteLength(data);
    this.writes++;
    this.#outputBytes += size;
    if (this.#outputBytes > this.script.outputBytes) {
      this.fault = "output";
      this.output = "";
      this.#undecoded = [];
      this.unwind();
    }
    if (typeof data !== "string") this.#undecoded.push(Buffer.from(data));
    else if (size > 0) {
      this.#decode();
      // Each write is encoded by itself, so half of a surrogate pair is lost even if the other half follows.
      this.output += size === data.length ? data : (data as string & { toWellFormed(): string }).toWellFormed();
    }
  }

  /** What goes to stderr is counted, and not kept. */
  writeToStderr(): void {
    if (this.#isLive()) this.writes++;
  }

  /**
   * Work runs in the order that it was asked for. A real process is sure to do the same only if all that is pending
   * is of one kind, and no timer is shorter than one before it. Otherwise its speed decides.
   */
  schedule(task: Task): void {
    const last = this.#queue.at(-1)?.task;
    const canQueue = task.kind === "timeout" || task.kind === "immediate";
    if (last && !(canQueue && last.kind === task.kind && last.delayMs <= task.delayMs))
      this.giveUp("timers or reads whose order depends on its speed");
    this.#queue.push({ task, dueMs: this.#clockMs + task.delayMs });
  }

  cancel(task: Task): void {
    const at = this.#queue.findIndex((pending) => pending.task === task);
    if (at >= 0) this.#queue.splice(at, 1);
  }

  get isReading(): boolean {
    return this.#queue[0]?.task.kind === "read";
  }

  get hasWorkLeft(): boolean {
    return this.usesTicks || this.#queue.length > 0 || this.exitListeners.length > 0;
  }

  nextTask(): Task | undefined {
    const next = this.ended ? undefined : this.#queue.shift();
    if (!next) return undefined;
    this.#clockMs = next.dueMs;
    if (this.#clockMs <= this.script.wallMs) return next.task;
    this.fault = "hang";
    this.ended = true;
    return undefined;
  }

  /** Calls into the program. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.crash(error);
    }
  }

  crash(error: unknown): void {
    if (this.ended) return;
    const thrown = headlineOf(error);
    // Node still calls the listeners, which can change the status.
    if (this.exitListeners.length > 0) this.#abandon("an exit listener together with an uncaught error");
    else if (thrown === undefined) this.#abandon("an unusual value as an error");
    this.ended = true;
    this.status = 1;
    this.thrown = thrown;
  }

  /** The program's top-level await will never settle. */
  stall(): void {
    if (this.ended) return;
    if (this.#exitCode === undefined && this.exitListeners.length === 0) this.status = UNSETTLED;
    else this.#abandon("its own exit status together with an await that never settles");
  }

  callExitListeners(): void {
    if (!this.#isLive() || this.#stage !== "running") return;
    this.#stage = "exiting";
    try {
      for (const listener of [...this.exitListeners]) listener(this.#exitCode ?? 0);
    } catch {
      this.giveUp("an exit listener that throws");
    }
    this.#stage = "exited";
  }

  exit(): never {
    this.callExitListeners();
    return this.unwind();
  }

  /** Called once, when nothing more of the program will run. */
  finish(): void {
    this.ended = true;
    this.#decode();
    // Real timers are always somewhat late.
    if (!this.fault && this.#clockMs > this.script.wallMs / 2) this.#abandon("timers that last near to the time limit");
  }

  giveUp(what: string): never {
    if (!this.ended) this.#abandon(what);
    return this.unwind();
  }

  unwind(): never {
    this.ended = true;
    throw UNWIND;
  }

  #abandon(what: string): void {
    this.uncovered ??= what;
    this.ended = true;
  }

  /** Whether what the program does still counts. After the exit listeners, Node runs some work and drops the rest. */
  #isLive(): boolean {
    if (!this.ended && this.#stage === "exited") this.giveUp("work that an exit listener leaves for later");
    return !this.ended;
  }

  #decode(): void {
    if (this.#undecoded.length === 0) return;
    const bytes = Buffer.concat(this.#undecoded.splice(0));
    if (isUtf8(bytes)) this.output += bytes.toString();
    else this.#abandon("output that is not UTF-8");
  }
}

/** The name that Node would print for an uncaught value, which is "" if there is none, or undefined if in doubt. */
function headlineOf(error: unknown): string | undefined {
  try {
    const printed = inspect(error, { customInspect: false });
    if (types.isNativeError(error)) return /^\w+(?=:| \[|$)/m.exec(printed.split("\n", 1)[0]!)?.[0];
    return /Error|Exception/.test(printed) ? undefined : "";
  } catch {
    return undefined;
  }
}

/** The round that is running. Stand-ins belong to one round; this is for what is shared between them. */
export const current: { round: Round | undefined } = { round: undefined };
