import path from "node:path";
import { ensureTests } from "../authoring/freshness.js";
import { deriveTimeLimit } from "../judge/derive-limit.js";
import { type ReadyProblem, withIo } from "../judge/io/io.js";
import { requireCases } from "../problem/cases.js";
import { filesOf } from "../problem/manifest.js";
import { applyOverrides } from "../problem/overrides.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";

/** Applies the user's overrides, makes any generated cases that are missing, and settles the time limit. */
export async function prepareProblem(session: Session, problem: Problem): Promise<ReadyProblem> {
  session.dependsOn(problem.ownCasesFolder, "tree");
  for (const [name, { large }] of Object.entries(problem.manifest?.cases ?? {}))
    if (large) for (const file of Object.values(filesOf(problem.folder, name))) session.dependsOn(file, "ignored");
  const folders = [problem.folder, problem.solutionsFolder, ...problem.cases.map(({ answer }) => path.dirname(answer))];
  for (const folder of new Set(folders)) if (folder) session.executor.protect(folder);
  if (problem.statement && problem.inputsOnly) session.dependsOn(problem.statement, "file");
  requireCases(problem, session.options);
  for (const note of problem.notes ?? []) session.notice(note);
  const chosen = applyOverrides(problem, session.options);
  await ensureTests(session, chosen);
  return withTimeLimit(session, chosen, problem.cases);
}

/** For a package that states no time limit, this judges its accepted solutions on `cases` to work one out. */
export async function withTimeLimit(session: Session, problem: Problem, cases = problem.cases): Promise<ReadyProblem> {
  if (!problem.derivedTimeLimit) return withIo(problem);
  const timeMs = await deriveTimeLimit(session, { ...problem, cases });
  return withIo({ ...problem, limits: { ...problem.limits, timeMs }, derivedTimeLimit: undefined });
}
