import type { Cache } from "../support/cache.js";
import { writeAtomically } from "../support/files.js";
import { hashBytes } from "../support/hash.js";
import type { Case } from "./types.js";

/** Samples that lie within another file, as cases. Their files are kept in the cache. */
export function storedSamples(samples: { input: string; answer: string }[], cache: Cache): Case[] {
  const stored = (text: string): string => {
    const hash = hashBytes(text);
    const file = cache.path("blobs", hash);
    if (cache.hashOf(file) !== hash) writeAtomically(file, text);
    return file;
  };
  return samples.map(({ input, answer }, at) => ({
    name: `sample/${at + 1}`,
    kind: "sample",
    input: stored(input),
    answer: stored(answer),
  }));
}
