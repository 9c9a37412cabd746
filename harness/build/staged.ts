import fs from "node:fs";
import path from "node:path";
import { cleanBytes } from "../support/saved-text.js";
import type { CallPlan } from "./function/types.js";

export interface Staged {
  /** What the compiler is given, the entry first, each with the file that it stands for. */
  sources: Map<string, string>;
  /** Further copies, which the compiler finds by itself. */
  libraries?: Map<string, string>;
  main: string;
  /** Files looked for in vain. */
  absent: string[];
  /** See `Success.imports`. */
  imports?: string[];
  /** It is Java with a `main` outside any class. */
  isCompact?: boolean;
  /** For the end of the compiler's command line. */
  flags?: string[];
  /** A folder in which C and C++ also look for headers. */
  headers?: string;
}

export interface Stage {
  files: string[];
  /** Kept with the program. */
  output: string;
  /** Thrown away after compiling. */
  work: string;
  confineTo: string | undefined;
  plan?: CallPlan;
  /** The driver's files, its main program first. */
  driver?: string[];
}

export function copyClean(source: string, target: string, mend = (bytes: Buffer): Buffer => bytes): [string, string] {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, mend(cleanBytes(fs.readFileSync(source))));
  return [target, source];
}
