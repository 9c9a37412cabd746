import fs from "node:fs";
import path from "node:path";
import type { Builder } from "../build/builder.js";
import { filesOf, hashText } from "../problem/manifest.js";
import type { Problem } from "../problem/types.js";
import type { CleanFiles } from "../session/clean-files.js";
import { displayPath, isFile, toPosix } from "../support/files.js";

/**
 * Makes sure that the generated cases among a problem's are on disk as the manifest has them. Returns what the user
 * should be told. Stale tests are still used: after an edit to the reference, they are what shows whether it broke.
 */
export async function ensureTests(builder: Builder, files: CleanFiles, problem: Problem): Promise<string[]> {
  const { manifest, folder, id } = problem;
  if (!manifest) return [];
  const notices: string[] = [];
  const same = (file: string, hash: string): boolean => {
    const actual = files.hash(file);
    return actual === hash || (actual !== null && hashText(file) === hash);
  };
  const real = fs.realpathSync(folder);
  const unlisted = [problem.format, problem.reference].filter(
    (file) => file && !(toPosix(path.relative(real, fs.realpathSync(file))) in manifest.sources),
  );
  const edited = Object.keys(manifest.sources).filter((name) => !same(path.join(real, name), manifest.sources[name]!));
  const changed = [...unlisted, ...edited.map((name) => path.join(real, name))].map((file) => displayPath(file!));
  if (changed.length > 0)
    notices.push(
      `The tests of ${id} are stale: ${changed.join(", ")} ${changed.length > 1 ? "have" : "has"} changed since they were made. Run "tsjudge gen ${id}".`,
    );

  const wanted = new Set(problem.cases.map((one) => one.input));
  const missing: string[] = [];
  for (const [name, entry] of Object.entries(manifest.cases)) {
    const { input, answer } = filesOf(folder, name);
    if (!wanted.has(input) || (same(input, entry.input) && same(answer, entry.answer))) continue;
    if (entry.large || !isFile(input) || !isFile(answer)) missing.push(name);
    else
      notices.push(
        `${displayPath(same(input, entry.input) ? answer : input)} was edited after it was generated. Keep your own cases in cases/, and see "tsjudge gen ${id} --check".`,
      );
  }
  if (missing.length > 0) await (await import("./restore.js")).restoreTests(builder, files, problem, missing);
  return notices;
}
