// A program's fingerprints, chosen by Dolos's winnowing with its default settings.

import { WinnowFilter } from "@dodona/dolos-core";
import type { MatchedLines } from "../types.js";
import type { Tokeniser } from "./tokens.js";

/** Each fingerprint is the hash of this many tokens in a row, and one is kept of every so many. */
const TOKENS = 23;
const WINDOW = 17;

/** Each fingerprint's hash, and where it lies. */
export interface Fingerprints {
  hashes: number[];
  places: [file: string, first: number, last: number][];
}

/** With `keepsAll` nothing is winnowed, so that starter code is known wherever it is cut. */
export async function fingerprintsOf(
  tokeniser: Tokeniser,
  sources: Record<string, string>,
  language: string,
  keepsAll = false,
): Promise<Fingerprints> {
  const filter = new WinnowFilter(TOKENS, keepsAll ? 1 : WINDOW);
  const found: Fingerprints = { hashes: [], places: [] };
  for (const [file, text] of Object.entries(sources))
    for (const { tokens, lines } of await tokeniser.unitsOf(text, language))
      for (const { hash, start, stop } of filter.fingerprints(tokens)) {
        found.hashes.push(hash);
        found.places.push([file, lines[start]!, lines[stop]!]);
      }
  return found;
}

/** The lines of the fingerprints that are among `shared`, joined where they touch. */
export function matchedLines({ hashes, places }: Fingerprints, shared: Set<number>): MatchedLines {
  const matched = new Map<string, [number, number][]>();
  for (const [file, first, last] of places.filter((_, at) => shared.has(hashes[at]!)).sort((a, b) => a[1] - b[1])) {
    const stretches = matched.get(file) ?? [];
    const previous = stretches.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else matched.set(file, [...stretches, [first, last]]);
  }
  return Object.fromEntries(matched);
}
