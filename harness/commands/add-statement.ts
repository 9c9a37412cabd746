import path from "node:path";
import { statementWithSamples } from "../authoring/incoming.js";
import { saveSamples } from "../authoring/save-case.js";
import { writeNewFiles } from "../authoring/scaffold.js";
import { casesIn, parseStatement } from "../problem/statement/statement.js";
import type { CommonOptions } from "../session/options.js";
import { InputError } from "../support/errors.js";
import { readText } from "../support/saved-text.js";
import { formatDuration } from "../support/units.js";
import { problemToAddTo } from "./add-case.js";
import { runCommand } from "./command.js";

export interface AddedStatement {
  title?: string;
  timeMs?: number;
  memoryMiB?: number;
  samples: { input: string; answer: string }[];
  /** Those that were written. */
  files: string[];
}

/** Adds the samples of a page or of its text. A solver's folder also keeps the statement, and takes its limits from that. */
export function addStatement(
  name: string,
  text: string,
  options: CommonOptions & { label: string },
): Promise<AddedStatement> {
  return runCommand(options, async (session) => {
    const problem = await problemToAddTo(session, name);
    const statement = statementWithSamples(text, options.label);
    const { title, url, timeMs, memoryMiB } = statement;
    const samples = casesIn(statement);
    const known = problem.source && problem.statement ? parseStatement(readText(problem.statement)) : undefined;
    const inputs = new Set(known?.samples.map(({ input }) => input));
    if (inputs.size > 0 && known!.title !== title && !samples.some(({ input }) => inputs.has(input)))
      throw new InputError(
        `${problem.statement}: this is of "${known!.title}", and the page is of "${title}". Give that problem a folder of its own; nothing was saved.`,
      );
    const files = saveSamples(problem, samples);
    const isShared = problem.placeForFormat !== undefined || session.cache.holds(problem.folder);
    // The address of a page is not in its text.
    const saved = `${statement.text.trim()}\n${url && !statement.text.includes(url) ? `\n# Source\n\n${url}\n` : ""}`;
    const kept = isShared || problem.solutions ? [] : writeNewFiles(problem.folder, { "statement.md": saved });
    const { limits } = await problemToAddTo(session, name);
    if ((timeMs ?? limits.timeMs) !== limits.timeMs || (memoryMiB ?? limits.memoryMiB) !== limits.memoryMiB) {
      const stated = [timeMs && formatDuration(timeMs), memoryMiB && `${memoryMiB} MiB`].filter(Boolean).join(" and ");
      session.notice(
        `Its limits, ${stated}, were not taken. Give them as flags, or in ${path.join(problem.folder, "problem.json")}.`,
      );
    }
    return { title, timeMs, memoryMiB, samples, files: [...files, ...kept] };
  });
}
