import path from "node:path";
import { mapStack } from "../../build/trace.js";
import type { Built } from "../../build/types.js";
import { toolProgram } from "../../exec/command.js";
import { describeEnding } from "../../exec/describe.js";
import { type Resident, residentLimits } from "../../exec/resident.js";
import type { Measurement } from "../../exec/types.js";
import { onAbort } from "../../support/abort.js";
import { JudgeError } from "../../support/errors.js";
import { afterFairTime } from "../../support/fair-time.js";
import { readHead } from "../../support/files.js";
import { DIST } from "../../support/installation.js";
import { clip, MIB } from "../../support/text.js";
import { formatDuration } from "../../support/units.js";
import type { Session } from "../session.js";
import type { FormatScript } from "./evaluate.js";
import type { FormatOperations, FormatReply, FormatRequest } from "./operations.js";

/** Large inputs are many small objects, which a larger young generation collects less often. */
const PROGRAM = toolProgram([process.execPath, "--max-semi-space-size=64", path.join(DIST, "format-process.cjs")]);
const LIMITS = residentLimits(8192 * MIB, 1024 * MIB);
const LONGEST_CALL_MS = 120_000;
/** Every call gets this long, even one that is made as the time runs out. */
const SHORTEST_CALL_MS = 1500;
const SHOWN_PRINT_BYTES = 2000;

export interface CallBounds {
  signal?: AbortSignal;
  /** When the user's time runs out, by `performance.now()`. */
  deadline?: number;
  /** What the call is for, as the start of a sentence, for a message. */
  doing?: string;
}

/** A format did not answer in time, and its process was ended. */
export class FormatStalled extends JudgeError {}

/** A problem's format.ts. It runs in a process of its own, which can be ended and whose printing is kept apart. */
export class LoadedFormat {
  #resident: Promise<Resident> | undefined;
  #lastCall: Promise<unknown> = Promise.resolve();
  #stalled: FormatStalled | undefined;

  constructor(
    readonly session: Session,
    readonly built: Built,
  ) {}

  get script(): FormatScript {
    return { script: this.built.program.script!.file, source: this.built.source, env: { ...process.env } };
  }

  /** Once it has stalled, every call fails. */
  get isStalled(): boolean {
    return this.#stalled !== undefined;
  }

  /** Calls are served in turn. What goes wrong in one is a JudgeError that names its place in the format. */
  call<Name extends keyof FormatOperations>(
    operation: Name,
    args: Parameters<FormatOperations[Name]>,
    bounds: CallBounds = {},
  ): Promise<ReturnType<FormatOperations[Name]>> {
    const send = (): Promise<unknown> => this.#send({ operation, args }, bounds);
    this.#lastCall = this.#lastCall.then(send, send);
    return this.#lastCall as Promise<ReturnType<FormatOperations[Name]>>;
  }

  /** Starts the process, unless it is running. None of the user's code runs yet. */
  start(): Promise<Resident> {
    const load = this.script;
    this.#resident ??= this.session.executor
      .startResident({ program: PROGRAM, limits: LIMITS, role: "trusted", cwd: process.cwd() })
      .then((resident) => resident.ask({ load }).then(() => resident));
    return this.#resident;
  }

  /** Ends the process, and passes on what the format printed. A later call starts another. */
  async close(): Promise<Measurement | undefined> {
    const resident = await this.#resident?.catch(() => undefined);
    this.#resident = undefined;
    const measured = await resident?.stop();
    if (!resident || !measured) return undefined;
    const streams = [readHead(resident.output, SHOWN_PRINT_BYTES + 1).toString(), measured.stderr];
    const printed = streams.map((text) => clip(text, SHOWN_PRINT_BYTES).trimEnd()).filter(Boolean);
    if (printed.length > 0) this.session.notice(`${this.built.source} printed:\n${printed.join("\n")}`);
    return measured;
  }

  async #send(request: FormatRequest, { signal, deadline, doing = "" }: CallBounds): Promise<unknown> {
    if (this.#stalled) throw this.#stalled;
    signal?.throwIfAborted();
    const resident = await this.start();
    signal?.throwIfAborted();
    const { source } = this.built;
    const leftMs = Math.max((deadline ?? Number.POSITIVE_INFINITY) - performance.now(), SHORTEST_CALL_MS);
    const allowedMs = Math.min(leftMs, LONGEST_CALL_MS);
    const cancelTimer = afterFairTime(allowedMs, () => {
      const cause = `it gave no result in ${formatDuration(allowedMs)}. Look for an endless loop or a slow condition.`;
      this.#stalled = new FormatStalled(`${source}: ${doing}${cause}`);
      void resident.stop();
    });
    const stopListening = onAbort(signal, () => void resident.stop());
    const reply = await resident.ask<FormatReply>(request);
    cancelTimer();
    stopListening();
    if (reply?.error) throw this.#blame(reply.error, doing);
    const measured = reply && !signal?.aborted ? undefined : await this.close();
    if (reply) return reply.value;
    for (const stopped of [signal, this.session.executor.signal]) stopped?.throwIfAborted();
    const ending = measured ? describeEnding(measured) : "could not be started";
    throw this.#stalled ?? new JudgeError(`${source}: ${doing}its process ${ending}. A format must not exit or crash.`);
  }

  #blame({ cause, stack }: NonNullable<FormatReply["error"]>, doing: string): JudgeError {
    const [origin] = mapStack(this.built, stack).origins;
    const place = origin ? `${origin.file}:${origin.line}:${origin.column}` : this.built.source;
    return new JudgeError(`${place}: ${doing}${cause.replace(/(?<![.?])$/, ".")}`);
  }
}

/** Builds a format.ts. Its process starts at the first call, and lasts until `close` or the end of the session. */
export async function loadFormat(session: Session, file: string): Promise<LoadedFormat> {
  const built = await session.buildTrusted(file, "format", { hosted: true });
  if (!built.program.script!.isModule) return new LoadedFormat(session, built);
  throw new JudgeError(`${file}: a format cannot await at the top level or use import.meta.`);
}

export async function withFormat<T>(
  session: Session,
  file: string,
  work: (format: LoadedFormat) => Promise<T>,
): Promise<T> {
  const format = await loadFormat(session, file);
  return work(format).finally(() => format.close());
}
