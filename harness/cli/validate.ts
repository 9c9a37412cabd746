import { validate } from "../commands/validate.js";
import { renderValidation } from "../report/problem-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, problemsNamed } from "./options.js";

export const handle: Handler<Commands["validate"]> = async (args, context) => {
  context.screen.status("Validating…");
  const problems = await validate(problemsNamed(args), commonOptions(args, context));
  const ok = problems.every(({ faults }) => faults.length === 0);
  context.screen.result({ ok, problems }, (style) =>
    problems.flatMap((validation) => renderValidation(style, validation)),
  );
  return ok ? EXIT.ok : EXIT.failed;
};
