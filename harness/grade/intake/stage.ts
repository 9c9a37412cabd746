import path from "node:path";
import type { Cache } from "../../support/cache.js";
import { compareText, isFile } from "../../support/files.js";
import { hashBytes, hashValue } from "../../support/hash.js";
import { readText } from "../../support/saved-text.js";
import { clip } from "../../support/text.js";
import type { ProblemGrade, StagedProgram } from "../types.js";

const KEPT_SOURCE = 64 * 1024;
const MOST_FILES = 21;

/** Puts a program's files in the cache under their hash, so that identical sources are built and judged once. */
export function stageProgram(
  cache: Cache,
  files: Map<string, Buffer>,
  main: string,
  companions: string[],
): StagedProgram {
  const hashes = [...files]
    .map(([name, content]) => [name, hashBytes(content)] as const)
    .sort((a, b) => compareText(a[0], b[0]));
  const hash = hashValue([hashes, main, companions]);
  const folder = cache.path("blobs", hash);
  for (const [name, wanted] of hashes) cache.store(path.join(folder, name), files.get(name)!, wanted);
  return { hash, folder, files: hashes.map(([name]) => name), main, companions };
}

/** The text of a graded program's files, up to a limit for all of them. Empty if the cache has lost them. */
export function readSources(cache: Cache, { sourceHash, sources = [] }: ProblemGrade): Record<string, string> {
  let room = KEPT_SOURCE;
  const read = (name: string): [string, string][] => {
    const file = path.join(cache.path("blobs", sourceHash!), name);
    if (!isFile(file)) return [];
    const text = clip(readText(file), Math.max(200, room));
    room -= text.length;
    return [[name, text]];
  };
  return Object.fromEntries(sources.slice(0, MOST_FILES).flatMap(read));
}
