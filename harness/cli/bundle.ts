import { bundle } from "../commands/bundle.js";
import { firstFailure } from "../problem/expectation.js";
import { renderCause } from "../report/case-text.js";
import { PLAIN } from "../report/terminal.js";
import { plural } from "../support/text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT, exitStatusFor } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handleBundle: Handler<Commands["bundle"]> = async (args, context) => {
  const { screen } = context;
  const result = await bundle(args.file, { ...commonOptions(args, context), problem: args.problem, check: args.check });
  const { source, judgement } = result;
  const undecided = firstFailure(judgement?.cases)?.undecided;
  const failure = judgement && judgement.verdict !== "AC" && !undecided ? judgement : undefined;
  if (screen.json) screen.result(result, () => []);
  else if (!failure) screen.raw(Buffer.from(source));
  if (failure) {
    const lines = [
      "The bundle fails, so it is not printed. --no-check prints it all the same.",
      ...renderCause(PLAIN, failure),
    ];
    screen.error(lines.join("\n"), failure.verdict);
  } else if (undecided) screen.notice("Its output differs from a sample's, and the statement allows several answers.");
  else if (judgement) screen.aside(`AC  the bundle passes ${plural(judgement.totalCases, "sample")}`);
  return failure ? exitStatusFor(failure.verdict) : EXIT.ok;
};
