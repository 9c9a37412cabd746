import path from "node:path";
import type { Program } from "../exec/types.js";
import { hashValue } from "../support/hash.js";
import { expand } from "./compiler.js";
import { type CompileJob, placesOf, withAbsoluteCommand } from "./native.js";
import type { UsedPackages } from "./python/packages.js";
import { SCRIPT_FILE } from "./script/script.js";
import type { Success } from "./types.js";

/** Where an added language's standard library is likely to lie, if its row does not say. */
const USUAL_RUNTIME_FOLDERS = ["{prefix}/lib", "/usr/share", "/usr/local/lib", "/usr/local/share"];

function hostFor(
  { language, toolchain }: Pick<CompileJob, "language" | "toolchain">,
  standalone: boolean,
): Program["host"] {
  if (language.kind === "c" && standalone) return "native";
  if (language.kind !== "python" || language.run[0] !== "{tool}" || language.run.at(-1) !== "{main}") return undefined;
  return /pypy/i.test(path.basename(toolchain.places.tool!)) ? "pypy" : "python";
}

/** How to run what a compiler left in `folder`. */
export function programFor(
  { id, folder, main, script }: Pick<Success, "main" | "script"> & { id: string; folder: string },
  job: Pick<CompileJob, "language" | "toolchain" | "userPaths"> & { languageId: string },
  packages: UsedPackages | undefined,
): Program {
  const { language } = job;
  const entry = language.kind === "java" || language.kind === "kotlin" ? main : path.join(folder, main);
  const values = { ...placesOf(job, folder), main: entry, source: entry };
  const command = withAbsoluteCommand(expand(language.run, values));
  const standalone = language.run.every((word) => word === "{out}");
  const { reads = language.kind || standalone ? [] : USUAL_RUNTIME_FOLDERS } = language;
  const libraries = [...job.userPaths.jars, ...(packages?.reads ?? [])];
  return {
    id: packages ? hashValue([id, packages.id]) : id,
    language: job.languageId,
    command,
    quickCommand: language.quickRun && !script?.needsFlags ? expand(language.quickRun, values) : undefined,
    env: { ...packages?.env, ...language.env },
    reads: [folder, command[0]!, ...expand(reads, values), ...libraries],
    lists: packages?.lists,
    outOfMemory: language.outOfMemory,
    writesMark: language.writesMark,
    standalone,
    host: hostFor(job, standalone),
    script: script && { ...script, entry, file: path.join(folder, SCRIPT_FILE) },
  };
}
