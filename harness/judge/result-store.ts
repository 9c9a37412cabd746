import type { Case } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { hashValue } from "../support/hash.js";
import { HARNESS_ID } from "../support/installation.js";
import type { Caller } from "./io/caller.js";
import type { ProblemSpec } from "./io/io.js";
import { checkPoints } from "./score.js";
import type { CaseResult } from "./types.js";

const SAVE_EVERY_MS = 1000;

/** A result, or the fact that the case did not finish in the part of the time limit that it was given. */
export type Stored = CaseResult | "unfinished";

/**
 * One program's results on one problem, whether this machine or a worker judged it. Everything that bears on a verdict
 * is in a key, so a stale result is never found. `Header` is what a caller wants kept beside the cases.
 */
export class ResultStore<Header = never> {
  readonly #key: string;
  readonly #record: { header?: Header; cases: Record<string, Stored> };
  #unsaved = false;
  #savedAt = performance.now();

  /** `program` is all that the results depend on besides the problem. */
  constructor(
    readonly session: Session,
    readonly problem: ProblemSpec,
    caller: Caller,
    program: unknown,
  ) {
    this.#key = hashValue([HARNESS_ID, problem.limits, caller.key, program]);
    this.#record = session.cache.read("results", this.#key) ?? { cases: {} };
  }

  get header(): Header | undefined {
    return this.#record.header;
  }

  set header(header: Header) {
    this.#record.header = header;
    this.#unsaved = true;
  }

  get(testCase: Case): Stored | undefined {
    const stored = this.#record.cases[this.session.files.identity(testCase)];
    // What the case is worth may have changed since.
    return typeof stored === "object"
      ? checkPoints(this.problem, { ...stored, name: testCase.name, cached: true })
      : stored;
  }

  /** What was not the solution's own doing is never stored. */
  set(testCase: Case, result: Stored): void {
    if ((typeof result === "object" && isAccident(result)) || !this.session.files.isUnchanged(testCase)) return;
    this.#record.cases[this.session.files.identity(testCase)] = result;
    this.#unsaved = true;
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
  }

  save(): void {
    if (this.#unsaved) this.session.cache.write("results", this.#key, this.#record);
    this.#unsaved = false;
    this.#savedAt = performance.now();
  }
}

export function isAccident({ verdict, transient }: Pick<CaseResult, "verdict" | "transient">): boolean {
  return verdict === "JE" || Boolean(transient);
}
