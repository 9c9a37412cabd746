import type { Audit } from "../audit/types.js";
import { problemIds } from "../problem/workspace.js";
import { formatDuration } from "../support/units.js";
import { ROOT, type Row, timed, tsjudge, workspaceWith } from "./measure.js";

/** An audit that exposes a mutant exits with 1, which stops the benchmark. */
export function benchAudit(): Row[] {
  const ids = problemIds(ROOT);
  const cwd = workspaceWith(...ids);
  tsjudge(cwd, ["validate"]);
  return ids.map((id): Row => {
    const { result: said, ms } = timed(() => tsjudge(cwd, ["audit", id, "--seed", "1", "--time", "5m", "--json"]));
    const { total, killed, exposed, undecided } = (JSON.parse(said) as Audit).mutants;
    const measured = `${formatDuration(ms)}; ${total} mutants: ${killed} killed, ${exposed} exposed, ${undecided} undecided`;
    return { work: `Audit ${id}`, measured, ...(id === "acm-hotel" && { target: "under 10 s", met: ms < 10_000 }) };
  });
}
