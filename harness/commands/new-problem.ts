import { scaffoldProblem } from "../authoring/scaffold.js";
import { requireWorkspace } from "../problem/workspace.js";
import type { CommonOptions } from "../session/options.js";
import { runCommand } from "./command.js";
import { generate } from "./generate.js";

/** Adds a small working problem to the workspace, with its tests. Returns the files to edit. */
export async function newProblem(id: string, options: CommonOptions = {}): Promise<string[]> {
  const files = await runCommand(options, async ({ cwd }) => scaffoldProblem(requireWorkspace(cwd), id));
  await generate([id], options);
  return files;
}
