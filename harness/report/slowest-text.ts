import { STEEPEST_POWER } from "../search/slowest/growth.js";
import type { GrowthPoint, HotLine, SlowestResult } from "../search/slowest/types.js";
import { groupDigits, plural } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import { renderStderr } from "./case-text.js";
import { describeSaved } from "./stress-text.js";
import type { Style } from "./terminal.js";
import { cell, fit, indent, paintVerdict, paragraphs, safe, safeLine, widest, widthOf, wrap } from "./terminal.js";

const MOST_BARS = 8;
const WIDEST_BAR = 40;
const POWERS: [exponent: number, words: string][] = [
  [0.5, "√N"],
  [1, "N"],
  [1.1, "N log N"],
  [1.5, "N√N"],
  [2, "N²"],
  [2.1, "N²"],
  [3, "N³"],
  [4, "N⁴"],
];

export function describeGrowth({ exponent, rough }: { exponent: number; rough: boolean }): string {
  if (rough && exponent < 0.7) return "The runs are too short to tell how time grows.";
  if (exponent < 0.25) return "Time hardly grows with the size of the input.";
  if (exponent > STEEPEST_POWER) return "Time grows faster than N⁴, perhaps exponentially, taking N as the size below.";
  const distance = ([power]: [number, string]): number => Math.abs(power - exponent);
  const [nearest] = POWERS.toSorted((a, b) => distance(a) - distance(b));
  const words = distance(nearest!) <= 0.2 ? nearest![1] : `N^${exponent.toFixed(1)}`;
  return `Time ${rough ? "seems to grow" : "grows"} as about ${words}, taking N as the size below.`;
}

function renderPlot({ paint, width }: Style, all: GrowthPoint[], limitMs: number): string[] {
  const points = all.slice(-MOST_BARS);
  const sizes = points.map(({ size }) => groupDigits(size));
  const labelWidth = widest(["size", ...sizes]);
  const room = Math.max(5, Math.min(WIDEST_BAR, width - labelWidth - 18));
  const longest = Math.max(...points.map(({ cpuMs }) => cpuMs), 0.1);
  const bars = points.map(({ cpuMs, stopped }, at) => {
    const bar = "█".repeat(Math.round((room * cpuMs) / longest)) || "▏";
    const time = `${stopped ? "over " : ""}${formatDuration(cpuMs)}`;
    return `${sizes[at]!.padStart(labelWidth)}  ${(cpuMs > limitMs ? paint.red : paint.cyan)(bar)} ${time}`;
  });
  return [paint.dim(`${"size".padStart(labelWidth)}  CPU time`), ...bars];
}

function renderHotLines({ width, paint }: Style, lines: HotLine[]): string[] {
  const places = lines.map(({ file, line }) => `${safeLine(file)}:${line}`);
  const rows = lines.map(({ share, text }, at) => {
    const start = `${`${Math.round(100 * share)}%`.padStart(4)}  ${cell(places[at]!, widest(places))}  `;
    return start + paint.dim(fit(safeLine(text), Math.max(10, width - 2 - widthOf(start))));
  });
  return lines.length > 0 ? ["Hottest lines, by steps:", ...indent(rows)] : [];
}

function headline({ slowest: { verdict, cpuMs, message }, growth, timeLimitMs }: SlowestResult): string {
  const limit = `${formatDuration(timeLimitMs)} limit`;
  if (verdict === "AC")
    return `it took ${formatDuration(cpuMs)}, ${Math.round((100 * cpuMs) / timeLimitMs)}% of the ${limit}`;
  const { projectedMs } = growth;
  const estimate =
    projectedMs && projectedMs > cpuMs
      ? `. It would need ${formatDuration(projectedMs)}, or more if its growth steepens`
      : "";
  return `it ${safeLine(message ?? "")}${estimate}`;
}

export function renderSlowest(style: Style, result: SlowestResult): string[] {
  const { slowest, growth, hotLines, tried, timeLimitMs, interrupted, designsLeft, casesLeft } = result;
  const { verdict, bytes, recipe, shortfall, saved, stderr } = slowest;
  const label = verdict === "AC" ? "" : `${style.paint.bold(paintVerdict(style, verdict))}  `;
  const subject = `${interrupted ? "Interrupted. " : ""}The slowest of ${plural(tried, "input")}`;
  const hasPlot = growth.points.length > 1;
  return [
    ...wrap(`${label}${subject}: ${headline(result)}.`, style.width),
    ...indent(
      paragraphs(
        style.width - 2,
        `${formatBytes(bytes)}: ${safe(recipe)}.`,
        shortfall && `It is short of the maximum size, as ${safe(shortfall)}.`,
        verdict === "AC" &&
          designsLeft > 0 &&
          `${groupDigits(designsLeft)} of the known designs were not tried, so there may be a slower input. Give it more --time.`,
        verdict === "AC" &&
          casesLeft > 0 &&
          `${groupDigits(casesLeft)} of the problem's cases were not tried. "tsjudge run" judges them all.`,
        verdict === "AC" && "The output was not checked.",
      ),
    ),
    ...(stderr ? renderStderr(style, stderr) : []),
    ...(hasPlot
      ? [
          ...wrap(describeGrowth({ ...growth, exponent: growth.exponent ?? 0 }), style.width),
          ...indent(renderPlot(style, growth.points, timeLimitMs)),
        ]
      : []),
    ...renderHotLines(style, hotLines),
    ...paragraphs(style.width, saved && describeSaved(style, saved)),
  ];
}
