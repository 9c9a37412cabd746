import { generate } from "../commands/generate.js";
import { renderGeneration } from "../report/problem-text.js";
import { safeLine } from "../report/terminal.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, problemsNamed } from "./options.js";

export const handle: Handler<Commands["gen"]> = async (args, context) => {
  const { screen } = context;
  const check = Boolean(args.check);
  const problems = await generate(problemsNamed(args), {
    ...commonOptions(args, context),
    check,
    onEvent: (event) => {
      if (event.type === "case") screen.status(safeLine(`${event.problem}: ${event.name}`));
      else screen.print(renderGeneration(screen.style, event.result, check));
    },
  });
  const ok = !check || problems.every(({ changed }) => changed.length === 0);
  screen.result({ ok, problems }, () => []);
  return ok ? EXIT.ok : EXIT.failed;
};
