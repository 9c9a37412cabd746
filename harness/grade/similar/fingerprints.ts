// A program's fingerprints, chosen by Dolos's winnowing with its default settings.

import { WinnowFilter } from "@dodona/dolos-core";
import { remember } from "../../support/collections.js";
import type { MatchedLines } from "../types.js";
import type { Tokeniser } from "./tokens.js";

/** Each fingerprint is the hash of this many tokens in a row, and one is kept of every so many. */
const TOKENS = 23;
const WINDOW = 17;

/** Each fingerprint's hash, and where it lies. */
export interface Fingerprints {
  hashes: number[];
  places: [file: string, lines: number[]][];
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
        found.places.push([file, [...new Set(lines.slice(start, stop + 1))]]);
      }
  return found;
}

/** The lines of the fingerprints that are among `shared`, joined where they touch. */
export function matchedLines({ hashes, places }: Fingerprints, shared: Set<number>): MatchedLines {
  const byFile = new Map<string, number[]>();
  for (const [file, lines] of places.filter((_, at) => shared.has(hashes[at]!)))
    remember(byFile, file, () => []).push(...lines);
  const stretchesOf = (lines: number[]): [number, number][] => {
    const stretches: [number, number][] = [];
    for (const line of lines.sort((a, b) => a - b)) {
      const previous = stretches.at(-1);
      if (previous && line <= previous[1] + 1) previous[1] = line;
      else stretches.push([line, line]);
    }
    return stretches;
  };
  return Object.fromEntries([...byFile].map(([file, lines]) => [file, stretchesOf(lines)]));
}
