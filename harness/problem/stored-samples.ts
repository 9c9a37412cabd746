import type { Cache } from "../support/cache.js";
import type { Case } from "./types.js";

/** Samples that lie within another file, as cases. Their files are kept in the cache. */
export function storedSamples(samples: { input: string; answer: string }[], cache: Cache): Case[] {
  return samples.map(({ input, answer }, at) => ({
    name: `sample/${at + 1}`,
    kind: "sample",
    input: cache.storeText(input),
    answer: cache.storeText(answer),
  }));
}
