import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as v from "valibot";
import type { Cache } from "../../support/cache.js";
import { InputError } from "../../support/errors.js";
import { isFolder } from "../../support/files.js";
import { SettingsFile } from "../../support/settings.js";
import { storedSamples } from "../stored-samples.js";
import { DEFAULT_LIMITS, type Problem } from "../types.js";

const schema = v.object({
  name: v.optional(v.string()),
  interactive: v.optional(v.boolean()),
  timeLimit: v.optional(v.number()),
  memoryLimit: v.optional(v.number()),
  customCheckerPath: v.optional(v.string()),
  tests: v.array(v.object({ input: v.string(), output: v.string() })),
});

/** The file that the CPH editor extension keeps for a source. Its name has a hash of the path, which a move outdates. */
export function findCphFile(source: string): string | undefined {
  const folder = path.join(path.dirname(source), ".cph");
  const prefix = `.${path.basename(source)}_`;
  const names = isFolder(folder)
    ? fs
        .readdirSync(folder)
        .filter((name) => name.startsWith(prefix) && /^[0-9a-f]{32}\.prob$/.test(name.slice(prefix.length)))
    : [];
  const exact = names.find((name) => name.includes(createHash("md5").update(source).digest("hex")));
  if (!exact && names.length > 1)
    throw new InputError(`${folder}: several .prob files are for a ${path.basename(source)}. Name one with --problem.`);
  return names[0] && path.join(folder, exact ?? names[0]);
}

export function readCph(file: string, cache: Cache): Problem {
  const settings = new SettingsFile(file, schema);
  const { name, interactive, timeLimit, memoryLimit, customCheckerPath, tests } = settings.value;
  if (interactive)
    throw new InputError(
      `${settings.place("interactive")}: this problem is interactive, and a .prob file has no interactor. Make a problem with an interactor.ts.`,
    );
  if (customCheckerPath)
    throw new InputError(
      `${settings.place("customCheckerPath")}: CPH's custom checkers are not supported. Make a problem with a checker.ts.`,
    );

  const source = /^\.?(.+?)(_[0-9a-f]{32})?\.prob$/.exec(path.basename(file))?.[1] ?? "problem";
  const folder = path.basename(path.dirname(file)) === ".cph" ? path.resolve(file, "../..") : path.dirname(file);
  const id = path.parse(source).name;
  return {
    id,
    title: name ?? id,
    tags: [],
    folder,
    limits: {
      ...DEFAULT_LIMITS,
      ...(timeLimit && { timeMs: timeLimit }),
      ...(memoryLimit && { memoryMiB: memoryLimit }),
    },
    comparison: { mode: "lines" },
    cases: storedSamples(
      tests.map(({ input, output }) => ({ input, answer: output })),
      cache,
    ),
    ownCasesFolder: path.join(folder, "cases", id),
  };
}
