import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { hashValue } from "../support/hash.js";
import { HARNESS_ID } from "../support/installation.js";
import { MIB } from "../support/text.js";
import type { Runnable } from "./attempt.js";
import type { CaseResult } from "./types.js";

const SAVE_EVERY_MS = 1000;

/** A result, or the fact that a short look at the case did not see it finish. */
export type Stored = CaseResult | "unfinished";

/** One program's results on one problem. Everything that bears on a verdict is in a key, so a stale one is never found. */
export class ResultStore {
  readonly #session: Session;
  readonly #contestant: Runnable;
  readonly #key: string;
  readonly #results: Record<string, Stored>;
  #unsaved = false;
  #savedAt = performance.now();

  /** `conditions` is whatever else the results depend on. */
  constructor(
    session: Session,
    contestant: Runnable,
    conditions: unknown,
    readonly keepsCloseCalls = false,
  ) {
    const { built, limits, problem, evaluator } = contestant;
    this.#session = session;
    this.#contestant = contestant;
    this.#key = hashValue([
      HARNESS_ID,
      built.program.id,
      limits,
      problem.comparison,
      problem.inputFile,
      problem.outputFile,
      evaluator.id,
      conditions,
    ]);
    this.#results = session.cache.read("results", this.#key) ?? {};
  }

  get(one: Case): Stored | undefined {
    const stored = this.#results[this.#session.files.identity(one)];
    return typeof stored === "object" ? { ...stored, name: one.name, cached: true } : stored;
  }

  set(one: Case, result: Stored): void {
    if (typeof result === "object" && !this.#isRepeatable(result)) return;
    if (!this.#session.files.isUnchanged(one)) return;
    this.#results[this.#session.files.identity(one)] = result;
    this.#unsaved = true;
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
  }

  save(): void {
    if (this.#unsaved) this.#session.cache.write("results", this.#key, this.#results);
    this.#unsaved = false;
    this.#savedAt = performance.now();
  }

  #isRepeatable(result: CaseResult): boolean {
    const { verdict, closeCall, peakBytes } = result;
    if (isAccident(result)) return false;
    const nearMemoryLimit = verdict !== "MLE" && (peakBytes ?? 0) > 0.95 * this.#contestant.limits.memoryMiB * MIB;
    return this.keepsCloseCalls || !(closeCall || nearMemoryLimit);
  }
}

/** Not the solution's doing, and so never stored. A kill that the judge did not send came from outside. */
export function isAccident({ verdict, message = "" }: Pick<CaseResult, "verdict" | "message">): boolean {
  return verdict === "JE" || /^was killed by SIGKILL|^The compiler was stopped/.test(message);
}
