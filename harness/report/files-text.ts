import { displayPath } from "../support/paths.js";
import { type Style, safeLine, shellCommand } from "./terminal.js";

/** The files that a command wrote, and what to type next. */
export function renderCreated(style: Style, files: string[], next: string[][] = []): string[] {
  const lines = files.map((file) => `${style.paint.green("+")} ${safeLine(displayPath(file, style.cwd))}`);
  return next.length > 0 ? [...lines, "", "Next:", ...next.map((words) => `  ${shellCommand(words)}`)] : lines;
}
