import { setImmediate as breathe } from "node:timers/promises";
import { shrinkInput } from "../../format/shrink/shrink.js";
import type { LoadedFormat } from "../../session/format/loaded-format.js";
import { errorKind, faultName, type PerformOptions } from "../engines/adaptive.js";
import type { Duel, Finding } from "../tester.js";

export interface Budget {
  timeMs: number;
  /** Stops the shrinking, not the confirmation of its best. */
  signal: AbortSignal;
  onProgress?: (bytes: number, tried: number) => void;
}

export interface Minimised {
  finding: Finding;
  /** The shrinker ran out of edits, rather than out of time. */
  complete: boolean;
}

/** The smallest input that fails in the same way, confirmed in real processes. */
export async function minimise(duel: Duel, format: LoadedFormat, finding: Finding, budget: Budget): Promise<Minimised> {
  const deadline = performance.now() + budget.timeMs;
  const ways: PerformOptions[] = [{ real: true }];
  // A warm process has more memory than the limit, so it cannot show where MLE begins.
  if (finding.verdict !== "MLE" && duel.solution.mode !== "real") ways.unshift({});
  // Most hangs are endless, and a tenth of the limit is enough to see that.
  if (finding.verdict === "TLE") ways.unshift({ timeoutMs: Math.max(50, duel.solution.limits.timeMs / 10) });

  for (const way of ways) {
    const until = way.timeoutMs ? performance.now() + budget.timeMs / 2 : deadline;
    const { best, complete } = await reduce(duel, format, finding, { ...way, signal: budget.signal }, until, budget);
    if (best === finding.input) return { finding, complete };
    const confirmed = await duel.confirm(best, finding.oracle, undefined, !finding.answered);
    if (confirmed?.verdict === finding.verdict) return { finding: confirmed, complete };
  }
  return { finding, complete: false };
}

async function reduce(
  duel: Duel,
  format: LoadedFormat,
  finding: Finding,
  options: PerformOptions,
  deadline: number,
  { signal, onProgress }: Budget,
): Promise<{ best: string; complete: boolean }> {
  const { verdict, result, oracle } = finding;
  const way = faultName({ failure: verdict, thrown: errorKind(result.stderr ?? "") });
  const shrinking = shrinkInput(format.format.struct, format.parse(finding.input, { forgiving: true }));
  let best = finding.input;
  let tried = 0;
  try {
    for (let step = shrinking.next(false), idle = 0; !step.done; ) {
      if (signal.aborted || performance.now() > deadline) return { best, complete: false };
      const candidate = step.value;
      const fails = candidate !== undefined && (await duel.examine(candidate, oracle, options)) === way;
      if (fails) best = candidate;
      if (candidate !== undefined) onProgress?.(best.length, ++tried);
      else if (++idle % 64 === 0 || best.length > 10_000) await breathe();
      step = shrinking.next(fails);
    }
    return { best, complete: true };
  } catch (error) {
    if (signal.aborted) return { best, complete: false };
    throw error;
  }
}
