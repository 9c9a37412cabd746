import { newProblem } from "../commands/new-problem.js";
import { renderCreated } from "../report/files-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handle: Handler<Commands["new"]> = async (args, context) => {
  context.screen.status("Generating its tests…");
  const files = await newProblem(args.id, commonOptions(args, context));
  const next = [
    ["tsjudge", "test", args.id],
    ["tsjudge", "gen", args.id],
  ];
  context.screen.result({ files }, (style) => [
    ...renderCreated(style, files, next),
    "The second makes tests/ again: run it whenever you have changed the format or the reference.",
  ]);
  return EXIT.ok;
};
