import type { Language } from "../build/language.js";
import type { RunLimits } from "../exec/types.js";
import type { Limits } from "../problem/types.js";
import { MIB } from "../support/text.js";

/** Sharing the machine slows a run. One that ends within this factor of the limit is given a second try alone. */
const GRACE = 1.4;
const GRACE_MS = 30;

/** A problem's limits with a language's allowance. */
export function limitsFor(limits: Limits, language: Language): Limits {
  return {
    timeMs: limits.timeMs * (language.timeFactor ?? 1) + (language.extraTimeMs ?? 0),
    memoryMiB: limits.memoryMiB * (language.memoryFactor ?? 1) + (language.extraMemoryMiB ?? 0),
    outputMiB: limits.outputMiB,
  };
}

/** Where to stop a run. The verdict comes from the limits themselves. */
export function stoppingPoints(limits: Limits): RunLimits {
  return {
    cpuMs: limits.timeMs * GRACE + GRACE_MS,
    wallMs: limits.timeMs * 2 + 500,
    memoryBytes: Math.floor(limits.memoryMiB * MIB),
    outputBytes: Math.floor(limits.outputMiB * MIB),
  };
}

/** For a problem's own programs: far more than a solution gets, but not without end. */
export function trustedLimits({ timeMs, memoryMiB, outputMiB }: Limits): Limits {
  return {
    timeMs: Math.max(10_000, 5 * timeMs),
    memoryMiB: Math.max(1024, 2 * memoryMiB),
    outputMiB: Math.max(256, outputMiB),
  };
}

/** They get no second try, so they are stopped at those limits themselves. */
export function trustedStops(problemLimits: Limits, stated?: Partial<Limits>): RunLimits {
  const limits = { ...trustedLimits(problemLimits), ...stated };
  return { ...stoppingPoints(limits), cpuMs: limits.timeMs, wallMs: 1.5 * limits.timeMs };
}
