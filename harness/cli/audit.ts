import { audit } from "../commands/audit.js";
import { renderAudit } from "../report/audit-text.js";
import { parseDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional, parseCount } from "./options.js";

export const handleAudit: Handler<Commands["audit"]> = async (args, context) => {
  const { screen } = context;
  const result = await audit(args.problem, {
    ...commonOptions(args, context),
    fix: args.fix,
    generator: args.gen,
    timeMs: optional(args.time, "--time", parseDuration),
    seed: optional(args.seed, "--seed", parseCount),
    onEvent: (event) => {
      if (event.type === "start") screen.print(screen.style.paint.dim(`seed ${event.seed}`));
      else screen.progress(event.done, event.total, event.step);
    },
  });
  screen.result(result, (style) => renderAudit(style, result));
  return result.ok ? EXIT.ok : EXIT.failed;
};
