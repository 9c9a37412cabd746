import fs from "node:fs";
import path from "node:path";
import { traceToSource } from "../build/trace.js";
import type { Built } from "../build/types.js";
import { describeFailure, succeeded } from "../exec/describe.js";
import type { Run, Slot } from "../exec/slot.js";
import type { Measurement, RunLimits, RunRequest } from "../exec/types.js";
import type { Limits, Problem } from "../problem/types.js";
import { JudgeError } from "../support/errors.js";
import { displayPath } from "../support/files.js";
import { MIB } from "../support/text.js";

/** For a problem's own programs: far more than a solution gets, but not without end. */
export function generousLimits({ timeMs, memoryMiB, outputMiB }: Limits): RunLimits {
  const cpuMs = Math.max(10_000, 5 * timeMs);
  return {
    cpuMs,
    wallMs: cpuMs * 1.5,
    memoryBytes: Math.max(1024, 2 * memoryMiB) * MIB,
    outputBytes: Math.max(256, outputMiB) * MIB,
  };
}

export function failureOf(built: Built, role: string, run: Measurement, on: string): JudgeError {
  const failure = describeFailure({ ...run, stderr: traceToSource(built, run.stderr) });
  return new JudgeError(`The ${role}, ${displayPath(built.source)}, failed on ${on}: it ${failure}`);
}

/** Runs a program on an input the way that the problem says. `missing` is the output file, if it did not write that. */
export async function runOnInput(
  slot: Slot,
  { inputFile, outputFile }: Problem,
  request: RunRequest & { input: string },
  label?: string,
): Promise<Run & { missing?: string }> {
  const files = inputFile ? { ...request.files, [inputFile]: request.input } : request.files;
  const run = await slot.run({ ...request, files }, label);
  if (!outputFile) return run;
  const written = path.join(run.folder, outputFile);
  const stats = fs.lstatSync(written, { throwIfNoEntry: false });
  // A link, here or on the way here, could lead to the answer.
  if (!stats?.isFile() || stats.nlink > 1 || fs.realpathSync(written) !== written)
    return { ...run, missing: outputFile };
  fs.renameSync(written, run.output);
  fs.chmodSync(run.output, 0o600);
  return { ...run, outputBytes: Math.max(stats.size, run.outputBytes) };
}

/** The file of the answer that a trusted solution gives. That it fails is the problem's fault. */
export async function answerWith(
  slot: Slot,
  problem: Problem,
  oracle: Built,
  input: string,
  on: string,
): Promise<string> {
  const run = await runOnInput(
    slot,
    problem,
    { program: oracle.program, limits: generousLimits(problem.limits), input },
    "answer",
  );
  if (!succeeded(run)) throw failureOf(oracle, "reference solution", run, on);
  if (run.missing)
    throw new JudgeError(`The reference solution, ${displayPath(oracle.source)}, wrote no ${run.missing} on ${on}.`);
  return run.output;
}
