import path from "node:path";
import { type Generation, generateTests } from "../authoring/generate-tests.js";
import { scaffoldProblem } from "../authoring/scaffold.js";
import { findInputFaults, type InputFault } from "../authoring/validate.js";
import type { Problem } from "../problem/types.js";
import { problemIds, requireWorkspace } from "../problem/workspace.js";
import { loadFormat } from "../session/format/loaded-format.js";
import { type CommonOptions, type Session, withSession } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { displayPath } from "../support/files.js";

export type GenerateEvent = { type: "case"; problem: string; name: string } | { type: "problem"; result: Generation };

export interface GenerateOptions extends CommonOptions {
  /** Write nothing; only report what would change. */
  check?: boolean;
  onEvent?: (event: GenerateEvent) => void;
}

export interface Validation {
  problem: string;
  inputs: number;
  faults: InputFault[];
}

/** Those named, or else every problem of the workspace that has a format. */
async function problemsWithFormats(session: Session, wanted: string | string[]): Promise<Problem[]> {
  const names = [wanted].flat();
  const workspace = names.length > 0 ? undefined : requireWorkspace(session.cwd);
  const problems = await Promise.all(
    workspace
      ? problemIds(workspace).map((id) => session.readProblem(path.join(workspace, "problems", id)))
      : names.map((name) => session.findProblem(name)),
  );
  const lacking = problems.filter((problem) => !problem.format);
  if (!workspace && lacking[0])
    throw new InputError(
      `${displayPath(lacking[0].folder)}: there is no format.ts to describe the input. Add one; "tsjudge new" shows how.`,
    );
  if (lacking.length === problems.length)
    throw new InputError('No problem here has a format.ts. Add one; "tsjudge new" shows how.');
  if (lacking.length > 0) session.notice(`Left out, having no format.ts: ${lacking.map(({ id }) => id).join(", ")}.`);
  return problems.filter((problem) => problem.format);
}

/** Writes the generated tests of these problems, or of all in the workspace. */
export function generate(problems: string | string[] = [], options: GenerateOptions = {}): Promise<Generation[]> {
  return withSession(options, async (session) => {
    const results: Generation[] = [];
    for (const problem of await problemsWithFormats(session, problems)) {
      const onCase = (name: string): void => options.onEvent?.({ type: "case", problem: problem.id, name });
      results.push(await generateTests(session.builder, session.files, problem, { check: options.check, onCase }));
      options.onEvent?.({ type: "problem", result: results.at(-1)! });
    }
    return results;
  });
}

/** Checks every input of these problems, or of all in the workspace, against its format. */
export function validate(problems: string | string[] = [], options: CommonOptions = {}): Promise<Validation[]> {
  return withSession(options, async (session) => {
    const results: Validation[] = [];
    for (const found of await problemsWithFormats(session, problems)) {
      const problem = await session.prepare(found);
      const faults = findInputFaults(problem, await loadFormat(session.builder, problem.format!));
      results.push({ problem: problem.id, inputs: problem.cases.length, faults });
    }
    return results;
  });
}

/** Adds a small working problem to the workspace, with its tests. Returns the files to edit. */
export async function newProblem(id: string, options: CommonOptions = {}): Promise<string[]> {
  const files = scaffoldProblem(requireWorkspace(path.resolve(options.cwd ?? ".")), id);
  await generate([id], options);
  return files;
}
