/** What a grader and its workers keep in Redis. */

import { mapPrograms, type ProblemSpec } from "../../judge/io/io.js";
import { mapCaseFiles } from "../../problem/case-files.js";
import type { BuildSettings } from "../../problem/workspace.js";
import type { SolutionOptions } from "../../session/session.js";
import { VERSION } from "../../support/installation.js";

/** A worker takes jobs only from a grader with the same. The number rises with any change to this file's shapes. */
export const COMPATIBILITY = `${VERSION}/4`;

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
  problem: ProblemSpec;
  files: Record<string, BlobRef>;
  build: BuildSettings;
  solutionOptions: SolutionOptions;
}

export interface JobData {
  compatibility: string;
  grading: string;
  bundle: BlobRef;
  staged: { files: Record<string, BlobRef>; main: string; companions: string[] };
  /** The positions of the cases to run, if not all. */
  only?: number[];
  cache: boolean;
}

/** What the judge needs of a problem, with each of its files somewhere else. */
export function relocate(
  { id, title, limits, scoring, io, cases }: ProblemSpec,
  move: (file: string) => string,
): ProblemSpec {
  const moved = mapPrograms(io, ({ file, companions, includes, ...rest }) => ({
    ...rest,
    file: move(file),
    companions: companions?.map(move),
    includes: includes?.map(move),
  }));
  return { id, title, limits, scoring, io: moved, cases: cases.map((testCase) => mapCaseFiles(testCase, move)) };
}
