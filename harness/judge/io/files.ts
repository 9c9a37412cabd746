import fs from "node:fs";
import path from "node:path";
import type { Slot } from "../../exec/slot.js";
import type { RunRequest } from "../../exec/types.js";
import type { Call, Io } from "./io.js";

/** Runs a program that reads its input from a named file, writes its output to one, or both. */
export async function callWithFiles(
  slot: Slot,
  { inputFile, outputFile }: Io & { kind: "files" },
  request: RunRequest,
): Promise<Call> {
  const files = inputFile ? { ...request.files, [inputFile]: request.input! } : request.files;
  const run = await slot.run({ ...request, files });
  const { output } = run;
  if (!outputFile) return { measured: run, output };
  const written = path.join(run.folder, outputFile);
  const stats = fs.lstatSync(written, { throwIfNoEntry: false });
  // A link, here or on the way here, could lead to the answer.
  if (!stats?.isFile() || stats.nlink > 1 || fs.realpathSync(written) !== written)
    return { measured: run, output, check: { verdict: "WA", message: `it wrote no ${outputFile}` } };
  fs.renameSync(written, output);
  fs.chmodSync(output, 0o600);
  return { measured: { ...run, outputBytes: Math.max(stats.size, run.outputBytes) }, output };
}
