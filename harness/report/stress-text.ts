import type { SavedCase } from "../problem/types.js";
import type { Counterexample, StressResult } from "../search/results.js";
import { displayPath } from "../support/paths.js";
import { groupDigits, plural } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { renderBlock, renderCall, renderStderr, renderTranscript } from "./case-text.js";
import { renderDiff } from "./diff.js";
import { indent, paintVerdict, paragraphs, type Style, safe, safeLine, wrap } from "./terminal.js";

const SHOWN_LINES = 20;
const PASTED_BYTES = 2000;

/** Not cut and not indented, so that it can be pasted into a site's test box. */
const renderPasted = ({ paint }: Style, input: string): string[] => [
  paint.bold("input"),
  ...safe(input.trimEnd()).split("\n"),
];

export const rateOf = (rounds: number, ms: number): string =>
  `${groupDigits(Math.round((1000 * rounds) / Math.max(ms, 1)))} a second`;

export const describeSaved = ({ cwd }: Style, { file, isNew }: SavedCase): string =>
  `${isNew ? "Saved as" : "Already saved as"} ${safeLine(displayPath(file, cwd))}`;

/** `when` says where in the search it was found. */
export function renderCounterexample(style: Style, found: Counterexample, when = ""): string[] {
  const { verdict, input, expected, actual, difference, stderr, saved, shrinking, originalBytes, repeats } = found;
  const label = style.paint.bold(paintVerdict(style, verdict));
  if (verdict === "CE") return [...safe(found.message ?? "").split("\n"), "", `${label}  it does not compile`];
  const bytes = Buffer.byteLength(input);
  const how = shrinking === "unavailable" ? "shortened" : "shrunk";
  const shrunk = bytes < originalBytes && `${how} from ${formatBytes(originalBytes)} to ${formatBytes(bytes)}`;
  const proof = repeats
    ? `flaky: it failed ${repeats.failures} of ${plural(repeats.runs, "run")} on this input`
    : "confirmed in a real process";
  const lines = wrap(`${label}  ${[when, shrunk, proof].filter(Boolean).join(", ")}`, style.width);
  const block = (title: string, text: string): string[] => renderBlock(style, title, text, SHOWN_LINES);
  if (found.call) lines.push(...renderCall(style, found.call));
  lines.push(...(found.call && bytes <= PASTED_BYTES ? renderPasted(style, input) : block("input", input)));
  if (found.transcript !== undefined) lines.push(...renderTranscript(style, found.transcript));
  else if (found.oracle) lines.push(...block(`expected, by ${safeLine(found.oracle)}`, expected));
  if ((verdict === "WA" && found.transcript === undefined) || actual) lines.push(...block("actual", actual));
  if (difference && (difference.acceptedBy || difference.line > SHOWN_LINES || difference.column > style.width / 2))
    lines.push(...renderDiff(style, "first difference", difference));
  if (stderr) lines.push(...renderStderr(style, stderr));
  const notes = [
    (!difference || found.call) && found.message && `${verdict}: ${safe(found.message)}`,
    found.recipe && `The input: ${safe(found.recipe)}.`,
    found.learntFrom !== undefined &&
      `The edits keep to what ${groupDigits(found.learntFrom)} of the generator's inputs have in common. If the statement has a rule beyond that, check it, or add a format.ts.${saved ? " To be safe, the case that is saved is the generator's own input." : ""}`,
    repeats && "Look for memory that is read before it is set, an index out of range, random numbers or the clock.",
    shrinking === "stopped" && "Shrinking was stopped early; --shrink-time gives it longer.",
    shrinking === "unavailable" &&
      !repeats &&
      !found.case &&
      "With a format.ts for the problem, this input would be shrunk.",
    saved && describeSaved(style, saved),
  ];
  return [...lines, ...paragraphs(style.width, ...notes)];
}

function placeOf({ case: name, designed }: Counterexample, rounds: number): string {
  if (name !== undefined) return `on the case ${safeLine(name)}`;
  return `${designed ? "on a designed input after" : "in"} round ${groupDigits(rounds)}`;
}

export function renderStress(style: Style, result: StressResult, hasFormat: boolean): string[] {
  const { found, rounds, searchMs, coverage, interrupted } = result;
  const caution =
    found !== null &&
    result.drafted &&
    found.verdict !== "CE" &&
    (!found.case || Buffer.byteLength(found.input) !== found.originalBytes) &&
    `The format was drafted, so this input may break a rule that tsjudge does not know. Check it against the statement${found.saved ? "" : "; --save keeps it as a case"}.`;
  if (found)
    return [...renderCounterexample(style, found, placeOf(found, rounds)), ...paragraphs(style.width, caution)];
  const { largestInputBytes, reachedMaximum, uncompared, spotChecks, oracles, cases, largeInputs, unreached } =
    coverage;
  const reach = `${reachedMaximum ? "including" : "short of"} the ${result.drafted ? "largest size that was assumed" : "maximum size"}`;
  const facts = [
    `Inputs of up to ${formatBytes(largestInputBytes)}, ${hasFormat ? reach : "as the generator made them; whether that is the maximum size is unknown"}.`,
    ...Object.entries(oracles).map(
      ([oracle, count]) => count > 0 && `${plural(count, "round")} against ${safeLine(oracle)}.`,
    ),
    result.drafted && "Only inputs that keep to what was assumed.",
    cases > 0 && `${plural(cases, "case")} of the problem's own.`,
    largeInputs > 0 && `${plural(largeInputs, "larger input")} designed to be slow or extreme.`,
    uncompared > 0 && `${plural(uncompared, "input")} too much for the oracle, so checked only for crashes and hangs.`,
    spotChecks > 0 && `${plural(spotChecks, "spot check")} of warm results in real processes.`,
  ];
  const headline = `${interrupted ? "Interrupted. " : ""}No counterexample in ${plural(rounds, "round")} (${formatDuration(searchMs)}, ${rateOf(rounds, searchMs)}).`;
  return [
    ...wrap(headline, style.width).map((line) => style.paint.green(line)),
    ...indent(paragraphs(style.width - 2, ...facts)),
    ...(unreached.length > 0 ? [style.paint.yellow("Not covered:")] : []),
    ...indent(paragraphs(style.width - 2, ...unreached.map(({ message }) => safe(message)))),
  ];
}
