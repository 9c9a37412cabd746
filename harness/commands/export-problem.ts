import path from "node:path";
import { caseBytes, type Entries, within, zipOf } from "../authoring/export/entries.js";
import { handoutEntries } from "../authoring/export/handout.js";
import { checkExportable, icpcEntries } from "../authoring/export/icpc.js";
import type { JudgedSolution } from "../authoring/export/icpc-submissions.js";
import { readStatements, type StatementSource } from "../authoring/export/statements.js";
import { attempt, failureOf, trustedRunnable } from "../judge/attempt.js";
import { callerFor } from "../judge/io/caller.js";
import type { ReadyProblem } from "../judge/io/io.js";
import { solutionsOf } from "../problem/solutions.js";
import { samplesOf } from "../problem/types.js";
import { pathIn, testAll } from "../regress/test-all.js";
import { lackingFont, renderLatex } from "../report/statement/latex.js";
import { renderStatementPage, type ShownSample } from "../report/statement/page.js";
import type { CommonOptions } from "../session/options.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { writeAtomically } from "../support/files.js";
import { runCommand } from "./command.js";
import { prepareProblem } from "./prepare.js";

/** Languages whose scripts the usual fonts of LaTeX lack. */
const EAST_ASIAN = /^(ko|ja|zh)\b/;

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

/** The sample of an interactive problem is shown as the reference solution's dialogue. */
async function showSamples(session: Session, problem: ReadyProblem): Promise<ShownSample[]> {
  const samples = samplesOf(problem);
  if (!problem.interactor)
    return samples.map(({ input, answer }) => ({
      input: caseBytes(input).toString(),
      answer: caseBytes(answer).toString(),
    }));
  if (!problem.reference || problem.io.kind !== "dialogue") return [];
  const built = await session.buildOracle(problem.reference, "reference solution", {});
  const runnable = trustedRunnable(built, problem, await callerFor(session, problem));
  const shown: ShownSample[] = [];
  for (const { name, input, answer } of samples) {
    const files = { input: session.files.input(input), answer: session.files.answer(answer) };
    const made = await session.executor.withSlot((slot) => attempt(slot, runnable, files));
    if (made.decision.verdict !== "AC") throw failureOf(built, "reference solution", made, name);
    shown.push({ dialogue: `${made.dialogue!.transcript.trimEnd()}\n` });
  }
  return shown;
}

async function statementFiles(
  session: Session,
  all: StatementSource[],
  isLegacy: boolean,
): Promise<{ statements: Entries; titles: Record<string, string> }> {
  const canBeSet = ({ language }: StatementSource): boolean => !EAST_ASIAN.test(language);
  const kept = isLegacy && all.some(canBeSet) ? all.filter(canBeSet) : all;
  for (const { language } of all.filter((statement) => !kept.includes(statement)))
    session.notice(
      `The statement in "${language}" is only in problem.html, as a legacy package's LaTeX has no font for it.`,
    );
  const statements: Entries = {};
  for (const statement of kept) {
    const { language, markdown, images } = statement;
    const text = isLegacy ? await renderLatex(statement) : `${markdown}\n`;
    const lacking = isLegacy ? lackingFont(text) : [];
    if (lacking.length > 0)
      session.notice(
        `A PDF made from the statement in "${language}" will lack ${lacking.slice(0, 12).join(" ")}, for want of a font. problem.html has it all.`,
      );
    statements[`problem.${language}.${isLegacy ? "tex" : "md"}`] = text;
    for (const [name, { bytes }] of images) statements[name] = bytes;
  }
  return { statements, titles: Object.fromEntries(kept.map(({ language, title }) => [language, title])) };
}

/** On every case, as the folder that a solution is filed in speaks for them all. Throws InputError if one is not as expected. */
async function judgeSolutions(
  session: Session,
  problem: ReadyProblem,
  hasOtherLimits: boolean,
): Promise<JudgedSolution[]> {
  const solutions = solutionsOf(problem, session.builder.languages).map((solution) => ({
    ...solution,
    label: undefined,
  }));
  const root = session.cwd;
  const results =
    solutions.length > 0
      ? await testAll(session, { root, suites: [{ problem, solutions }], unjudged: [] }, { all: true })
      : [];
  return solutions.flatMap((solution) => {
    const { status, reason, judgement } = results.find(({ path }) => path === pathIn(root, solution.file))!;
    if (status === "failed" && hasOtherLimits) {
      session.notice(`${solution.file} is left out: under the limits that you gave, ${reason}.`);
      return [];
    }
    if (status === "failed")
      throw new InputError(`${solution.file}: ${reason}. Mend it or its @expect, and export again.`);
    if (!judgement) session.notice(`${solution.file} is left out: ${reason}`);
    return judgement ? { ...solution, judgement } : [];
  });
}
