import type { LimitName } from "../exec/types.js";
import type { GroupResult, Judgement } from "../judge/types.js";
import { isRecorded } from "../problem/cases.js";
import { firstFailure } from "../problem/expectation.js";
import { displayPath } from "../support/paths.js";
import { groupDigits, plural } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { renderCause, renderFailure, renderStderr } from "./case-text.js";
import { cell, fit, paintVerdict, type Style, safeLine, shellCommand, verdictCell, widest, wrap } from "./terminal.js";

export const ALL_LIMITS: LimitName[] = ["cpu", "wall", "memory", "stack", "output"];
const FAILURES_SHOWN = 3;

/** What follows the rows of cases. */
export function renderOutcome(style: Style, judgement: Judgement, file: string, flags: string[]): string[] {
  const { cases, enforced } = judgement;
  const failed = cases.filter((result) => result.verdict !== "AC");
  const blocks = judgement.message
    ? [renderCause(style, judgement)]
    : failed.slice(0, FAILURES_SHOWN).map((result) => renderFailure(style, result));
  const noisy = failed.length === 0 ? cases.find((result) => result.stderr) : undefined;
  if (noisy) blocks.push([style.paint.dim(`on ${safeLine(noisy.name)}:`), ...renderStderr(style, noisy.stderr!, 8)]);
  if (isRecorded(failed[0]?.name))
    blocks.push([
      ...wrap("That answer was recorded from an earlier version. If the new output is the right one:", style.width),
      `  ${shellCommand(["tsjudge", "record", file, "--update"])}`,
    ]);
  if (judgement.shrinkable)
    blocks.push([
      "For the smallest input that shows this:",
      `  ${shellCommand(["tsjudge", "shrink", file, displayPath(judgement.shrinkable, style.cwd), ...flags])}`,
    ]);
  if (judgement.groups?.length) blocks.push(renderGroups(style, judgement.groups));
  const unenforced = ALL_LIMITS.filter((limit) => !enforced.includes(limit));
  if (unenforced.length > 0) blocks.push(wrap(`Not enforced on this machine: ${unenforced.join(", ")}.`, style.width));
  blocks.push(wrap(summarise(style, judgement), style.width));
  return blocks.flatMap((block) => ["", ...block]);
}

export function renderGroups(style: Style, groups: GroupResult[]): string[] {
  const width = widest(groups.map(({ name }) => safeLine(name)));
  return groups.map(({ name, verdict, score, maxScore, unmet }) => {
    const why = unmet ? `, as it needs ${safeLine(unmet)}` : "";
    return fit(
      `${verdictCell(style, verdict)} ${cell(safeLine(name), width)}  ${score}${score > maxScore ? "" : ` / ${maxScore}`}${why}`,
      style.width,
    );
  });
}

function summarise(style: Style, { verdict, cases, totalCases, score, maxScore, groups }: Judgement): string {
  const label = style.paint.bold(paintVerdict(style, verdict));
  if (verdict === "CE") return `${label}  it does not compile`;
  if (firstFailure(cases)?.undecided) return `${label}  it cannot be told whether this is right`;
  if (verdict === "JE") return `${label}  a fault of the problem or the judge, not of the solution`;
  const most = (values: (number | null)[]): number => values.reduce<number>((a, b) => Math.max(a, b ?? 0), 0);
  const peak = most(cases.map((result) => result.peakBytes));
  const parts = [
    `${groupDigits(cases.filter((result) => result.verdict === "AC").length)} of ${plural(totalCases, "case")} passed`,
    cases.length < totalCases && `${totalCases - cases.length} not run (--all runs them)`,
    score !== undefined &&
      (groups?.length || cases.some((result) => result.credit || result.points)) &&
      `score ${score}${maxScore === undefined ? "" : ` / ${maxScore}`}`,
    verdict === "AC" && `slowest ${formatDuration(most(cases.map((result) => result.cpuMs ?? result.wallMs)))}`,
    verdict === "AC" && peak > 0 && `at most ${formatBytes(peak)}`,
  ];
  return `${label}  ${parts.filter(Boolean).join(", ")}`;
}
