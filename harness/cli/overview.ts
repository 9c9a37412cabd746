// The list of commands in `tsjudge --help`, which yargs cannot put under headings.

import { COMMANDS, type Commands } from "./commands.js";

export const COMPLETION = "Print a completion script for bash or zsh";

const JOBS: Record<string, (keyof Commands)[]> = {
  "Judge solutions": ["run", "test", "add", "record", "bundle"],
  "Find a failing input": ["stress", "shrink", "slowest", "draft"],
  "Grade a class": ["grade", "worker"],
  "Write a problem": ["init", "new", "gen", "validate", "audit"],
  "Move problems in and out": ["import", "listen", "export"],
  "Set up": ["doctor"],
};

const row = (name: string, summary: string): string => `  tsjudge ${name.padEnd(12)}${summary}`;

export function overview(): string {
  const sections = Object.entries(JOBS).map(([job, names]) =>
    [`${job}:`, ...names.map((name) => row(name, COMMANDS[name].summary))].join("\n"),
  );
  return `${sections.join("\n\n")}\n${row("completion", COMPLETION)}`;
}
