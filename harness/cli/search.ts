import type { InferredOptionTypes } from "yargs";
import { shrink } from "../commands/shrink.js";
import { stress } from "../commands/stress.js";
import { rateOf, renderCounterexample, renderStress } from "../report/stress-text.js";
import type { ShrinkOptions, ShrinkResult, StressEvent } from "../search/results.js";
import { plural } from "../support/text.js";
import { formatBytes, parseDuration } from "../support/units.js";
import type { Context, Handler } from "./command.js";
import type { Commands, SEARCH_FLAGS } from "./commands.js";
import { EXIT } from "./exit-status.js";
import { commonOptions, optional, parseCount } from "./options.js";

const REDRAW_EVERY_MS = 80;

export const handleStress: Handler<Commands["stress"]> = async (args, context) => {
  const result = await stress(args.file, {
    ...searchOptions(args, context),
    generator: args.gen,
    timeMs: optional(args.time, "--time", parseDuration),
    rounds: optional(args.rounds, "--rounds", parseCount),
    seed: optional(args.seed, "--seed", parseCount),
    maxSize: optional(args["max-size"], "--max-size", parseCount),
    guide: args.guide,
  });
  context.screen.result(result, (style) => renderStress(style, result, args.gen === undefined));
  return exitStatusOfSearch(result);
};

export const handleShrink: Handler<Commands["shrink"]> = async (args, context) => {
  const result = await shrink(args.file, args.input, searchOptions(args, context));
  const { found } = result;
  context.screen.result(result, (style) =>
    found ? renderCounterexample(style, found) : ["The solution passes this input, so there is nothing to shrink."],
  );
  return exitStatusOfSearch(result);
};

/** The flags that `stress` and `shrink` share, with a live line of progress. */
function searchOptions(args: InferredOptionTypes<typeof SEARCH_FLAGS>, context: Context): ShrinkOptions {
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
  const { problem, against, save = "unless-drafted", warm } = args;
  const shrinkTimeMs = optional(args["shrink-time"], "--shrink-time", parseDuration);
  return { ...commonOptions(args, context), problem, against, save, warm, shrinkTimeMs, onEvent };
}

function exitStatusOfSearch({ found, interrupted }: ShrinkResult): number {
  if (found) return EXIT.failed;
  return interrupted ? EXIT.interrupted : EXIT.ok;
}
