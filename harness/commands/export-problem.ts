import path from "node:path";
import { handoutEntries } from "../authoring/export/handout.js";
import { checkExportable, icpcEntries } from "../authoring/export/icpc.js";
import { readStatements } from "../authoring/export/statements.js";
import { renderStatementPage } from "../report/statement/page.js";
import type { CommonOptions } from "../session/options.js";
import { InputError } from "../support/errors.js";
import { writeAtomically } from "../support/files.js";
import { within, zipOf } from "../support/write-zip.js";
import { runCommand } from "./command.js";
import { judgeSolutions } from "./export/judged-solutions.js";
import { showSamples, statementFiles } from "./export/statement-parts.js";
import { prepareProblem } from "./prepare.js";

export interface ExportOptions extends CommonOptions {
  /** A package for DOMjudge and Kattis, or a pack for students. */
  as: "icpc" | "handout";
  /** The package's version. Default: legacy. */
  format?: "legacy" | "2025-09";
  /** Default: the problem's id, and `.zip` or `-handout.zip`. */
  out?: string;
}

export interface ExportResult {
  file: string;
  /** The paths within it. */
  entries: string[];
}

/** Writes a problem, given by its id or path, as a zip. */
export function exportProblem(name: string, options: ExportOptions): Promise<ExportResult> {
  return runCommand(options, async (session, { as: kind, format, out }) => {
    if (kind !== "icpc" && kind !== "handout")
      throw new InputError("Say what to export it as: --as icpc, or --as handout.");
    if (kind === "handout" && format) throw new InputError("--format is for --as icpc. Leave it out.");
    if (out !== undefined && !/\.(zip|kpp)$/i.test(out))
      throw new InputError(`--out is "${out}". Give the name of a zip, such as problem.zip.`);
    const problem = await prepareProblem(session, await session.findProblem(name));
    const isLegacy = format !== "2025-09";
    if (kind === "icpc") checkExportable(problem, isLegacy);
    const statements = readStatements(problem);
    const samples = await showSamples(session, problem);
    const page = await renderStatementPage(problem, statements, samples);
    const entries =
      kind === "handout"
        ? within(problem.id, await handoutEntries(session, problem, page))
        : await icpcEntries(session, problem, {
            ...{ isLegacy, page },
            ...(await statementFiles(session, statements, isLegacy)),
            dialogues: samples.flatMap((sample) => ("dialogue" in sample ? sample.dialogue : [])),
            solutions: await judgeSolutions(session, problem, Boolean(options.timeLimitMs ?? options.memoryLimitMiB)),
          });
    const file = path.resolve(session.cwd, out ?? `${problem.id}${kind === "handout" ? "-handout" : ""}.zip`);
    writeAtomically(file, zipOf(entries));
    return { file, entries: Object.keys(entries).sort() };
  });
}
