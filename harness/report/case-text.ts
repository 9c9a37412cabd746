import type { CaseResult, Judgement } from "../judge/types.js";
import { firstFailure } from "../problem/expectation.js";
import type { Limits } from "../problem/types.js";
import { type Excerpt, MIB, plural } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { renderDiff } from "./diff.js";
import {
  cell,
  fit,
  indent,
  paintVerdict,
  paragraphs,
  type Style,
  safe,
  safeLine,
  verdictCell,
  wrap,
} from "./terminal.js";

/** A titled block of a program's text, cut to a few lines. */
export function renderBlock(style: Style, title: string, content: string | Excerpt, mostLines = 10): string[] {
  const { text, bytes, truncated } =
    typeof content === "string" ? { text: content, bytes: 0, truncated: false } : content;
  const lines = text.replace(/\n$/, "").split("\n");
  const shown = text
    ? lines.slice(0, mostLines).map((line) => fit(safe(line).replaceAll("\t", "    "), style.width - 2))
    : [style.paint.dim("(empty)")];
  if (truncated) shown.push(style.paint.dim(`… ${formatBytes(bytes)} in all`));
  else if (lines.length > mostLines) shown.push(style.paint.dim(`… ${plural(lines.length - mostLines, "more line")}`));
  return [style.paint.bold(title), ...indent(shown)];
}

/** A crash is at the end of stderr, and often at its start. */
export function renderStderr(style: Style, stderr: string, mostLines = 24): string[] {
  const lines = stderr.trim().split("\n");
  const half = mostLines / 2;
  const kept = lines.length > mostLines + 1 ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
  // Prose is wrapped. A very long line is cut instead, as is an indented one, which is code or a stack frame.
  const wrapped = kept.flatMap((line) => (line.length < 400 && !/^\s/.test(line) ? wrap(line, style.width - 2) : line));
  return renderBlock(style, "stderr", wrapped.join("\n"), 2 * mostLines);
}

export function renderCall(style: Style, call: string): string[] {
  return [style.paint.bold("call"), ...indent(wrap(safeLine(call), style.width - 2))];
}

export function renderTranscript(style: Style, transcript: string): string[] {
  const lines = transcript.trimEnd().split("\n");
  const kept = lines.length > 21 ? [...lines.slice(0, 8), "…", ...lines.slice(-12)] : lines;
  return renderBlock(style, "dialogue (> solution, < judge)", kept.join("\n"), 21);
}

/** All that is known of why a case failed. */
export function renderFailure(style: Style, result: CaseResult): string[] {
  const { difference, input, stderr, message } = result;
  const why = message ? `: ${safe(message)}` : "";
  const lines = wrap(`${paintVerdict(style, result.verdict)} on ${safeLine(result.name)}${why}`, style.width);
  if (result.call) lines.push(...renderCall(style, result.call));
  else if (input) lines.push(...renderBlock(style, "input", input));
  if (difference) lines.push(...renderDiff(style, result.call ? "result" : "output", difference));
  if (result.output?.text && !difference) lines.push(...renderBlock(style, "output", result.output));
  if (result.answer) lines.push(...renderBlock(style, "expected answer", result.answer));
  if (result.transcript !== undefined) lines.push(...renderTranscript(style, result.transcript));
  if (stderr) lines.push(...renderStderr(style, stderr));
  const looser = difference?.acceptedBy && `--compare ${difference.acceptedBy} would accept this output.`;
  const close = "The numbers are close. If the problem allows an error, use --compare float:1e-6.";
  const anyOrder =
    difference?.isReordered &&
    "If the problem allows any order, use --compare unordered, or unordered:deep for inner lists too.";
  return [...lines, ...paragraphs(style.width, looser, anyOrder, difference?.nearlyEqual && close)];
}

/** Why a solution is not AC: its compiler's words, or one of its cases. */
export function renderCause(style: Style, judgement: Judgement, caseName?: string): string[] {
  if (judgement.message) return safe(judgement.message).split("\n").slice(0, 60);
  const failed = caseName ? judgement.cases.find(({ name }) => name === caseName) : firstFailure(judgement.cases);
  return failed ? renderFailure(style, failed) : [];
}

export function renderCaseRow(style: Style, result: CaseResult, limits: Limits, nameWidth: number): string {
  const { paint, width } = style;
  const time = result.cpuMs ?? result.wallMs;
  const against = (limit: string): string => (width < 60 ? "" : paint.dim(` / ${limit}`));
  const figures = [
    (time === null ? "–" : formatDuration(time)).padStart(6) + against(formatDuration(limits.timeMs)),
    (result.peakBytes === null ? "–" : formatBytes(result.peakBytes)).padStart(8) +
      against(formatBytes(limits.memoryMiB * MIB)),
  ];
  const name = cell(safeLine(result.name), Math.max(6, Math.min(nameWidth, width - (width < 60 ? 24 : 44))));
  const note =
    (result.credit === undefined ? "" : `  ${Math.round(100 * result.credit)}%`) +
    (result.closeCall ? paint.yellow("  close call") : "");
  return fit(`${verdictCell(style, result.verdict)} ${name}  ${figures.join("  ")}${note}`, width);
}
