// A package's submissions/ folder. Each solution is filed by the verdicts that it really gets.

import fs from "node:fs";
import path from "node:path";
import type * as Esbuild from "esbuild";
import { inlineHeaders } from "../../build/bundle/headers.js";
import { asScript, bundleScript } from "../../build/bundle/script.js";
import { loaderFor } from "../../build/esbuild.js";
import type { Judgement } from "../../judge/types.js";
import { firstFailure, type Verdict } from "../../problem/expectation.js";
import type { Solution } from "../../problem/types.js";
import type { Session } from "../../session/session.js";
import { isFile } from "../../support/files.js";
import { loadLibrary } from "../../support/installation.js";
import { isInside, toPosix } from "../../support/paths.js";
import { readText } from "../../support/saved-text.js";
import { freeName } from "../../support/text.js";
import type { Entries } from "../../support/write-zip.js";
import { plainName } from "./icpc-data.js";

export type JudgedSolution = Solution & { judgement: Judgement };

const folderFor = (verdict: Verdict): string =>
  ({ AC: "accepted", WA: "wrong_answer", TLE: "time_limit_exceeded" })[verdict as string] ?? "run_time_error";

function folderOf({ cases, score = 0 }: Judgement, isLegacy: boolean, isScored: boolean): string {
  const first = folderFor(firstFailure(cases)?.verdict ?? "AC");
  // In a legacy package, a submission with any points counts as accepted, and the samples count for nothing.
  if (isLegacy && isScored && first !== "accepted")
    return score > 0
      ? "partially_accepted"
      : folderFor(
          firstFailure(cases.filter(({ name }) => !name.startsWith("sample")))?.verdict ?? firstFailure(cases)!.verdict,
        );
  const failures = new Set(cases.flatMap(({ verdict }) => (verdict === "AC" ? [] : folderFor(verdict))));
  if (isLegacy || failures.size < 2) return first;
  return failures.has("wrong_answer") ? "rejected" : "brute_force";
}

/** Other judges know no TypeScript, and run a .js file as CommonJS. Undefined if it cannot be run so. */
async function asJavaScript(file: string): Promise<string | undefined> {
  const options = {
    loader: loaderFor(file),
    format: "cjs",
    target: "es2022",
    charset: "utf8",
    logLevel: "silent",
  } as const;
  const source = await bundleScript(file, undefined);
  const { transform } = loadLibrary<typeof Esbuild>("esbuild");
  const plain = await transform(source, options).catch(() => undefined);
  if (plain) return plain.code;
  // It awaits at the top level.
  const { code } = await transform(source, { ...options, format: "esm" });
  return /\bimport\.meta\b/.test(code) ? undefined : `(async () => {\n${asScript(code)}})();\n`;
}

/** Its files, by their paths within the folder that it is filed in. Undefined if it cannot be carried. */
async function filesOf(
  session: Session,
  { file, companions = [] }: Solution,
  stem: string,
): Promise<Entries | undefined> {
  const { kind } = session.solutionRow(await session.builder.languageOf(file));
  const extension = path.extname(file);
  const script = kind === "script" && (await asJavaScript(file));
  if (kind === "script") return script ? { [`${stem}.js`]: script } : undefined;
  const real = fs.realpathSync(file);
  const { inputs } = await session.build(file, { companions });
  const others = [...new Set(inputs)].filter(
    (input) => input !== real && isFile(input) && (kind !== "c" || path.extname(input) === extension),
  );
  const textOf = (source: string): string => (kind === "c" ? inlineHeaders(source) : readText(source));
  // On other judges, a file of Java must be named after its public class, and Python starts at __main__.py.
  const main =
    kind === "java" ? `${/\bpublic\s+(?:final\s+)?class\s+(\w+)/.exec(readText(file))?.[1] ?? stem}.java` : undefined;
  if (others.length === 0 && (main ?? `${stem}.java`) === `${stem}.java`) return { [stem + extension]: textOf(file) };
  if (!others.every((other) => isInside(path.dirname(real), other))) return undefined;
  const entries = others.map((other) => [
    `${stem}/${toPosix(path.relative(path.dirname(real), other))}`,
    textOf(other),
  ]);
  return {
    [`${stem}/${main ?? (kind === "python" ? "__main__.py" : path.basename(file))}`]: textOf(file),
    ...Object.fromEntries(entries),
  };
}

export async function submissionEntries(
  session: Session,
  solutions: JudgedSolution[],
  isLegacy: boolean,
  isScored: boolean,
): Promise<Entries> {
  const entries: Entries = {};
  const taken = new Set<string>();
  for (const solution of solutions) {
    const { file, judgement } = solution;
    const language = judgement.language.replace("typescript", "javascript");
    const stem = freeName(plainName(path.parse(file).name) || "solution", (name) => taken.has(name + language), "-");
    taken.add(stem + language);
    const files = judgement.verdict === "CE" ? undefined : await filesOf(session, solution, stem);
    if (!files)
      session.notice(
        `${file} is left out, as ${judgement.verdict === "CE" ? "a package has no place for a compile error" : "it cannot be made to stand alone"}.`,
      );
    for (const [name, content] of Object.entries(files ?? {}))
      entries[`${folderOf(judgement, isLegacy, isScored)}/${name}`] = content;
  }
  return entries;
}
