import { scaffoldProblem } from "../authoring/scaffold.js";
import { requireWorkspace } from "../problem/workspace.js";
import type { CommonOptions } from "../session/options.js";
import { runCommand } from "./command.js";
import { generate } from "./generate.js";

/** Adds a small working problem to the workspace, with its tests. With `function`, a name or "", its solutions define one. Returns the files to edit. */
export async function newProblem(id: string, options: CommonOptions = {}): Promise<string[]> {
  const files = await runCommand(options, async ({ cwd }) =>
    scaffoldProblem(requireWorkspace(cwd), id, options.function),
  );
  await generate([id], { ...options, function: undefined });
  return files;
}
