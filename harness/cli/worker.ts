import { runWorker } from "../commands/worker.js";
import type { WorkerEvent } from "../grade/remote/worker-options.js";
import { paintVerdict, safeLine } from "../report/terminal.js";
import { plural } from "../support/text.js";
import { parseDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional } from "./options.js";

export const handleWorker: Handler<Commands["worker"]> = async (args, context) => {
  const { screen, signal } = context;
  let judged = 0;
  const onEvent = (event: WorkerEvent): void => {
    if (event.type === "ready")
      screen.print(
        `${safeLine(event.name)} is ready for ${plural(event.jobs, "job")} at a time from ${event.address}.`,
      );
    else if (event.type === "failed") screen.notice(`A job failed: ${event.reason}`);
    else screen.print(`${++judged}. ${safeLine(event.problem)}: ${paintVerdict(screen.style, event.verdict)}`);
  };
  signal.addEventListener("abort", () => screen.notice("Finishing the work in hand. A second signal ends it at once."));
  const lockMs = optional(args.lock, "--lock", parseDuration);
  const { name, redis = "" } = args;
  await runWorker({ ...commonOptions(args, context), redis, name, lockMs, signal, onEvent });
  screen.result({ judged }, () => []);
  return EXIT.ok;
};
