import { problemsWithFormats } from "../authoring/select.js";
import { findInputFaults, type Validation } from "../authoring/validate.js";
import { withFormat } from "../session/format/loaded-format.js";
import type { CommonOptions } from "../session/options.js";
import { mapInParallel } from "../support/parallel.js";
import { displayPath } from "../support/paths.js";
import { runCommand } from "./command.js";
import { prepareProblem } from "./prepare.js";

/** Checks every input of these problems, or of all in the workspace, against its format. */
export function validate(problems: string | string[] = [], options: CommonOptions = {}): Promise<Validation[]> {
  return runCommand(options, async (session) =>
    mapInParallel(await problemsWithFormats(session, problems), 1, async (found) => {
      const problem = await prepareProblem(session, found);
      const faults = await withFormat(session, problem.format!, (format) => findInputFaults(problem, format));
      const named = faults.map((fault) => ({ ...fault, file: displayPath(fault.file, process.cwd()) }));
      return { problem: problem.id, inputs: problem.cases.length, faults: named };
    }),
  );
}
