import { addCase } from "../commands/add-case.js";
import { addStatement } from "../commands/add-statement.js";
import { casesIn, parseStatement } from "../problem/statement/statement.js";
import { renderBlock } from "../report/case-text.js";
import { renderCreated } from "../report/files-text.js";
import { fit, safeLine } from "../report/terminal.js";
import { displayPath } from "../support/paths.js";
import { readText } from "../support/saved-text.js";
import { plural } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";
import { isStdin, readFileOrStdin } from "./stdin.js";

/** A longer text with no --statement is taken for an input. */
const LONGEST_STATEMENT = 2_000_000;

export const handleAdd: Handler<Commands["add"]> = async (args, context) => {
  const { screen } = context;
  const name = args.statement || args.input;
  const input = await readFileOrStdin(
    name,
    context,
    args.statement === undefined ? "Type the input" : "Paste the problem's page",
  );
  const options = { ...commonOptions(args, context), label: isStdin(name) ? "stdin" : name };
  const mayBeStatement =
    args.answer === undefined && input.length < LONGEST_STATEMENT && /output|출력|出力/i.test(input);
  if (args.statement !== undefined || (mayBeStatement && casesIn(parseStatement(input)).length > 0)) {
    const added = await addStatement(args.problem, input, options);
    const { title, timeMs, memoryMiB, samples, files } = added;
    const facts = [plural(samples.length, "sample"), timeMs && formatDuration(timeMs), memoryMiB && `${memoryMiB} MiB`];
    screen.result(added, (style) => [
      fit(safeLine(`${title ?? "The statement"}: ${facts.filter(Boolean).join(", ")}`), style.width),
      ...(files.length > 0 ? renderCreated(style, files) : ["All of it is there already."]),
    ]);
    return EXIT.ok;
  }
  const answer = args.answer === undefined ? undefined : readText(args.answer);
  const saved = await addCase(args.problem, input, { ...options, answer, name: args.name });
  screen.result(saved, (style) => [
    ...(answer === undefined ? renderBlock(style, "answer, by the reference solution", saved.answer) : []),
    `${saved.isNew ? "Saved as" : "Already saved as"} ${safeLine(displayPath(saved.file, process.cwd()))}`,
  ]);
  return EXIT.ok;
};
