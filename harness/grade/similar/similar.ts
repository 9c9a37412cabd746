// Finds submissions that are alike. That is evidence for a person to read, and never changes a score.

import path from "node:path";
import { findLanguage } from "../../build/languages.js";
import type { Problem } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { remember } from "../../support/collections.js";
import { filesBelow, isFolder } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import { readSources } from "../intake/stage.js";
import type { Grade, SimilarPair } from "../types.js";
import { type Fingerprints, fingerprintsOf, matchedLines } from "./fingerprints.js";
import { discounted, rankPairs } from "./pairs.js";
import { Tokeniser } from "./tokens.js";

const MOST_PAIRS = 300;

/** The files that --starter names. */
export function starterFiles(session: Session, places: string[]): string[] {
  return places.flatMap((place) => {
    const folder = path.resolve(session.cwd, place);
    return isFolder(folder) ? filesBelow(folder) : session.file(place);
  });
}

export async function findSimilar(
  session: Session,
  grades: Grade[],
  problems: Pick<Problem, "id" | "drivers">[],
  starter: string[],
): Promise<SimilarPair[]> {
  const { languages } = session.builder;
  const tokeniser = new Tokeniser();
  const pairs: SimilarPair[] = [];
  for (const [at, { id: problem, drivers = [] }] of problems.entries()) {
    const given: number[][] = [];
    for (const file of [...starter, ...drivers]) {
      const language = findLanguage(languages, file.replace(/\.h\w*$/, ".cpp")) ?? "";
      if (Tokeniser.knows(language))
        given.push((await fingerprintsOf(tokeniser, { file: readText(file) }, language, true)).hashes);
    }
    const known = new Map<string, Promise<Fingerprints>>();
    const programs: (Fingerprints & { id: string })[] = [];
    for (const { id, problems: grading } of grades) {
      session.executor.signal.throwIfAborted();
      const graded = grading[at]!;
      const language = graded.sources?.[0] && findLanguage(languages, graded.sources[0]);
      if (!language) continue;
      if (!Tokeniser.knows(language))
        session.notice(`Submissions in ${languages[language]!.name} are not compared for similarity.`);
      else
        programs.push({
          id,
          ...(await remember(known, graded.sourceHash!, () =>
            fingerprintsOf(tokeniser, readSources(session.cache, graded), language),
          )),
        });
    }
    const hashes = programs.map((program) => program.hashes);
    const ignored = discounted(hashes, given.flat());
    for (const { a, b, similarity } of rankPairs(hashes, ignored).slice(0, MOST_PAIRS)) {
      const [left, right] = [programs[a]!, programs[b]!];
      const ofRight = new Set(right.hashes);
      const shared = new Set(left.hashes.filter((hash) => ofRight.has(hash) && !ignored.has(hash)));
      pairs.push({
        a: left.id,
        b: right.id,
        problem,
        similarity: Math.round(1000 * similarity) / 1000,
        matches: [matchedLines(left, shared), matchedLines(right, shared)],
      });
    }
  }
  return pairs.sort((x, y) => y.similarity - x.similarity);
}
