import type { Diagnosis } from "../judge/diagnosis.js";
import { ALL_LIMITS } from "./run-text.js";
import { cell, type Style, safe, widest, wrap } from "./terminal.js";

const LIMIT_NAMES = { cpu: "CPU time", wall: "wall time", memory: "resident memory", stack: "stack", output: "output" };

type CheckRow = [ok: boolean, name: string, detail: string];

function renderSection(style: Style, title: string, rows: CheckRow[]): string[] {
  const width = widest(rows.map(([, name]) => name));
  const renderRow = ([ok, name, detail]: CheckRow): string[] =>
    wrap(safe(detail), Math.max(20, style.width - width - 6)).map((line, index) => {
      const lead = `  ${ok ? style.paint.green("✓") : style.paint.yellow("✗")} ${cell(safe(name), width)}  `;
      return ((index === 0 ? lead : " ".repeat(width + 6)) + line).trimEnd();
    });
  return [style.paint.bold(title), ...rows.flatMap(renderRow), ""];
}

export function renderDiagnosis(style: Style, diagnosis: Diagnosis): string[] {
  const { runner, fallbackReason, enforced, sandbox } = diagnosis;
  const limitRow = (limit: keyof typeof LIMIT_NAMES): CheckRow => {
    const sampled = runner === "portable" && limit === "memory" ? "sampled: a brief peak can be missed" : "";
    return [
      enforced.includes(limit),
      LIMIT_NAMES[limit],
      enforced.includes(limit) ? sampled : "only for JavaScript and TypeScript",
    ];
  };
  const { obstacle, landlockVersion, guards } = sandbox;
  const languages = diagnosis.languages.map(({ available, name, detail }): CheckRow => [available, name, detail]);
  const guardRows = guards.map(({ guard, holds }): CheckRow => [holds, guard, holds ? "" : "not shown to hold"]);
  const runnerName = runner === "portable" ? `portable runner (${fallbackReason})` : runner;
  return [
    ...renderSection(style, "Languages", languages),
    ...renderSection(style, `Limits, by the ${runnerName}`, ALL_LIMITS.map(limitRow)),
    ...(obstacle
      ? renderSection(style, "Sandbox", [[false, "unavailable", obstacle]])
      : renderSection(style, `Sandbox (Landlock ${landlockVersion}): a solution…`, guardRows)),
    `Jobs: ${diagnosis.jobs}`,
    `Cache: ${safe(diagnosis.cacheFolder)}`,
  ];
}
