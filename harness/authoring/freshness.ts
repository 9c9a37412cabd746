import fs from "node:fs";
import path from "node:path";
import { filesOf, hashOfSeed, hashText, type Manifest } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { Session } from "../session/session.js";
import { isFile } from "../support/files.js";
import { toPosix } from "../support/paths.js";

/**
 * Makes sure that the generated cases among a problem's are on disk as the manifest has them. Stale tests are still
 * used, with a note: after an edit to the reference, they are what shows whether it broke.
 */
export async function ensureTests(session: Session, problem: Problem): Promise<void> {
  const { manifest, folder, id } = problem;
  if (!manifest) return;
  const changed = changedSources(session, problem, manifest);
  if (hashOfSeed(problem.seed) !== manifest.seed) changed.push('the "seed" in problem.json');
  if (changed.length > 0) {
    const what = `${changed.join(", ")} ${changed.length > 1 ? "have" : "has"} changed`;
    session.notice(`The tests of ${id} are stale: ${what} since they were made. Run "tsjudge gen ${id}".`);
  }

  const wanted = new Set(problem.cases.map(({ input }) => input));
  const missing: string[] = [];
  for (const [name, entry] of Object.entries(manifest.cases)) {
    const { input, answer } = filesOf(folder, name);
    if (!wanted.has(input)) continue;
    const edited = holds(session, input, entry.input) ? !holds(session, answer, entry.answer) && answer : input;
    if (edited && (entry.large || !isFile(input) || !isFile(answer))) missing.push(name);
    else if (edited)
      session.notice(
        `${edited} was edited after it was generated. Keep your own cases in cases/, and see "tsjudge gen ${id} --check".`,
      );
  }
  if (missing.length > 0) await (await import("./restore.js")).restoreTests(session, problem, missing);
}

function holds({ files }: Session, file: string, hash: string): boolean {
  const actual = files.hash(file);
  return actual === hash || (actual !== null && hashText(file) === hash);
}

function changedSources(session: Session, { folder, format, reference }: Problem, { sources }: Manifest): string[] {
  const real = fs.realpathSync(folder);
  const unlisted = [format ?? [], reference ?? []]
    .flat()
    .filter((file) => !(toPosix(path.relative(real, fs.realpathSync(file))) in sources));
  const edited = Object.keys(sources).filter((name) => !holds(session, path.join(real, name), sources[name]!));
  return [...unlisted, ...edited.map((name) => path.join(real, name))];
}
