import { describeEnding, succeeded } from "../exec/describe.js";
import type { Measurement, RunLimits } from "../exec/types.js";
import type { Verdict } from "../problem/expectation.js";
import type { Limits } from "../problem/types.js";
import { MIB } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import type { Check } from "./checkers/protocols.js";
import type { Interaction } from "./io/dialogue.js";

/** Sharing the machine slows a run. One that ends within this factor of the limit is given a second try alone. */
const GRACE = 1.4;
const GRACE_MS = 30;

export interface Decision extends Omit<Check, "verdict"> {
  verdict: Verdict;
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

const timeOf = (measured: Measurement): number => measured.cpuMs ?? measured.wallMs;
const stoppedBy = ({ ending }: Measurement, reason: string): boolean =>
  ending.kind === "stopped" && ending.reason === reason;

/**
 * The one place where a verdict is decided: JE > TLE > MLE > OLE > RE > WA. Without a `check`, AC means only that the
 * run stayed in its limits and ended well.
 */
export function decideVerdict(
  measured: Measurement,
  limits: Limits,
  evidence: { outOfMemory?: string; check?: Check } = {},
): Decision {
  const { check = { verdict: "AC" }, outOfMemory } = evidence;
  if (check.verdict === "JE") return check;

  const timeLimit = `the limit is ${formatDuration(limits.timeMs)}`;
  if (stoppedBy(measured, "cpu")) return { verdict: "TLE", message: `${describeEnding(measured)}; ${timeLimit}` };
  if (timeOf(measured) > limits.timeMs)
    return { verdict: "TLE", message: `took ${formatDuration(timeOf(measured))}; ${timeLimit}` };
  if (stoppedBy(measured, "wall")) {
    const used = `${formatDuration(timeOf(measured))} of CPU time in ${formatDuration(measured.wallMs)}`;
    return { verdict: "TLE", message: `idle: it used ${used}, so it was asleep or waiting` };
  }

  const memoryLimit = `the limit is ${formatBytes(limits.memoryMiB * MIB)}`;
  if (stoppedBy(measured, "memory") || (measured.peakBytes ?? 0) > limits.memoryMiB * MIB) {
    return { verdict: "MLE", message: `reached ${formatBytes(measured.peakBytes ?? 0)} of memory; ${memoryLimit}` };
  }
  if (!succeeded(measured) && outOfMemory && new RegExp(outOfMemory).test(measured.stderr)) {
    return { verdict: "MLE", message: `ran out of memory; ${memoryLimit}` };
  }

  if (stoppedBy(measured, "scratch")) return { verdict: "OLE", message: describeEnding(measured) };
  const fileTooLarge = measured.ending.kind === "signalled" && measured.ending.signal === "SIGXFSZ";
  if (stoppedBy(measured, "output") || fileTooLarge || measured.outputBytes > limits.outputMiB * MIB) {
    return {
      verdict: "OLE",
      message: `wrote more than ${formatBytes(limits.outputMiB * MIB)}, the limit that --output-limit sets`,
    };
  }
  return succeeded(measured) ? check : { verdict: "RE", message: describeEnding(measured) };
}

/** In a dialogue, a rejection that came while the solution still ran stands, whatever the solution did next. */
export function decideDialogue(
  { solution, check, judgeEndedFirst }: Interaction,
  limits: Limits,
  { outOfMemory }: { outOfMemory?: string },
): Decision {
  if (check.verdict === "WA" && judgeEndedFirst) return check;
  const decision = decideVerdict(solution, limits, { outOfMemory, check });
  const deadlock = decision.message?.startsWith("idle") && !judgeEndedFirst;
  return deadlock
    ? {
        ...decision,
        message: `${decision.message}. Both sides may be waiting: flush after each line, and do not read to the end of the input`,
      }
    : decision;
}

/** Whether a timed-out run might have passed with the machine to itself. */
export function deservesSecondTry(measured: Measurement, limits: Limits): boolean {
  if (stoppedBy(measured, "wall")) return timeOf(measured) > limits.timeMs / 4;
  return timeOf(measured) > limits.timeMs && !stoppedBy(measured, "cpu");
}

/** Whether another run could well fall on the other side of the time limit. */
export function isCloseCall(measured: Measurement, limits: Limits): boolean {
  if (stoppedBy(measured, "cpu")) return false;
  return deservesSecondTry(measured, limits) || timeOf(measured) > limits.timeMs * 0.8;
}
