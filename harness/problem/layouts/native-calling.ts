// The "function" and "driver" of a problem.json.

import fs from "node:fs";
import path from "node:path";
import { canBeSupplied, valueTypeOf } from "../../build/function/value-types.js";
import { InputError } from "../../support/errors.js";
import { isFile } from "../../support/files.js";
import { readText } from "../../support/saved-text.js";
import type { ProblemSettings } from "../schema.js";
import type { Problem } from "../types.js";

/** `what` names the key in an error. */
export function readFunction({ function: given, ...others }: ProblemSettings, what: string): Problem["function"] {
  if (given === undefined) return undefined;
  const clash = (["interactor", "interactive", "inputFile", "outputFile"] as const).find((key) => others[key]);
  if (clash) throw new InputError(`${what} cannot be combined with "${clash}". Remove one of them.`);
  if (typeof given === "string") return { name: given };
  const typeOf = (written: string): string => {
    const type = valueTypeOf(written);
    if (canBeSupplied(type) && !(type.startsWith("any") && /node/i.test(written))) return type;
    throw new InputError(
      `${what} has the type "${written}". Use number, bigint, string, boolean, ListNode, TreeNode, void or any, with [] for a list.`,
    );
  };
  const parameters =
    given.parameters && Object.entries(given.parameters).map(([name, type]) => ({ name, type: typeOf(type) }));
  return {
    name: given.name,
    inPlace: given.inPlace,
    stated: { parameters, returns: given.returns && typeOf(given.returns) },
  };
}

/** The files beside a driver that it includes or imports by name. One called `solution` is only a placeholder. */
function filesUsedBy(file: string): string[] {
  const text = readText(file);
  const named = text.match(/(?<=#\s*include\s*"|(?:from|import|require\()\s*["']\.\/)[\w./-]+/g) ?? [];
  const modules = file.endsWith(".py") ? (text.match(/(?<=^(?:from|import) )\w+/gm) ?? []) : [];
  return [...named, ...modules]
    .filter((name) => !/^solution(\.|$)/i.test(name))
    .flatMap((name) => [name, name.replace(/\.js$/, ".ts"), ...[".ts", ".js", ".py"].map((ending) => name + ending)])
    .map((name) => path.resolve(file, "..", name))
    .filter(isFile);
}

export function readDrivers(folder: string, { driver = [] }: ProblemSettings, what: string): string[] | undefined {
  const files = new Set([driver].flat().map((name) => path.resolve(folder, name)));
  for (const file of files) {
    if (!isFile(file)) throw new InputError(`${what} names ${file}, which does not exist. Correct the name.`);
    for (const used of filesUsedBy(file)) files.add(used);
  }
  return files.size > 0 ? [...files].map((file) => fs.realpathSync(file)) : undefined;
}
