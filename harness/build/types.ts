import type { ImportKind } from "esbuild";
import type { Program, Script } from "../exec/types.js";
import type { FunctionSpec } from "./function/types.js";

export interface BuildOptions {
  /** More source files of the same program. */
  companions?: string[];
  /** The program is a stranger's: nothing outside this folder may be read while it is compiled. */
  confineTo?: string;
  /** Make type errors in TypeScript a failure. */
  typecheck?: boolean;
  /** Define ONLINE_JUDGE. */
  onlineJudge?: boolean;
  /** Build C and C++ with checks for memory errors and undefined behaviour. */
  sanitize?: boolean;
  /** Give JavaScript and TypeScript only the stack that Node has by default. */
  nodeStack?: boolean;
  /** Whatever runs it supplies `tsjudge`, so that is not linked in. */
  hosted?: boolean;
  /** Folders in which C and C++ also look for headers. */
  includes?: string[];
  /** The solution only defines this function or class, and the program has to call it. */
  function?: FunctionSpec;
  /** The problem's own main programs, in any languages, and their other files. */
  drivers?: string[];
}

export interface ScriptFacts extends Pick<Script, "isModule" | "callsImport"> {
  /** It could tell that it was started without Node's flags. */
  needsFlags: boolean;
}

/** A package's name or an alias, and the file that it stood for, if any. */
export interface Resolution {
  specifier: string;
  kind: ImportKind;
  folder: string;
  file: string | undefined;
}

/** All that a compiler's result depends on, besides its command line. */
export interface Dependencies {
  /** The user's files that were read, and those whose appearance would change the result. */
  inputs: string[];
  /** The same for the system's files. A path that ends in a separator stands for the names in that folder. */
  consulted?: string[];
  resolutions?: Resolution[];
}

/** What a compiler made of a source. */
export type Compiled = Success | Failure;

export interface Success extends Dependencies {
  ok: true;
  /** The entry point: a file in the output folder, or a Java class. */
  main: string;
  script?: ScriptFacts;
  /** The top-level names that a Python program imports. */
  imports?: string[];
}

export interface Failure extends Dependencies {
  ok: false;
  message: string;
  /** Its dependencies are known to be complete, so it may be cached. */
  repeatable?: boolean;
  /** The compiler was stopped or crashed, which another try might not repeat. */
  transient?: boolean;
  cached?: boolean;
}

export interface Built {
  ok: true;
  program: Program;
  source: string;
  /** The folder of compiled files. */
  folder: string;
  /** The files in it. */
  outputs: string[];
  inputs: string[];
}

export type Build = Built | Failure;
