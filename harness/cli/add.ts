import { addAbortSignal } from "node:stream";
import { buffer } from "node:stream/consumers";
import { addCase } from "../commands/add-case.js";
import { renderBlock } from "../report/case-text.js";
import { safeLine } from "../report/terminal.js";
import { displayPath } from "../support/paths.js";
import { decodeText, readText } from "../support/saved-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions } from "./options.js";

export const handleAdd: Handler<Commands["add"]> = async (args, context) => {
  const { screen, signal } = context;
  // yargs reads a lone "-" as an empty value.
  const file = args.input && args.input !== "-" ? args.input : undefined;
  if (!file && process.stdin.isTTY) screen.notice("Type the input, and end it with Ctrl-D.");
  const input = file ? readText(file) : decodeText(await buffer(addAbortSignal(signal, process.stdin)));
  const answer = args.answer === undefined ? undefined : readText(args.answer);
  const options = { ...commonOptions(args, context), answer, name: args.name, label: file ?? "stdin" };
  const saved = await addCase(args.problem, input, options);
  screen.result(saved, (style) => [
    ...(answer === undefined ? renderBlock(style, "answer, by the reference solution", saved.answer) : []),
    `${saved.isNew ? "Saved as" : "Already saved as"} ${safeLine(displayPath(saved.file, process.cwd()))}`,
  ]);
  return EXIT.ok;
};
