import fs from "node:fs";
import type { Reach, UnreachedBound } from "../format/reach.js";
import { callerFor } from "../judge/io/caller.js";
import type { ProblemSpec } from "../judge/io/io.js";
import type { Problem } from "../problem/types.js";
import { type LoadedFormat, withFormat } from "../session/format/loaded-format.js";
import type { Session } from "../session/session.js";
import { append } from "../support/collections.js";
import { hashBytes } from "../support/hash.js";
import { readText } from "../support/saved-text.js";
import type { Audit } from "./types.js";

const PROBED_CASES = 4;

/** Cases with the same input. Each scored group needs its own copy of a case, so those do not count. */
export function findDuplicates({ cases }: Problem): string[][] {
  const byInput = new Map<string, string[]>();
  for (const { name, input, group, args } of cases)
    append(byInput, `${group} ${args} ${hashBytes(readText(input).trimEnd())}`, name);
  return [...byInput.values()].filter((names) => names.length > 1);
}

/** The bounds of the problem's format that none of its cases reaches. */
export async function findUnreachedBounds(
  session: Session,
  { format, cases }: ProblemSpec,
  deadline: number,
): Promise<UnreachedBound[]> {
  const nearest = new Map<string, Reach>();
  const measure = async (loaded: LoadedFormat): Promise<void> => {
    for (const { input } of cases) {
      const text = readText(input);
      // Even once the time has run out, a case gets a second for each megabyte.
      const bounds = { deadline: Math.max(deadline, performance.now() + text.length / 1000), doing: `on ${input}, ` };
      for (const reach of await loaded.call("measureReach", [text], bounds)) {
        const key = `${reach.bound} ${reach.field}`;
        if (reach.gap < (nearest.get(key)?.gap ?? Number.POSITIVE_INFINITY)) nearest.set(key, reach);
      }
    }
  };
  if (format) await withFormat(session, format, measure);
  return [...nearest.values()].flatMap(({ gap, ...bound }) => (gap > 0 ? bound : []));
}

/** Offers the checker outputs that cannot be right, made from a few of the answers. */
export async function probeChecker(session: Session, problem: ProblemSpec): Promise<Audit["checkerAccepts"]> {
  const { executor, files } = session;
  const caller = await callerFor(session, problem);
  if (caller.io.checkers.length === 0 || !caller.traits.hasOutput) return [];
  const usable = problem.cases.filter(({ answer }) => fs.statSync(answer).size < 1e6 && readText(answer).trim());
  const spread = usable.filter((_, at) => at % Math.ceil(usable.length / PROBED_CASES) === 0);
  const accepted: Audit["checkerAccepts"] = [];
  for (const testCase of spread) {
    const answer = readText(testCase.answer).trim();
    const truncated = answer.slice(0, answer.search(/\s\S+$/) + 1);
    const outputs = { empty: "", truncated, garbled: answer.replace(/\S+/g, "?x!") };
    for (const output of ["empty", "truncated", "garbled"] as const) {
      if ((output === "truncated" && !outputs.truncated) || accepted.some((known) => known.output === output)) continue;
      const clean = { ...testCase, input: files.input(testCase.input), answer: files.answer(testCase.answer) };
      const { verdict } = await executor.withSlot((slot) =>
        caller.check(slot, { ...clean, output: slot.write("actual", outputs[output]) }),
      );
      if (verdict === "AC") accepted.push({ case: testCase.name, output });
    }
  }
  return accepted;
}
