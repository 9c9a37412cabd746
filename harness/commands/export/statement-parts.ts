// The samples and the statements of an export.

import { caseBytes } from "../../authoring/export/case-bytes.js";
import type { StatementSource } from "../../authoring/export/statements.js";
import { attempt, failureOf, trustedRunnable } from "../../judge/attempt.js";
import { callerFor } from "../../judge/io/caller.js";
import type { ReadyProblem } from "../../judge/io/io.js";
import { samplesOf } from "../../problem/cases.js";
import { lackingFont, renderLatex } from "../../report/statement/latex.js";
import type { ShownSample } from "../../report/statement/page.js";
import type { Session } from "../../session/session.js";
import type { Entries } from "../../support/write-zip.js";

/** Languages whose scripts the usual fonts of LaTeX lack. */
const EAST_ASIAN = /^(ko|ja|zh)\b/;

/** The sample of an interactive problem is shown as the reference solution's dialogue. */
export async function showSamples(session: Session, problem: ReadyProblem): Promise<ShownSample[]> {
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

export async function statementFiles(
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
