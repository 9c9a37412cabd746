import { append, sum } from "../support/collections.js";
import { listFirst, plural } from "../support/text.js";
import { fit, paragraphs, type Style, safe, safeLine, wrap } from "./terminal.js";

interface Recorded {
  path: string;
  added: number;
  updated: number;
  drafted?: boolean;
  reason?: string;
}

export function renderRecording(style: Style, results: Recorded[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of results) if (reason) append(byReason, reason.replace(/\.$/, ""), path);
  const refusals = [...byReason].flatMap(([reason, paths]) => [
    ...wrap(`${style.paint.yellow("Not recorded:")} ${safe(reason)}.`, style.width),
    fit(style.paint.dim(`  ${safeLine(listFirst(paths, 1))}`), style.width),
  ]);
  const changed = results.filter(({ added, updated }) => added + updated > 0);
  const [added, updated] = (["added", "updated"] as const).map((key) => sum(results.map((result) => result[key])));
  const counts = [
    added && `Recorded ${plural(added, "case")}`,
    updated && `${added ? "changed" : "Changed"} ${plural(updated, "answer")}`,
  ].filter(Boolean);
  return [
    ...refusals,
    ...paragraphs(
      style.width,
      changed.length > 0
        ? `${counts.join(" and ")} for ${plural(changed.length, "solution")}, as cases/recorded-*.`
        : "Nothing new was recorded.",
      changed.some(({ drafted }) => drafted) &&
        "Some inputs come from a drafted format and may break the statement's rules. They show a change, and not always a fault.",
    ),
  ];
}
