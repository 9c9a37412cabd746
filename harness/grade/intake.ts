import fs from "node:fs";
import path from "node:path";
import type { LanguageTable } from "../build/language.js";
import { findLanguage } from "../build/languages.js";
import { entryHintsOf, findProgram } from "../problem/program-files.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import type { Cache } from "../support/cache.js";
import { sum } from "../support/collections.js";
import { errorCode, errorMessage, InputError } from "../support/errors.js";
import { compareText, writeAtomically } from "../support/files.js";
import { hashBytes, hashValue } from "../support/hash.js";
import { decodeText } from "../support/saved-text.js";
import type { TemporaryFolder } from "../support/temporary.js";
import { groupDigits, listFirst, MIB } from "../support/text.js";
import { type DownloadedFile, withDownload } from "./download.js";
import { type Student, simplify } from "./roster.js";
import type { StagedProgram } from "./types.js";

const LIMITS = { sourceMiB: 1, totalMiB: 64, files: 2000, zipDepth: 3 };
/** Not programs, but a program may read them while it is compiled. */
const SUPPORTING = /\.(h|hh|hpp|hxx|inc|json|txt)$/i;

/** What a student handed in for one problem: a program, or the reason that there is none. */
export type Handed = { entry: StagedProgram; file: string } | { reason: string };

export interface Intake {
  id: string;
  notes: string[];
  /** In the order of the problems. */
  handed: Handed[];
}

/** A file's content, if it could be part of a program. */
type Files = Map<string, Buffer | undefined>;

type Gathered = { files: Files; bytes: number; temporary: TemporaryFolder; languages: LanguageTable };

/** Reads a student's files, opening zips within zips. Throws InputError, with the reason for the student's row. */
async function gather(gathered: Gathered, items: DownloadedFile[], prefix = "", depth = 0): Promise<void> {
  const { files: into, languages } = gathered;
  gathered.bytes += sum(items.map(({ bytes }) => bytes));
  if (gathered.bytes > LIMITS.totalMiB * MIB)
    throw new InputError(`it is larger than the limit of ${LIMITS.totalMiB} MiB`);
  for (const { name: own, bytes, danger, read } of items.filter((item) => !item.name.endsWith("/"))) {
    const name = prefix + own;
    const isSource = findLanguage(languages, name) !== undefined;
    if (into.size >= LIMITS.files)
      throw new InputError(`it has more than the limit of ${groupDigits(LIMITS.files)} files`);
    if (danger) throw new InputError(`${name} ${danger}`);
    if (into.has(name)) throw new InputError(`it has two files named ${name}`);
    const isSmall = bytes <= LIMITS.sourceMiB * MIB;
    if (isSource && !isSmall)
      throw new InputError(`${name} is larger than the limit of ${LIMITS.sourceMiB} MiB for a source file`);
    if (/\.zip$/i.test(name)) await gatherZip(gathered, name, read, depth);
    else into.set(name, isSmall && (isSource || SUPPORTING.test(name)) ? await read() : undefined);
  }
}

async function gatherZip(gathered: Gathered, name: string, read: () => Promise<Buffer>, depth: number): Promise<void> {
  if (depth === LIMITS.zipDepth) throw new InputError(`it has zips nested more than ${LIMITS.zipDepth} deep`);
  const copy = gathered.temporary.newPath("zip");
  fs.writeFileSync(copy, await read());
  const open = (inner: DownloadedFile[]): Promise<void> => gather(gathered, inner, `${name.slice(0, -4)}/`, depth + 1);
  await withDownload(copy, name, open).finally(() => fs.rmSync(copy));
}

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
  for (const [name, wanted] of hashes) {
    if (cache.hashOf(path.join(folder, name)) === wanted) continue;
    writeAtomically(path.join(folder, name), files.get(name)!);
    cache.noteWritten(files.get(name)!.length);
  }
  return { hash, folder, files: hashes.map(([name]) => name), main, companions };
}

function choose(session: Session, files: Files, names: string[], problem: Problem, used: Set<string>): Handed {
  const { languages } = session.builder;
  const textOf = (name: string): string => decodeText(files.get(name)!);
  const program = findProgram(names, { languages, ...entryHintsOf(problem), textOf });
  if ("reason" in program) return { reason: `it ${program.reason}` };
  const { file, companions = [], unused } = program;
  if (!textOf(file).trim()) return { reason: `${file} is empty` };
  for (const name of names) if (files.get(name) && !unused.includes(name)) used.add(name);

  // Files that belong to no problem may be a library that several share.
  const kept = [...files].filter((pair): pair is [string, Buffer] => pair[1] !== undefined);
  if (kept.length > 1) return { file, entry: stageProgram(session.cache, new Map(kept), file, companions) };
  const main = `main${path.extname(file)}`;
  return { file, entry: stageProgram(session.cache, new Map([[main, kept[0]![1]]]), main, []) };
}

/** A file is for the problem that it, or a folder that it lies in, is named after. */
function problemOf(name: string, problemIds: string[]): string | undefined {
  const parts = name.replace(/\.[^./]*$/, "").split("/");
  const names = (part: string, id: string): boolean => {
    const words = part.split(/[^\p{L}\p{N}]+/u);
    return words.some((_, from) =>
      words.some((__, to) => to >= from && simplify(words.slice(from, to + 1).join("")) === simplify(id)),
    );
  };
  const longestFirst = problemIds.toSorted((a, b) => b.length - a.length);
  return parts.map((part) => longestFirst.find((id) => names(part.slice(0, 80), id))).findLast(Boolean);
}

/** Nothing is guessed at or dropped in silence: what is not judged is named in a reason or a note. */
export async function takeIn(session: Session, { id, late, items }: Student, problems: Problem[]): Promise<Intake> {
  const problemIds = problems.map((problem) => problem.id);
  const notes = late ? ["late"] : [];
  const files: Files = new Map();
  const used = new Set<string>();
  // Outside the `try`, as a temporary folder that cannot be made is not the student's fault.
  const gathered = { files, bytes: 0, temporary: session.executor.temporary, languages: session.builder.languages };
  try {
    await gather(gathered, items);
  } catch (error) {
    if (!(error instanceof InputError) && errorCode(error) !== "EACCES") throw error;
    return { id, notes, handed: problemIds.map(() => ({ reason: errorMessage(error) })) };
  }
  const names = [...files.keys()].sort(compareText);
  const handed = problems.map((problem): Handed => {
    const own = problemIds.length === 1 ? names : names.filter((name) => problemOf(name, problemIds) === problem.id);
    return own.length === 0 && names.length > 0
      ? { reason: `it has no file or folder named after ${problem.id}` }
      : choose(session, files, own, problem, used);
  });
  const aside = names.filter((name) => !used.has(name));
  if (aside.length > 0 && (used.size > 0 || problemIds.length > 1)) notes.push(`not judged: ${listFirst(aside, 6)}`);
  return { id, notes, handed };
}
