import { type ExportOptions, exportProblem } from "../commands/export-problem.js";
import { renderCreated } from "../report/files-text.js";
import { plural } from "../support/text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handleExport: Handler<Commands["export"]> = async (args, context) => {
  const { screen } = context;
  const chosen = { as: args.as, format: args.format, out: args.out } as ExportOptions;
  screen.status(args.as === "icpc" ? "Judging its solutions…" : "");
  const result = await exportProblem(args.problem, { ...commonOptions(args, context), ...chosen });
  screen.result(result, (style) => [
    `${renderCreated(style, [result.file])}, with ${plural(result.entries.length, "file")}`,
  ]);
  return EXIT.ok;
};
