import type { InferredOptionTypes } from "yargs";
import { rateOf } from "../report/stress-text.js";
import type { ShrinkOptions, ShrinkResult, StressEvent } from "../search/results.js";
import { plural } from "../support/text.js";
import { formatBytes, parseDuration } from "../support/units.js";
import type { Context } from "./command.js";
import type { SEARCH_FLAGS } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional } from "./options.js";

const REDRAW_EVERY_MS = 80;

/** The flags that `stress` and `shrink` share, with a live line of progress. */
export function searchOptions(args: InferredOptionTypes<typeof SEARCH_FLAGS>, context: Context): ShrinkOptions {
  const { screen } = context;
  let drawnAt = 0;
  const onEvent = (event: StressEvent): void => {
    if (event.type === "start") screen.print(screen.style.paint.dim(`seed ${event.seed}`));
    if (event.type === "start" || performance.now() - drawnAt < REDRAW_EVERY_MS) return;
    drawnAt = performance.now();
    if (event.type === "shrink")
      screen.status(`shrinking: ${formatBytes(event.bytes)}, ${plural(event.tried, "candidate")} tried`);
    else
      screen.status(
        `${plural(event.rounds, "round")}, ${rateOf(event.rounds, event.elapsedMs)}, inputs up to ${formatBytes(event.largestInputBytes)}`,
      );
  };
  const { problem, against, save, warm } = args;
  return {
    ...commonOptions(args, context),
    problem,
    against,
    save,
    warm,
    shrinkTimeMs: optional(args["shrink-time"], "--shrink-time", parseDuration),
    onEvent,
  };
}

export function exitStatusOfSearch({ found, interrupted }: ShrinkResult): number {
  if (found) return EXIT.failed;
  return interrupted ? EXIT.interrupted : EXIT.ok;
}
