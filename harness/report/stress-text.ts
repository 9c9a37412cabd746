import type { Counterexample, StressResult } from "../search/results.js";
import { displayPath } from "../support/paths.js";
import { groupDigits, plural } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { renderBlock, renderStderr, renderTranscript } from "./case-text.js";
import { renderDiff } from "./diff.js";
import { indent, paintVerdict, paragraphs, type Style, safe, safeLine, wrap } from "./terminal.js";

const SHOWN_LINES = 20;

export const rateOf = (rounds: number, ms: number): string =>
  `${groupDigits(Math.round((1000 * rounds) / Math.max(ms, 1)))} a second`;

/** `when` says where in the search it was found. */
export function renderCounterexample(style: Style, found: Counterexample, when = ""): string[] {
  const { verdict, input, expected, actual, difference, stderr, saved, shrinking, originalBytes } = found;
  const label = style.paint.bold(paintVerdict(style, verdict));
  if (verdict === "CE") return [...safe(found.message ?? "").split("\n"), "", `${label}  it does not compile`];
  const bytes = Buffer.byteLength(input);
  const how = shrinking === "unavailable" ? "shortened" : "shrunk";
  const shrunk = bytes < originalBytes && `${how} from ${formatBytes(originalBytes)} to ${formatBytes(bytes)}`;
  const lines = wrap(
    `${label}  ${[when, shrunk, "confirmed in a real process"].filter(Boolean).join(", ")}`,
    style.width,
  );
  const block = (title: string, text: string): string[] => renderBlock(style, title, text, SHOWN_LINES);
  lines.push(...block("input", input));
  if (found.transcript !== undefined) lines.push(...renderTranscript(style, found.transcript));
  else if (found.oracle) lines.push(...block(`expected, by ${safeLine(found.oracle)}`, expected));
  if ((verdict === "WA" && found.transcript === undefined) || actual) lines.push(...block("actual", actual));
  if (difference && (difference.acceptedBy || difference.line > SHOWN_LINES || difference.column > style.width / 2))
    lines.push(...renderDiff(style, "first difference", difference));
  if (stderr) lines.push(...renderStderr(style, stderr));
  const notes = [
    !difference && found.message && `${verdict}: ${safe(found.message)}`,
    shrinking === "stopped" && "Shrinking was stopped early; --shrink-time gives it longer.",
    shrinking === "unavailable" && "With a format.ts for the problem, this input would be shrunk.",
    saved && `${saved.isNew ? "Saved as" : "Already saved as"} ${safeLine(displayPath(saved.file, style.cwd))}`,
  ];
  return [...lines, ...paragraphs(style.width, ...notes)];
}

export function renderStress(style: Style, result: StressResult, hasFormat: boolean): string[] {
  const { found, rounds, searchMs, coverage, interrupted } = result;
  if (found) return renderCounterexample(style, found, `in round ${groupDigits(rounds)}`);
  const { largestInputBytes, reachedMaximum, uncompared, spotChecks, oracles } = coverage;
  const reach = reachedMaximum ? "including the maximum size" : "short of the maximum size";
  const facts = [
    `Inputs of up to ${formatBytes(largestInputBytes)}, ${hasFormat ? reach : "as the generator made them; whether that is the maximum size is unknown"}.`,
    ...Object.entries(oracles).map(([oracle, count]) => `${plural(count, "round")} against ${safeLine(oracle)}.`),
    uncompared > 0 && `${plural(uncompared, "input")} too slow for the oracle, so checked only for crashes and hangs.`,
    spotChecks > 0 && `${plural(spotChecks, "spot check")} of warm results in real processes.`,
  ];
  const headline = `${interrupted ? "Interrupted. " : ""}No counterexample in ${plural(rounds, "round")} (${formatDuration(searchMs)}, ${rateOf(rounds, searchMs)}).`;
  return [
    ...wrap(headline, style.width).map((line) => style.paint.green(line)),
    ...indent(paragraphs(style.width - 2, ...facts)),
  ];
}
