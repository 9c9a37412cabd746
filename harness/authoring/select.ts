import path from "node:path";
import type { Problem } from "../problem/types.js";
import { problemIds, requireWorkspace } from "../problem/workspace.js";
import type { Session } from "../session/session.js";
import { InputError } from "../support/errors.js";
import { settleAll } from "../support/parallel.js";

/** Those named, or else every problem of the workspace that has a format. */
export async function problemsWithFormats(session: Session, wanted: string | string[]): Promise<Problem[]> {
  const names = [wanted].flat();
  const workspace = names.length > 0 ? undefined : requireWorkspace(session.cwd);
  const problems = await settleAll(
    workspace
      ? problemIds(workspace).map((id) => session.readProblem(path.join(workspace, "problems", id)))
      : names.map((name) => session.findProblem(name)),
  );
  const lacking = problems.filter((problem) => !problem.format);
  if (!workspace && lacking[0])
    throw new InputError(
      `${lacking[0].folder}: there is no format.ts to describe the input. Add one; "tsjudge new" shows how.`,
    );
  if (lacking.length === problems.length)
    throw new InputError('No problem here has a format.ts. Add one; "tsjudge new" shows how.');
  if (lacking.length > 0) session.notice(`Left out, having no format.ts: ${lacking.map(({ id }) => id).join(", ")}.`);
  return problems.filter((problem) => problem.format);
}
