import { recordSolutions } from "../commands/record.js";
import { renderRecording } from "../report/record-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional, parseCount } from "./options.js";

export const handleRecord: Handler<Commands["record"]> = async (args, context) => {
  const { screen } = context;
  const solutions = await recordSolutions(args.paths ?? [], {
    ...commonOptions(args, context),
    count: optional(args.count, "--count", parseCount),
    update: args.update,
    onEvent: ({ done, total }) => screen.progress(done, total),
  });
  const ok = solutions.every(({ reason }) => !reason);
  screen.result({ ok, solutions }, (style) => renderRecording(style, solutions));
  return ok ? EXIT.ok : EXIT.failed;
};
