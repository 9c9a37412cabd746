import path from "node:path";
import { functionNameFor } from "../authoring/example-problems.js";
import { checkedTemplate, createProblem, incomingFrom, rootFor, statementWithSamples } from "../authoring/incoming.js";
import { scaffoldProblem } from "../authoring/scaffold.js";
import { checkFunctionName } from "../problem/overrides.js";
import { requireWorkspace } from "../problem/workspace.js";
import type { CommonOptions } from "../session/options.js";
import { InputError } from "../support/errors.js";
import { runCommand } from "./command.js";
import { generate } from "./generate.js";

export interface NewProblemOptions extends CommonOptions {
  /** A page's HTML or text. The problem then has its title, limits and samples, and needs no workspace. */
  statement?: string;
  /** What to call that in a message. */
  label?: string;
  /** With a statement: a file that the solution starts as. */
  template?: string;
}

/** Adds a small working problem to the workspace, with its tests. With `function`, a name or "", its solutions define one. Returns the files to edit. */
export async function newProblem(id: string, options: NewProblemOptions = {}): Promise<string[]> {
  const { statement, label = "the statement", template } = options;
  if (template !== undefined && statement === undefined)
    throw new InputError("--template is for a problem that is made from a statement. Add --statement.");
  if (statement !== undefined)
    return runCommand(options, async (session) => {
      checkFunctionName(options.function || undefined);
      const parsed = statementWithSamples(statement, label);
      const called =
        options.function ||
        (/programmers/.test(parsed.url ?? "") || /입출력 예/.test(parsed.text) ? "solution" : functionNameFor(id));
      if (parsed.anyAnswer)
        session.notice(
          "The statement allows several answers. Until there is a checker.ts, only the samples' own pass.",
        );
      return createProblem(
        rootFor(session.cwd),
        id,
        incomingFrom(parsed, called),
        template && checkedTemplate(path.resolve(session.cwd, template)),
      );
    });
  const files = await runCommand(options, async ({ cwd }) =>
    scaffoldProblem(requireWorkspace(cwd), id, options.function),
  );
  await generate([id], { ...options, function: undefined });
  return files;
}
