// Makes the headers that a command missed, after that command has ended.

import os from "node:os";
import { Executor } from "../../exec/executor.js";
import { Cache } from "../../support/cache.js";
import type { Recipe } from "./recipe.js";
import { makeHeader } from "./store.js";

/** It takes seconds, unless the machine has no time to spare. */
const LONGEST_MS = 300_000;

os.setPriority(os.constants.priority.PRIORITY_LOW);
const cache = new Cache();
const executor = new Executor(cache, { jobs: 1 });
const stop = (): void => executor.stop(new Error("Precompiling was stopped."));
setTimeout(stop, LONGEST_MS).unref();
process.once("SIGTERM", stop);
try {
  for (const recipe of JSON.parse(process.env.TSJUDGE_RECIPES!) as Recipe[]) await makeHeader(executor, cache, recipe);
} finally {
  await executor.close();
  cache.close();
}
