import { traceToSource } from "../../build/trace.js";
import type { Built } from "../../build/types.js";
import type { Outcome } from "../engines/engine.js";
import type { SlowestResult } from "./types.js";

/** `outcome` is from a real process. `recipe` says where the input came from. */
export function describeRun(built: Built, input: string, outcome: Outcome, recipe: string): SlowestResult["slowest"] {
  const { decision, measured } = outcome.attempt!;
  return {
    verdict: outcome.failure ?? "AC",
    cpuMs: Math.round(outcome.ms),
    bytes: Buffer.byteLength(input),
    input,
    recipe,
    message: decision.message,
    stderr: (outcome.failure && traceToSource(built, measured.stderr)) || undefined,
  };
}
