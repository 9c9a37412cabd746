import measure from "fast-string-truncated-width";

const FRAME_WIDTH = 100;

/** A few numbered lines ending at `line`, with a caret under `column`. Both count from 1. */
export function codeFrame(source: string, line: number, column: number): string {
  const first = Math.max(1, line - 2);
  const from = Math.max(0, column - FRAME_WIDTH + 20);
  const lines = source
    .split("\n")
    .slice(first - 1, line)
    .map((text) => text.replaceAll("\t", " ").slice(from, from + FRAME_WIDTH));
  const gutter = (label: string | number): string => `${String(label).padStart(String(line).length + 1)} | `;
  // Blanks as wide as the text above them, so that the caret lines up under Hangul too.
  const lead = " ".repeat(measure((lines.at(-1) ?? "").slice(0, column - 1 - from)).width);
  return [...lines.map((text, index) => gutter(first + index) + text), `${gutter("")}${lead}^`].join("\n");
}

export function framedError(file: string, source: string, line: number, column: number, text: string): string {
  return `${file}:${line}:${column}: ${text}\n${codeFrame(source, line, column)}`;
}
