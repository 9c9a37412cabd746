import { stress } from "../commands/stress.js";
import { renderStress } from "../report/stress-text.js";
import { parseDuration } from "../support/units.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { optional, parseCount } from "./options.js";
import { exitStatusOfSearch, searchOptions } from "./search-options.js";

export const handle: Handler<Commands["stress"]> = async (args, context) => {
  const result = await stress(args.file, {
    ...searchOptions(args, context),
    generator: args.gen,
    timeMs: optional(args.time, "--time", parseDuration),
    rounds: optional(args.rounds, "--rounds", parseCount),
    seed: optional(args.seed, "--seed", parseCount),
    maxSize: optional(args["max-size"], "--max-size", parseCount),
  });
  context.screen.result(result, (style) => renderStress(style, result, args.gen === undefined));
  return exitStatusOfSearch(result);
};
