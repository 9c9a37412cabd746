import path from "node:path";
import type { Builder } from "../build/builder.js";
import { succeeded } from "../exec/describe.js";
import { checkStyle, generateInput } from "../format/generate/generate.js";
import type { Scope } from "../format/model.js";
import type { PlannedCase } from "../format/plan.js";
import { printInput } from "../format/print.js";
import { Random } from "../format/random.js";
import { failureOf, generousLimits } from "../judge/trusted.js";
import type { Problem } from "../problem/types.js";
import type { LoadedFormat } from "../session/format/loaded-format.js";
import { InputError, JudgeError } from "../support/errors.js";
import { displayPath, isFile } from "../support/files.js";
import { readText } from "../support/text.js";

export interface Produced {
  text: string;
  /** The source files of a standalone generator. */
  sources: string[];
}

/** The input of one planned case, validated. */
export async function produceInput(
  builder: Builder,
  problem: Problem,
  loaded: LoadedFormat,
  planned: PlannedCase,
): Promise<Produced> {
  const { recipe, label, group } = planned;
  const { struct } = loaded.format;
  const random = new Random(label);
  const doing = `in the case "${label}", `;
  const produced: Produced = { text: "", sources: [] };
  if ("generator" in recipe) {
    const file = path.resolve(problem.folder, recipe.generator);
    if (!isFile(file))
      throw new InputError(
        `${displayPath(loaded.built.source)}: ${doing}there is no generator ${displayPath(file)}. Correct its name.`,
      );
    const built = await builder.buildTrusted(file, "generator");
    const args = [random.int(1, 2 ** 31 - 1), ...(recipe.args ?? [])].map(String);
    produced.sources = built.inputs.filter(isFile);
    produced.text = await builder.executor.withSlot(async (slot) => {
      const run = await slot.run({
        program: built.program,
        limits: generousLimits(problem.limits),
        args,
        role: "trusted",
      });
      if (!succeeded(run)) throw failureOf(built, "generator", run, `the case "${label}"`);
      return readText(run.output);
    });
  } else if ("value" in recipe) {
    const { value } = recipe;
    produced.text = loaded.guard(
      () => printInput(struct, (typeof value === "function" ? value(random) : value) as Scope),
      doing,
    );
  } else {
    loaded.guard(() => checkStyle(struct, recipe), doing);
    produced.text = loaded.guardLong(() => generateInput(struct, random, recipe).text, doing);
    // The generator has validated it, within its own bounds.
    if (planned.isDefault || group === undefined) return produced;
  }
  const fault = loaded.findFault(produced.text, { group });
  if (fault)
    throw new JudgeError(
      `${displayPath(loaded.built.source)}: the case "${label}" is not valid: ${fault.message}. Mend the case or the format.`,
    );
  return produced;
}
