import { shrink } from "../commands/shrink.js";
import { renderCounterexample } from "../report/stress-text.js";
import type { Handler } from "./command.js";
import type { Commands } from "./commands.js";
import { exitStatusOfSearch, searchOptions } from "./search-options.js";

export const handle: Handler<Commands["shrink"]> = async (args, context) => {
  const result = await shrink(args.file, args.input, searchOptions(args, context));
  const { found } = result;
  context.screen.result(result, (style) =>
    found ? renderCounterexample(style, found) : ["The solution passes this input, so there is nothing to shrink."],
  );
  return exitStatusOfSearch(result);
};
