import fs from "node:fs";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { hashBytes } from "../support/hash.js";
import { remember } from "../support/parallel.js";
import { readText } from "../support/text.js";
import type { Audit } from "./types.js";

const PROBED_CASES = 4;

/** Cases with the same input. Each scored group needs its own copy of a case, so those do not count. */
export function findDuplicates({ cases }: Problem): string[][] {
  const byInput = new Map<string, string[]>();
  for (const { name, input, group, args } of cases)
    remember(byInput, `${group} ${args} ${hashBytes(readText(input).trimEnd())}`, () => []).push(name);
  return [...byInput.values()].filter((names) => names.length > 1);
}

/** Offers the checker outputs that cannot be right, made from a few of the answers. */
export async function probeChecker(session: Session, problem: Problem): Promise<Audit["checkerAccepts"]> {
  if (!problem.checkers?.length || problem.interactor) return [];
  const { executor, files } = session;
  const evaluator = await session.evaluator(problem);
  const usable = problem.cases.filter(({ answer }) => fs.statSync(answer).size < 1e6 && readText(answer).trim());
  const spread = usable.filter((_, at) => at % Math.ceil(usable.length / PROBED_CASES) === 0);
  const accepted: Audit["checkerAccepts"] = [];
  for (const one of spread) {
    const answer = readText(one.answer).trim();
    const outputs = {
      empty: "",
      truncated: answer.slice(0, answer.search(/\s\S+$/) + 1),
      garbled: answer.replace(/\S+/g, "?x!"),
    };
    for (const output of ["empty", "truncated", "garbled"] as const) {
      if ((output === "truncated" && !outputs.truncated) || accepted.some((known) => known.output === output)) continue;
      const { verdict } = await executor.withSlot((slot) =>
        evaluator.check(
          slot,
          {
            input: files.input(one.input),
            answer: files.answer(one.answer),
            output: slot.write("actual", outputs[output]),
          },
          one,
        ),
      );
      if (verdict === "AC") accepted.push({ case: one.name, output });
    }
  }
  return accepted;
}
