import fs from "node:fs";
import { editionOf, filesOf, hashOfSeed, MANIFEST, testsFolder } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import { type LoadedFormat, withFormat } from "../session/format/loaded-format.js";
import type { CaseOutline } from "../session/format/operations.js";
import type { Session } from "../session/session.js";
import { JudgeError } from "../support/errors.js";
import { isFile, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { mapInParallel } from "../support/parallel.js";
import { buildSolvers, computeAnswer } from "./answers.js";
import { produceInput } from "./produce.js";

/** Makes cases again that a clone lacks. Each must come out exactly as the manifest has it. */
export async function restoreTests(session: Session, problem: Problem, names: string[]): Promise<void> {
  const differs = (name: string, cause: string): JudgeError =>
    new JudgeError(
      `The case ${name} cannot be made again as ${testsFolder(problem.folder)}/${MANIFEST} records it: ${cause}. If the change is meant, run "tsjudge gen ${problem.id}"; if not, undo it.`,
    );
  if (hashOfSeed(problem.seed) !== problem.manifest!.seed)
    throw differs(names[0]!, 'the "seed" in problem.json has changed');
  if (!problem.format) throw differs(names[0]!, "format.ts is gone");
  const solvers = await buildSolvers(session, problem);
  const restore = async (format: LoadedFormat, planned: CaseOutline): Promise<void> => {
    const { name } = planned;
    const recorded = problem.manifest!.cases[name]!;
    const { text } = await produceInput(problem, format, planned);
    if (text === undefined || hashBytes(text) !== recorded.input)
      throw differs(name, "the format or a generator now gives another input");
    const { answer } = await computeAnswer(session, solvers, name, text);
    if (hashBytes(answer) !== recorded.answer) throw differs(name, "the reference solution now gives another answer");
    const paths = filesOf(problem.folder, name);
    for (const [file, content] of Object.entries({ [paths.input]: text, [paths.answer]: answer })) {
      if (!recorded.large && isFile(file) && fs.statSync(file).size > 0) continue;
      writeAtomically(file, content);
      session.files.forget(file);
    }
  };
  await withFormat(session, problem.format, async (format) => {
    const plan = await format.call("listCases", [editionOf(problem.manifest), problem.seed]);
    // One more than there are slots, so that the next input is generated while the reference runs.
    await mapInParallel(names, session.executor.jobs + 1, (name) => {
      const planned = plan.find((outline) => outline.name === name);
      if (!planned) throw differs(name, "the plan no longer has it");
      return restore(format, planned);
    });
  });
}
