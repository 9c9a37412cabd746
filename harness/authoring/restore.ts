import fs from "node:fs";
import type { Builder } from "../build/builder.js";
import { planCases } from "../format/plan.js";
import { Evaluator } from "../judge/io/evaluator.js";
import { filesOf, MANIFEST, testsFolder } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { CleanFiles } from "../session/clean-files.js";
import { loadFormat } from "../session/format/loaded-format.js";
import { JudgeError } from "../support/errors.js";
import { displayPath, isFile, writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import { mapInParallel } from "../support/parallel.js";
import { buildReference, computeAnswer } from "./answers.js";
import { produceInput } from "./produce.js";

/** Makes cases again that a clone lacks. Each must come out exactly as the manifest has it. */
export async function restoreTests(
  builder: Builder,
  files: CleanFiles,
  problem: Problem,
  names: string[],
): Promise<void> {
  const differs = (name: string, cause: string): JudgeError =>
    new JudgeError(
      `The case ${name} cannot be made again as ${displayPath(testsFolder(problem.folder))}/${MANIFEST} records it: ${cause}. If the change is meant, run "tsjudge gen ${problem.id}"; if not, undo it.`,
    );
  if (!problem.format) throw differs(names[0]!, "format.ts is gone");
  const loaded = await loadFormat(builder, problem.format);
  const plan = loaded.guard(() => planCases(loaded.format));
  const authorities = {
    reference: await buildReference(builder, problem),
    evaluator: await Evaluator.build(builder, problem),
  };

  // One more than there are slots, so that the next input is generated while the reference runs.
  await mapInParallel(names, builder.executor.jobs + 1, async (name) => {
    const planned = plan.find((one) => one.name === name);
    if (!planned) throw differs(name, "the plan no longer has it");
    const recorded = problem.manifest!.cases[name]!;
    const { text } = await produceInput(builder, problem, loaded, planned);
    if (hashBytes(text) !== recorded.input) throw differs(name, "the format or a generator now gives another input");
    const { answer } = await computeAnswer(builder, problem, authorities, name, text);
    if (hashBytes(answer) !== recorded.answer) throw differs(name, "the reference solution now gives another answer");
    const paths = filesOf(problem.folder, name);
    for (const [file, content] of [
      [paths.input, text],
      [paths.answer, answer],
    ] as const) {
      if (!recorded.large && isFile(file) && fs.statSync(file).size > 0) continue;
      writeAtomically(file, content);
      files.forget(file);
    }
  });
}
