import { judge } from "../../index.js";
import { folderWith } from "../helpers.js";

/** A folder with a problem, whose cases are `[input, answer]`, and these files. */
export function problemWith(settings, cases, files) {
  const pairs = cases.flatMap(([input, answer], at) => [
    [`samples/${at + 1}.in`, `${input}\n`],
    [`samples/${at + 1}.ans`, `${answer}\n`],
  ]);
  return folderWith({ "problem.json": JSON.stringify(settings), ...Object.fromEntries(pairs), ...files });
}

/** Judges the first of `files`, and gives the judgement together with its first case. */
export async function judgeOne(settings, [input, answer], files, options = {}) {
  const cwd = problemWith(typeof settings === "string" ? { function: settings } : settings, [[input, answer]], files);
  const judgement = await judge(Object.keys(files)[0], { cwd, problem: ".", jobs: 1, ...options });
  return { ...judgement, ...judgement.cases[0] };
}
