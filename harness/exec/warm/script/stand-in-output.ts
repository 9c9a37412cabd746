// console, process.stdout and process.stderr.

import { Writable } from "node:stream";
import { format, inspect, types } from "node:util";
import { guardFor } from "./guard.js";
import { lend } from "./lent.js";
import type { Round } from "./round.js";

/** No text of this length fills a stream's buffer. */
const SHORT_TEXT = 4096;
const STACK_FRAME = /\n {4,}at /;
const CONSOLE_GUARD = guardFor("console", console);
const STDERR_GUARD = guardFor("process.stderr", Writable.prototype);
const ignore = (): void => {};

/** Like Node's stream for a file, it writes at once. */
class Stdout extends Writable {
  readonly fd = 1;
  readonly readable = false;
  readonly #round: Round;
  /** Until a write has a callback or may need a drain, nothing can tell that the stream is bypassed. */
  #isBypassed = true;

  constructor(round: Round) {
    super();
    this.#round = round;
  }

  override write(chunk: unknown, encoding?: unknown, done?: unknown): boolean {
    this.#isBypassed &&=
      typeof chunk === "string" && chunk.length <= SHORT_TEXT && (encoding ?? ignore) === ignore && done === undefined;
    this.#round.usesTicks ||= !this.#isBypassed;
    if (!this.#isBypassed) return super.write(chunk, encoding as BufferEncoding, done as () => void);
    this.#round.write(chunk as string);
    return true;
  }

  override _write(chunk: Buffer, _: unknown, done: () => void): void {
    if (!Buffer.isBuffer(chunk)) this.#round.giveUp("this form of process.stdout.write");
    this.#round.write(chunk);
    done();
  }

  static {
    for (const name of ["cork", "end", "destroy", "destroySoon", "setDefaultEncoding", inspect.custom]) {
      const what = typeof name === "string" ? `process.stdout.${name}` : "process.stdout as a value";
      function value(this: Stdout): never {
        return this.#round.giveUp(what);
      }
      Object.defineProperty(Stdout.prototype, name, { value, writable: true });
    }
  }
}

/** One round's streams. They are made only for programs that touch them. */
export class Outputs {
  #stdout: Stdout | undefined;
  #stderr: { write: unknown } | undefined;
  #stderrWrite: unknown;

  constructor(private readonly round: Round) {}

  get stdout(): Writable {
    this.#stdout ??= new (lend("process.stdout", Stdout))(this.round);
    return this.#stdout;
  }

  /** The real one is a pipe, whose callbacks come when they will. */
  get stderr(): object {
    if (this.#stderr) return this.#stderr;
    const { round } = this;
    const stderr = {
      __proto__: STDERR_GUARD,
      fd: 2,
      write(chunk: unknown, ...rest: unknown[]): boolean {
        const isPlain =
          this === stderr && rest.length === 0 && (typeof chunk === "string" || types.isUint8Array(chunk));
        if (!isPlain) round.giveUp("this form of process.stderr.write");
        round.writeToStderr();
        return true;
      },
    };
    this.#stderr = stderr;
    this.#stderrWrite = stderr.write;
    return stderr;
  }

  log(line: string): void {
    if (!this.#stdout) this.round.write(line);
    else if (this.#stdout.write === Stdout.prototype.write) this.#stdout.write(line, ignore);
    else this.round.giveUp("its own process.stdout.write");
  }

  logError(): void {
    if (this.#stderr?.write !== this.#stderrWrite) this.round.giveUp("its own process.stderr.write");
    this.round.writeToStderr();
  }
}

function textOf(args: unknown[]): string {
  const [first] = args;
  if (args.length === 1 && (typeof first === "string" || (typeof first === "number" && first !== 0))) return `${first}`;
  return format(...args);
}

export function standInConsole(round: Round, outputs: Outputs): object {
  const log = (...args: unknown[]): void => {
    const text = textOf(args);
    if (STACK_FRAME.test(text)) round.giveUp("a stack trace as output");
    outputs.log(`${text}\n`);
  };
  const error = (...args: unknown[]): void => {
    // Formatting can throw, and can call the program.
    textOf(args);
    outputs.logError();
  };
  const assert = (holds: unknown, message: unknown = "", ...args: unknown[]): void => {
    if (holds) return;
    if (typeof message !== "string" || standIn.warn !== error) round.giveUp("this form of console.assert");
    error(message, ...args);
  };
  const standIn = { __proto__: CONSOLE_GUARD, log, info: log, debug: log, error, warn: error, assert };
  return standIn;
}
