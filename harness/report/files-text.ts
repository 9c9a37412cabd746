import { displayPath } from "../support/files.js";
import { type Style, safeLine, shellCommand } from "./terminal.js";

/** The files that a command wrote, and what to type next. */
export function renderCreated({ paint }: Style, files: string[], next: string[][] = []): string[] {
  const lines = files.map((file) => `${paint.green("+")} ${safeLine(displayPath(file))}`);
  return next.length > 0 ? [...lines, "", "Next:", ...next.map((words) => `  ${shellCommand(words)}`)] : lines;
}
