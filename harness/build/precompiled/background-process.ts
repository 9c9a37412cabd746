// Makes the headers that a command missed, after that command has ended.

import fs from "node:fs";
import os from "node:os";
import { Executor } from "../../exec/executor.js";
import { Cache } from "../../support/cache.js";
import type { Recipe } from "./recipe.js";
import { makeHeader } from "./store.js";

/** It takes seconds, unless the machine has no time to spare. */
const LONGEST_MS = 300_000;

async function makeHeaders(recipes: Recipe[], cache: Cache): Promise<void> {
  const executor = new Executor(cache, { jobs: 1 });
  const stop = (): void => executor.stop(new Error("Precompiling was stopped."));
  setTimeout(stop, LONGEST_MS).unref();
  process.once("SIGTERM", stop);
  try {
    // Now, as the launcher would be built anew into a cache that is deleted later.
    await executor.runner();
    for (const recipe of recipes) if (fs.existsSync(cache.folder)) await makeHeader(executor, cache, recipe);
  } finally {
    await executor.close();
    if (fs.existsSync(cache.folder)) cache.close();
  }
}

os.setPriority(os.constants.priority.PRIORITY_LOW);
const { TSJUDGE_CACHE, TSJUDGE_RECIPES } = process.env;
// A script may delete its cache as soon as the command ends, and does not want it back.
if (fs.existsSync(TSJUDGE_CACHE!)) await makeHeaders(JSON.parse(TSJUDGE_RECIPES!) as Recipe[], new Cache());
