// The forms of `run` that give no verdict: on one input, and under a debugger.

import { runOnInput } from "../commands/run-on-input.js";
import { InputError } from "../support/errors.js";
import { formatBytes, formatDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT, exitStatusFor } from "./exit-status.js";
import { commonOptions, parseCount } from "./options.js";
import { isStdin, readStdin } from "./stdin.js";
import { onceOrWatching } from "./watching.js";

const DEBUGGER_PORT = "9229";

export const handleRunOnInput: Handler<Commands["run"]> = async (args, context) => {
  const { screen } = context;
  if (args.input !== undefined && args.case !== undefined)
    throw new InputError("--input and --case each name what to run on. Leave out one of them.");
  const input =
    args.input !== undefined && isStdin(args.input) ? await readStdin(context, "Type the input") : args.input;
  const options = { ...commonOptions(args, context), problem: args.problem };
  if (args.inspect !== undefined) {
    if (args.watch || screen.json)
      throw new InputError(
        `--inspect cannot be combined with --${args.watch ? "watch" : "json"}. Leave out one of them.`,
      );
    const port = parseCount(args.inspect || DEBUGGER_PORT, "--inspect");
    const { inspect } = await import("../commands/inspect.js");
    return (await inspect(args.file, { ...options, input, case: args.case, port })) ? EXIT.ok : EXIT.failed;
  }
  return onceOrWatching(args.watch && {}, context, async (hooks) => {
    const run = await runOnInput(args.file, { ...options, ...hooks, input: input! });
    const { verdict, message, stderr, cpuMs, peakBytes, output } = run;
    if (screen.json) screen.result({ ...run, output: output.toString() }, () => []);
    else screen.raw(output);
    if (stderr && !screen.json) screen.aside(stderr.trimEnd());
    const figures = [cpuMs !== null && formatDuration(cpuMs), peakBytes && formatBytes(peakBytes)]
      .filter(Boolean)
      .join(", ");
    if (verdict !== "AC") screen.error(message ?? "", verdict);
    else if (message) screen.notice(`${message}.`);
    else if (process.stderr.isTTY) screen.aside(figures);
    return exitStatusFor(verdict);
  });
};
