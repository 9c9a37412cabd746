import { importProblem } from "../commands/import-problem.js";
import { renderCreated } from "../report/files-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handle: Handler<Commands["import"]> = async (args, context) => {
  const imported = await importProblem(args.source, { ...commonOptions(args, context), id: args.id });
  context.screen.result(imported, (style) =>
    renderCreated(style, [imported.folder], [["tsjudge", "run", "FILE", "--problem", imported.id]]),
  );
  return EXIT.ok;
};
