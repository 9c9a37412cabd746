import type { Executor } from "../exec/executor.js";
import type { Slot } from "../exec/slot.js";
import type { CheckedFiles } from "../judge/checkers/call.js";
import { readKitVerdict } from "../judge/checkers/protocols.js";
import type { Caller } from "../judge/io/caller.js";
import { missingResult } from "../judge/io/function-call.js";
import { KIT_FLAG } from "../kit/wire.js";
import { mapValues } from "../support/collections.js";
import { mapInParallel } from "../support/parallel.js";
import type { Engine, Outcome } from "./engines/engine.js";
import { failureKind, runUntilFailure } from "./engines/engine.js";

export interface Compared {
  input: string;
  outcome: Outcome;
  answer: string | undefined;
}

/** Tells quickly which runs seem to fail. */
export class Comparer {
  /** `checker` runs a checker.ts warm. Any other checker is called as the judge calls it. */
  constructor(
    readonly executor: Executor,
    readonly caller: Caller,
    readonly checker?: Engine,
  ) {}

  /** For each run, the way in which it seems to fail, if it does. */
  async screen(runs: Compared[], signal?: AbortSignal): Promise<(string | undefined)[]> {
    // That two functions both fail to return a value does not make them right.
    const needsValue = this.caller.io.kind === "function";
    const doubtful = runs.filter(
      ({ outcome: { failure, output }, answer }) =>
        !failure && answer !== undefined && (output !== answer || (needsValue && missingResult(output))),
    );
    const rejected = new Set(doubtful.length > 0 ? await this.#rejectedAmong(doubtful, signal) : []);
    return runs.map((run) => failureKind(run.outcome) ?? (rejected.has(run) ? "WA" : undefined));
  }

  /** A checker's failure counts as a rejection here, so that confirming it reports the JE. */
  async #rejectedAmong(runs: Compared[], signal?: AbortSignal): Promise<Compared[]> {
    const { caller } = this;

    if (!caller.traits.hasOutput) return [];
    if (caller.io.checkers.length === 0)
      return runs.filter(
        ({ input, outcome, answer }) => !caller.matches({ input, output: outcome.output, answer: answer! }),
      );
    if (this.checker) {
      const inputs = runs.map(({ input, answer, outcome }) => ({
        input: JSON.stringify([input, answer, outcome.output]),
        args: [KIT_FLAG],
      }));
      const outcomes = await runUntilFailure(this.checker, inputs, { signal });
      return runs.filter((_, at) => readKitVerdict(outcomes[at]?.output ?? "", outcomes[at]?.status)?.verdict !== "AC");
    }
    const checks = await mapInParallel(runs, 1, ({ input, answer, outcome }) => {
      const texts = { input, answer: answer!, output: outcome.output };
      const files = (slot: Slot): CheckedFiles => mapValues(texts, (text, name) => slot.write(`checked-${name}`, text));
      return this.executor.withSlot((slot) => caller.check(slot, files(slot)), { signal });
    });
    return runs.filter((_, at) => checks[at]!.verdict !== "AC");
  }
}
