// The commands that add files to a workspace.

import { initWorkspace } from "../authoring/scaffold.js";
import { importProblem } from "../commands/import-problem.js";
import { newProblem } from "../commands/new-problem.js";
import { renderCreated } from "../report/files-text.js";
import { displayPath } from "../support/paths.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";
import { readFileOrStdin } from "./stdin.js";

export const handleInit: Handler<Commands["init"]> = async ({ folder }, { screen }) => {
  const files = initWorkspace(folder);
  const next = [...(folder ? [["cd", folder]] : []), ["tsjudge", "new", "my-problem"]];
  screen.result({ files }, (style) =>
    files.length > 0 ? renderCreated(style, files, next) : ["This is a workspace already."],
  );
  return EXIT.ok;
};

export const handleNew: Handler<Commands["new"]> = async (args, context) => {
  if (args.statement !== undefined) {
    const statement = await readFileOrStdin(args.statement, context, "Paste the problem's page");
    const files = await newProblem(args.id, {
      ...commonOptions(args, context),
      statement,
      label: args.statement || "stdin",
      template: args.template,
    });
    const next = [["tsjudge", "run", displayPath(files.at(-1)!, process.cwd()), "--watch"]];
    context.screen.result({ files }, (style) => renderCreated(style, files, next));
    return EXIT.ok;
  }
  context.screen.status("Generating its tests…");
  const files = await newProblem(args.id, { ...commonOptions(args, context), template: args.template });
  const next = ["test", "gen"].map((command) => ["tsjudge", command, args.id]);
  context.screen.result({ files }, (style) => [
    ...renderCreated(style, files, next),
    "Its cases are in its tests/ folder. The second command makes them again, for when you have changed the format or the reference.",
  ]);
  return EXIT.ok;
};

export const handleImport: Handler<Commands["import"]> = async (args, context) => {
  const imported = await importProblem(args.source, { ...commonOptions(args, context), id: args.id });
  context.screen.result(imported, (style) =>
    renderCreated(style, [imported.folder], [["tsjudge", "run", "FILE", "--problem", imported.id]]),
  );
  return EXIT.ok;
};
