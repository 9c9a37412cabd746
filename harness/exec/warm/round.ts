import { StringDecoder } from "node:string_decoder";
import type { ProgramInput } from "../types.js";
import type { WarmResult, WarmScript } from "./protocol.js";

/** Thrown to unwind a program that has ended. */
const UNWIND = Object.freeze({});

export interface PendingWork {
  dueMs: number;
  run: () => void;
  /** Whether it keeps the program alive. */
  referenced: boolean;
}

/** One evaluation of a program: its input, its output and its pending work. Nothing here outlives it. */
export class Round {
  output = "";
  status = 0;
  ended = false;
  thrown: string | undefined;
  fault: WarmResult["fault"];
  /** What it used that the stand-ins do not cover. */
  uncovered: string | undefined;
  /** Timers run in order but without waiting, on this clock. */
  clockMs = 0;
  readonly tasks: PendingWork[] = [];
  readonly exitListeners: ((status: number) => void)[] = [];
  /** How much of descriptor 0 has been read. */
  offset = 0;
  /** Set once /dev/stdout is opened as a file. In a real process, any more output would overwrite what is there. */
  sealed = false;
  #bytes: Buffer | undefined;
  #decoder: StringDecoder | undefined;

  constructor(
    readonly script: WarmScript,
    readonly given: ProgramInput,
  ) {}

  get bytes(): Buffer {
    this.#bytes ??= Buffer.from(this.given.input);
    return this.#bytes;
  }

  write(data: string | Uint8Array): void {
    if (this.ended) return;
    if (this.sealed) this.giveUp("/dev/stdout together with other output");
    if (typeof data === "string") this.output += data;
    else {
      this.#decoder ??= new StringDecoder();
      this.output += this.#decoder.write(data);
    }
    if (this.output.length <= this.script.outputBytes) return;
    this.fault = "output";
    this.output = "";
    this.unwind();
  }

  schedule(delayMs: number, run: () => void, task: PendingWork = { dueMs: 0, run, referenced: true }): PendingWork {
    task.dueMs = this.clockMs + delayMs;
    this.tasks.splice(this.tasks.findLastIndex((other) => other.dueMs <= task.dueMs) + 1, 0, task);
    return task;
  }

  /** The next piece of pending work, if the program would stay alive for it. */
  nextTask(): PendingWork | undefined {
    if (this.ended || !this.tasks.some((task) => task.referenced)) return undefined;
    const task = this.tasks.shift()!;
    this.clockMs = task.dueMs;
    if (this.clockMs <= this.script.wallMs) return task;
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
    this.ended = true;
    this.status = 1;
    this.thrown = typeof error === "object" ? String((error as Error | null)?.name ?? "") : "";
  }

  exit(): never {
    for (const listener of this.ended ? [] : this.exitListeners.splice(0)) listener(this.status);
    if (!this.ended && this.#decoder) this.output += this.#decoder.end();
    return this.unwind();
  }

  giveUp(what: string): never {
    if (!this.ended) this.uncovered = what;
    return this.unwind();
  }

  unwind(): never {
    this.ended = true;
    throw UNWIND;
  }
}

/** The round that is running. Stand-ins belong to one round; this is for what is shared between them. */
export const current: { round: Round | undefined } = { round: undefined };

/** A prototype for a stand-in. A program that uses a member which only the real object has is moved to real processes. */
export function guardFor(name: string, real: object): object {
  const get = (empty: object, key: string | symbol, receiver: unknown): unknown => {
    if (typeof key === "symbol" || key in empty) return Reflect.get(empty, key, receiver);
    const isMethod = typeof Object.getOwnPropertyDescriptor(real, key)?.value === "function";
    return key in real ? trap(`${name}.${key}`, isMethod) : undefined;
  };
  return new Proxy({}, { get });
}

/** A function that is merely imported does no harm, so with `lazy` the round is given up only when it is used. */
export function trap(what: string, lazy: boolean): unknown {
  const giveUp = (): never => current.round!.giveUp(what);
  return lazy ? new Proxy(class {}, { get: giveUp, apply: giveUp, construct: giveUp }) : giveUp();
}
