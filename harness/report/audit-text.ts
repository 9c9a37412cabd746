import type { Audit, Exposure, TimeMargin } from "../audit/types.js";
import { displayPath } from "../support/paths.js";
import { plural } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import { renderBlock } from "./case-text.js";
import { fit, indent, paintVerdict, paragraphs, type Style, safeLine, widest, wrap } from "./terminal.js";

const SHOWN = 15;

/** Two versions of a line, cut at the left alike if their first difference would be out of sight. */
function nearChange(before: string, after: string, width: number): string[] {
  const letters = [...before];
  const others = [...after];
  let at = 0;
  while (at < letters.length && letters[at] === others[at]) at++;
  const fits = widest([before, after]) <= width || widest([letters.slice(0, at).join("")]) < width / 2;
  const from = at - Math.floor(width / 4);
  return fits || from <= 0 ? [before, after] : [letters, others].map((line) => `…${line.slice(from).join("")}`);
}

function renderExposure(style: Style, { solution, mutation, verdict, input }: Exposure): string[] {
  const { paint, width } = style;
  const where = mutation ? `${solution}:${mutation.line}, ${mutation.kind}` : `${solution}, which is marked as wrong`;
  const [before, after] = mutation ? nearChange(safeLine(mutation.before), safeLine(mutation.after), width - 4) : [];
  const diff = mutation ? [paint.green(`- ${before}`), paint.red(`+ ${after}`)] : [];
  const title = `passes every case, but gets ${paintVerdict(style, verdict)} on`;
  const failure = renderBlock({ ...style, width: width - 2 }, title, input, 6);
  return [
    ...wrap(paint.bold(safeLine(where)), width),
    ...indent([...diff.map((line) => fit(line, width - 2)), ...failure]),
    "",
  ];
}

function describeMargin(margin: TimeMargin): string[] {
  const { limitMs, slowestAccepted: right, fastestTooSlow: slow, suggestedMs, reasoning } = margin;
  const share = (ms: number): string => `${formatDuration(ms)}, ${Math.round((100 * ms) / limitMs)}% of the limit`;
  const verb = suggestedMs === limitMs ? "Keep" : "Suggested limit:";
  const advice = suggestedMs === undefined ? "" : ` ${verb} ${formatDuration(suggestedMs)}.`;
  return [
    ...(right ? [`Slowest accepted: ${share(right.ms)} (${right.solution} on ${right.case}).`] : []),
    ...(slow ? [`Fastest too slow: ${slow.atLeast ? "over " : ""}${share(slow.ms)} (${slow.solution}).`] : []),
    reasoning + advice,
  ];
}

function listFindings({
  uncaught,
  unreachedBounds,
  duplicates,
  fragile,
  checkerAccepts,
  cutShort,
}: Audit): Record<string, string[]> {
  const soFar = cutShort ? ", of those examined" : "";
  return {
    [`Solutions that are expected to fail, but pass every case${soFar}`]: uncaught.map(({ solution }) => solution),
    "Bounds that no case reaches": unreachedBounds.map(
      ({ field, bound, limit, nearest }) => `${field}: its ${bound} is ${limit}, and the nearest is ${nearest}`,
    ),
    "Duplicate cases": duplicates.map((names) => names.join(", ")),
    [`Wrong solutions that only one case catches${soFar}`]: fragile.map((found) => `${found.solution}: ${found.case}`),
    "Nonsense that a checker accepts": checkerAccepts.map((found) => `${found.output} output, on ${found.case}`),
  };
}

export function renderAudit(style: Style, audit: Audit): string[] {
  const { paint, width } = style;
  const { mutants, exposures, timeMargin, saved, unexamined } = audit;
  const section = (ok: boolean, title: string, details: string[] = []): string[] => [
    ...wrap(`${ok ? paint.green("✓") : paint.yellow("!")} ${title}`, width),
    ...indent(paragraphs(width - 4, ...details.map(safeLine)), 4),
  ];
  const findings = ([title, details]: [string, string[]]): string[] =>
    section(details.length === 0, `${title}${details.length === 0 ? ": none" : ""}`, details.slice(0, SHOWN));
  const ending = [
    audit.cutShort && "Time ran out before all was examined. --time gives it longer.",
    ...saved.map((file) => `Saved ${safeLine(displayPath(file, style.cwd))}`),
    exposures.length > 0 && saved.length === 0 && "--fix saves a few cases that reject the wrong programs above.",
  ];
  return [
    ...exposures.slice(0, SHOWN).flatMap((exposure) => renderExposure(style, exposure)),
    ...(exposures.length > SHOWN ? [`… and ${exposures.length - SHOWN} more, which --json lists.`, ""] : []),
    ...section(
      mutants.exposed === 0 && mutants.unexamined === 0,
      `${plural(mutants.total, "mutant")}: ${mutants.killed} killed, ${mutants.exposed} exposed, ${mutants.undecided - mutants.unexamined} undecided and perhaps equivalent${mutants.unexamined > 0 ? `, ${mutants.unexamined} unexamined` : ""}`,
    ),
    ...Object.entries(listFindings(audit)).flatMap(findings),
    ...(unexamined.length > 0
      ? findings(["Solutions that there was no time for", unexamined.map(({ solution }) => solution)])
      : []),
    ...section(
      timeMargin.suggestedMs === timeMargin.limitMs,
      `The time limit, ${formatDuration(timeMargin.limitMs)}`,
      describeMargin(timeMargin),
    ),
    ...paragraphs(width, ...ending),
  ];
}
