import { framedError } from "../code-frame.js";
import { SourceError } from "../esbuild.js";
import { originOf } from "../trace.js";
import type { Resolution } from "../types.js";
import type { ImportSite, ModuleSyntax } from "./syntax.js";

export interface ImportRules {
  entry: string;
  /** Text to use for the entry in place of what is on disk. */
  entryText?: string;
  confineTo?: string;
  /** The file that `tsjudge` stands for. Absent: it is left for `require` to find. */
  self?: string;
  /** The packages that LeetCode supplies may be imported, even where they are not installed. */
  supplies?: boolean;
  /** The problem's own files, the first of which starts the program in place of the entry. */
  driver?: { files: string[]; text: string };
  /** Filled with every file read or looked for. */
  inputs: Set<string>;
  /** Filled with every name that was looked up as a package. */
  resolutions: Resolution[];
}

/** One file of a program, as plain JavaScript. */
export interface Module extends ModuleSyntax {
  id: number;
  file: string;
  source: string;
  code: string;
  map?: string;
  /** The module behind each import. An import that is absent here is left for Node to load. */
  targets: Map<ImportSite, Module>;
  /** Its imports of modules that must be awaited. */
  awaited: Set<ImportSite>;
  /** Whether all that it imports has been read. Importing a module that is not complete closes a cycle. */
  isComplete?: boolean;
  closesCycle?: boolean;
}

export function errorAt({ file, source, code, map }: Module, { at }: { at: number }, text: string): SourceError {
  const before = code.slice(0, at).split("\n");
  const origin = originOf(map!, file, before.length, before.at(-1)!.length + 1);
  return new SourceError(framedError(file, source, origin?.line ?? 1, origin?.column ?? 1, text));
}
