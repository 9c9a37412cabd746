// The commands that work from a problem's format.

import { draft } from "../commands/draft.js";
import { generate } from "../commands/generate.js";
import { validate } from "../commands/validate.js";
import { renderGeneration, renderValidation } from "../report/problem-text.js";
import { paragraphs, safe, safeLine } from "../report/terminal.js";
import { displayPath } from "../support/paths.js";
import { plural } from "../support/text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handleGen: Handler<Commands["gen"]> = async (args, context) => {
  const { screen } = context;
  const check = Boolean(args.check);
  const problems = await generate(problemsNamed(args), {
    ...commonOptions(args, context),
    check,
    upgrade: args.upgrade,
    private: args.private,
    onEvent: (event) => {
      if (event.type === "case") screen.status(safeLine(`${event.problem}: ${event.name}`));
      else screen.print(renderGeneration(screen.style, event.result, check));
    },
  });
  const ok = !check || problems.every(({ changed }) => changed.length === 0);
  screen.result({ ok, problems }, () => []);
  return ok ? EXIT.ok : EXIT.failed;
};

export const handleValidate: Handler<Commands["validate"]> = async (args, context) => {
  context.screen.status("Validating…");
  const problems = await validate(problemsNamed(args), commonOptions(args, context));
  const ok = problems.every(({ faults }) => faults.length === 0);
  context.screen.result({ ok, problems }, (style) =>
    problems.flatMap((validation) => renderValidation(style, validation)),
  );
  return ok ? EXIT.ok : EXIT.failed;
};

export const handleDraft: Handler<Commands["draft"]> = async (args, context) => {
  const result = await draft(args.path, { ...commonOptions(args, context), write: !args.print });
  const { source, file, assumptions, unread } = result;
  context.screen.result(result, (style) =>
    file === undefined
      ? safe(source).trimEnd().split("\n")
      : paragraphs(
          style.width,
          `Wrote ${safeLine(displayPath(file, style.cwd))}.`,
          assumptions.length > 0 && 'Each guess in it is marked "Guessed".',
          unread.length > 0 && `${plural(unread.length, "constraint")} could not be read, and it quotes each.`,
          "Check it against the statement.",
        ),
  );
  return EXIT.ok;
};

function problemsNamed({ problems = [], problem }: { problems?: string[]; problem?: string }): string[] {
  return problem === undefined ? problems : [...problems, problem];
}
