// A Python solution that is called, by the judge or by a driver, gets one of the main programs in this folder.

import fs from "node:fs";
import path from "node:path";
import { DIST } from "../../support/installation.js";
import { readText } from "../../support/saved-text.js";
import { functionsIn } from "../function/signatures.js";
import type { CallPlan } from "../function/types.js";
import { pythonCode } from "../source-text.js";

/** The names of the copies that the main programs load. */
export const SOLUTION_FILE = "__solution__.py";
export const DRIVER_FILE = "__driver__.py";

/** LeetCode supplies these too. Here the package has to be installed. */
const SORTED_CONTAINERS = ["SortedList", "SortedDict", "SortedSet"];

export const CALLER_FILE = "__caller__.py";

const ownSource = (name: string): string => fs.readFileSync(path.join(DIST, "python", name), "utf8");

/** A list of strings, or a string, reads the same in JSON and in Python. */
const mainCall = (argument: string | string[]): string => `main(${JSON.stringify(argument)})\n`;

export const mainForDriver = (imported: string[]): string => `${ownSource("call_driver.py")}\n\n${mainCall(imported)}`;

/** `imports` are the packages that it adds to the solution's own. */
export function mainForFunction(file: string, plan: CallPlan): { text: string; caller: string; imports: string[] } {
  const source = readText(file);
  const words = [...new Set(source.replace(/^[ \t]*#.*/gm, "").match(/[A-Za-z_]\w*/g))];
  const code = pythonCode(source);
  const sorted = SORTED_CONTAINERS.filter((name) => code.includes(`${name}(`) && !code.includes(`class ${name}`));
  const packages = Object.fromEntries(sorted.map((name) => [name, "sortedcontainers"]));
  // With these, the call or the solution uses descriptors. The import tells the warm engine to give it real ones.
  const start = words.some((word) => /^(os|io|open|__stdout__)$/.test(word)) ? "import os\n" : "";
  const text = `${start}from __caller__ import main\n${mainCall(JSON.stringify([plan, words, packages]))}`;
  return { text, caller: ownSource("call_function.py"), imports: Object.values(packages) };
}

/** It may also be assigned or imported, or be defined within an `if`. */
export function definesFunction(file: string, name: string): boolean {
  if (functionsIn(file).includes(name)) return true;
  const bound = `^[ \\t]*${name}[ \\t]*[=:]|\\bimport\\b.*\\b${name}\\b|^(if|try)\\b.*\\n\\s+def ${name}\\b|^from (?!typing|collections|math|heapq|bisect|itertools|functools)\\S+ import \\*`;
  return name === "Solution" || new RegExp(bound, "m").test(pythonCode(readText(file)));
}

/** Runs a member of a package, as `python -m` does. `file` is its path from the package's parent. */
export function mainForModule(file: string): string {
  const parts = file.replace(/\.py$/, "").split(/[\\/]/);
  const folder = JSON.stringify(parts.slice(0, -1).join("/"));
  return `import os, runpy, sys
sys.path.append(os.path.join(os.path.dirname(__file__), ${folder}))
runpy.run_module(${JSON.stringify(parts.join("."))}, run_name="__main__", alter_sys=True)
`;
}
