/** What a grader and its workers keep in Redis. */

import type { Problem } from "../../problem/types.js";
import type { BuildSettings } from "../../problem/workspace.js";
import { VERSION } from "../../support/installation.js";

/** A worker takes jobs only from a grader with the same. The number rises with any change to this file's shapes. */
export const COMPATIBILITY = `${VERSION}/1`;

/** The braces keep all keys in one slot of a cluster. */
export const PREFIX = "{tsjudge}";
export const QUEUE = "jobs";
/** Workers are counted by their subscription to a channel, which leaves no key behind. */
export const workersChannel = (database: number, compatibility = COMPATIBILITY): string =>
  `tsjudge-workers:${database}:${compatibility}`;

export const PIECE_BYTES = 512 * 1024;
/** The keys of a grading that was killed and never resumed go after this long. */
export const ABANDONED_AFTER_S = 24 * 3600;

export interface GradingKeys {
  /** A hash of file pieces, by `<hash>:<number>`. While it exists, the grading does. */
  blobs: string;
  /** A hash of results by job id. The first result for a job stands. */
  results: string;
}

export const keysOf = (grading: string): GradingKeys => ({
  blobs: `${PREFIX}:grading:${grading}:blobs`,
  results: `${PREFIX}:grading:${grading}:results`,
});

export interface BlobRef {
  hash: string;
  bytes: number;
}

/** A problem, with every path made relative to the root of `files`, and the grader's settings. Itself a blob, as JSON. */
export interface Bundle {
  problem: Problem;
  files: Record<string, BlobRef>;
  build: BuildSettings;
  typecheck: boolean;
}

export interface JobData {
  compatibility: string;
  grading: string;
  bundle: BlobRef;
  entry: { files: Record<string, BlobRef>; main: string; companions: string[] };
  /** The positions of the cases to run, if not all. */
  only?: number[];
  cache: boolean;
}

/** The same problem with each of its files somewhere else. What only setters need is left out. */
export function relocate(problem: Problem, move: (file: string) => string): Problem {
  const { id, title, limits, comparison, scoring, checkerArgs, inputFile, outputFile } = problem;
  const moved = <T extends NonNullable<Problem["interactor"]>>(judging: T): T => ({
    ...judging,
    file: move(judging.file),
    companions: judging.companions?.map(move),
    includes: judging.includes?.map(move),
  });
  return {
    ...{
      id,
      title,
      limits,
      comparison,
      scoring,
      checkerArgs,
      inputFile,
      outputFile,
      tags: [],
      folder: "",
      ownCasesFolder: "",
    },
    checkers: problem.checkers?.map(moved),
    interactor: problem.interactor && moved(problem.interactor),
    cases: problem.cases.map((one) => ({
      ...one,
      input: move(one.input),
      answer: move(one.answer),
      files: one.files && Object.fromEntries(Object.entries(one.files).map(([name, file]) => [name, move(file)])),
    })),
  };
}
