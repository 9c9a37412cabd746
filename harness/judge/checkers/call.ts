import fs from "node:fs";
import { traceToSource } from "../../build/trace.js";
import type { Built } from "../../build/types.js";
import type { Slot } from "../../exec/slot.js";
import type { Measurement, RunLimits } from "../../exec/types.js";
import type { Protocol } from "../../problem/types.js";
import { removeTree } from "../../support/files.js";
import { argumentsFor, type Check, type CheckerCall, interpret } from "./protocols.js";

/** A checker or an interactor, ready to be called. */
export interface Checker {
  built: Built;
  protocol: Protocol;
  limits: RunLimits;
  args: string[];
  casePoints: number | undefined;
  /** In a multi-pass problem, from 1. The validator's files stay from one pass to the next. */
  pass?: number;
}

export interface CheckedFiles {
  input: string;
  answer: string;
  output: string;
}

export function prepareCall(
  slot: Slot,
  { protocol, args, casePoints, pass }: Checker,
  files: CheckedFiles,
): CheckerCall {
  const feedback = slot.path("feedback");
  if (protocol === "icpc" && (pass ?? 1) === 1) {
    removeTree(feedback);
    fs.mkdirSync(feedback);
  }
  return { ...files, feedback, args, casePoints, isMultiPass: pass !== undefined };
}

export function verdictOf({ built, protocol }: Checker, role: string, run: Measurement, call: CheckerCall): Check {
  const check = interpret(protocol, run, call);
  if (check.verdict !== "JE") return check;
  const cause = traceToSource(built, `${check.message}\n`).trimEnd();
  return { verdict: "JE", message: `The ${role}, ${built.source}, ${cause}` };
}

/** A checker that crashes, hangs or breaks its protocol gives JE. */
export async function runChecker(slot: Slot, checker: Checker, files: CheckedFiles): Promise<Check> {
  const { built, protocol, limits } = checker;
  const call = prepareCall(slot, checker, files);
  const input = protocol === "icpc" ? files.output : undefined;
  const args = argumentsFor(protocol, call);
  const run = await slot.run({ program: built.program, limits, args, input, role: "trusted" }, "checker");
  return verdictOf(checker, "checker", run, call);
}
