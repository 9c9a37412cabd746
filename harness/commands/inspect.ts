import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { copyForDebugger } from "../build/script/debug-copy.js";
import { commandFor } from "../exec/command.js";
import { stackCeilingKiB } from "../exec/system-limits.js";
import { trustedStops } from "../judge/limits.js";
import { withOneCase } from "../problem/cases.js";
import { InputError } from "../support/errors.js";
import { runCommand } from "./command.js";
import { prepareProblem } from "./prepare.js";
import { buildForOneInput, type InputOptions, inputFileOf } from "./run-on-input.js";

export interface InspectOptions extends Partial<InputOptions> {
  /** Without this or an input, the problem's first case. */
  case?: string;
  port: number;
}

/**
 * Runs a script on one input once a debugger has attached, with no limits and outside the sandbox. It writes to this
 * process's stdout and stderr. Gives whether it ended well.
 */
export function inspect(solution: string, options: InspectOptions): Promise<boolean> {
  return runCommand(options, async (session) => {
    const { built, problem } = await buildForOneInput(session, solution, options.problem);
    if (typeof built === "string") throw new InputError(`${solution} does not compile:\n${built}`);
    if (!built.program.script)
      throw new InputError(
        `${solution}: --inspect is for TypeScript and JavaScript. For one input in any language, use --input or --case.`,
      );
    const ready = options.input === undefined ? await prepareProblem(session, problem) : undefined;
    const [chosen] = ready ? (options.case === undefined ? ready : withOneCase(ready, options.case)).cases : [];
    const input = inputFileOf(session, options.input ?? chosen!.input);
    const folder = session.executor.temporary.newPath("inspect");
    fs.mkdirSync(folder);
    if (problem.inputFile) fs.cpSync(input, path.join(folder, problem.inputFile));
    const { command, env } = commandFor(built.program, trustedStops(problem.limits), {
      folder,
      stackCeilingKiB: stackCeilingKiB(),
    });
    // Only the launcher can give a process the stack that this flag promises.
    const flags = command.slice(1, -1).filter((flag) => !flag.startsWith("--stack-size="));
    const args = [
      `--inspect-brk=127.0.0.1:${options.port}`,
      "--enable-source-maps",
      ...flags,
      copyForDebugger(built, folder),
    ];
    session.notice(
      `It waits for a debugger${chosen ? `, on ${chosen.name}` : ""}. Attach from your editor, or open chrome://inspect.`,
    );
    const stdin = fs.openSync(input, "r");
    const streams = { stdin: stdin as 0, stdout: "inherit", stderr: "inherit" } as const;
    const { failed } = await execa(command[0]!, args, {
      ...streams,
      cwd: folder,
      env,
      extendEnv: false,
      reject: false,
      cancelSignal: options.signal,
    });
    fs.closeSync(stdin);
    options.signal?.throwIfAborted();
    return !failed;
  });
}
