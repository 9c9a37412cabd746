import type { CallBounds } from "../../session/format/loaded-format.js";
import { FormatStalled, type LoadedFormat } from "../../session/format/loaded-format.js";
import type { ShrinkStep } from "../../session/format/operations.js";
import type { Engine } from "../engines/engine.js";
import type { Finding, Tester } from "../tester.js";
import { kindOfFinding } from "../tester.js";
import type { Budget, Reducer } from "./reducer.js";

/** Proposes ever simpler valid inputs. */
export interface Candidates {
  start(input: string, bounds: CallBounds): Promise<void>;
  /** Takes whether the last candidate failed. */
  next(failed: boolean, bounds: CallBounds): Promise<ShrinkStep>;
  /** Whether the oracle's answer leaves a candidate valid. Without it, any does. */
  allowsAnswer?(answer: string): boolean;
  /** Whether a candidate may be the result. Without it, any may. */
  allowsInput?(input: string): boolean;
}

export function reduceByFormat(tester: Tester, format: LoadedFormat, allowsInput?: Candidates["allowsInput"]): Reducer {
  return reduceByEdits(tester, {
    allowsInput,
    start: (input, bounds) => format.call("startShrinking", [input], bounds),
    next: (failed, bounds) => format.call("nextCandidate", [failed], bounds),
  });
}

/** Shrinks to the smallest candidate that fails in the same way. */
export function reduceByEdits(tester: Tester, candidates: Candidates): Reducer {
  return async (finding, budget) => {
    const { engine, solution } = tester;
    const { verdict } = finding.result;
    const started = performance.now();
    // The quickest method first. If a real process does not confirm its result, the next method starts over.
    const methods: Method[] = [{ engine: engine.real, deadline: started + budget.timeMs }];
    // A warm process has more memory than the limit, so it cannot show where MLE begins.
    if (verdict !== "MLE" && !engine.isReal) methods.unshift({ ...methods[0]!, engine });
    // Most hangs are endless, and a tenth of the limit is enough to see that.
    const timeoutMs = Math.max(50, solution.limits.timeMs / 10);
    if (verdict === "TLE") methods.unshift({ engine, deadline: started + budget.timeMs / 2, timeoutMs });

    for (const method of methods) {
      const { best, shrinking } = await shrinkBy(method, tester, candidates, finding, budget);
      const confirmed = best === finding.input ? finding : await tester.confirm(best, finding);
      if (confirmed?.result.verdict === verdict) return { finding: confirmed, shrinking };
    }
    return { finding, shrinking: "stopped" };
  };
}

/** How candidates are tried, and until when. */
interface Method {
  engine: Engine;
  deadline: number;
  timeoutMs?: number;
}

async function shrinkBy(
  { engine, deadline, timeoutMs }: Method,
  tester: Tester,
  candidates: Candidates,
  finding: Finding,
  { signal, onProgress }: Budget,
): Promise<{ best: string; shrinking: "complete" | "stopped" }> {
  const { input, oracle } = finding;
  const wanted = kindOfFinding(finding);
  const bounds = { signal, deadline, doing: "while an input was being shrunk, " };
  let best = input;
  try {
    await candidates.start(input, bounds);
    let failed: boolean = false;
    for (let tried = 0; performance.now() < deadline; ) {
      const { candidate, done }: ShrinkStep = await candidates.next(failed, bounds);
      if (done) return { best, shrinking: "complete" };
      failed =
        candidate !== undefined &&
        (candidates.allowsInput?.(candidate) ?? true) &&
        (await tester.screenInput(
          candidate,
          oracle,
          { signal, timeoutMs, allowsAnswer: candidates.allowsAnswer },
          engine,
        )) === wanted;
      if (failed) best = candidate!;
      if (candidate !== undefined) onProgress?.(best.length, ++tried);
    }
  } catch (error) {
    // The finding stands, however the shrinking ends.
    if (error instanceof FormatStalled) tester.session.notice(error.message);
    else if (!signal.aborted) throw error;
  }
  return { best, shrinking: "stopped" };
}
