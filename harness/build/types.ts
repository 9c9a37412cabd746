import type { Program, Script } from "../exec/types.js";

export interface BuildOptions {
  /** More source files of the same program. */
  companions?: string[];
  /** The program is a stranger's: nothing outside this folder may be read while it is compiled. */
  confineTo?: string;
  /** Make type errors in TypeScript a failure. */
  typecheck?: boolean;
  /** Whatever runs it supplies `tsjudge`, so that is not linked in. */
  hosted?: boolean;
  /** Folders in which C and C++ also look for headers. */
  includes?: string[];
}

export interface ScriptFacts extends Pick<Script, "isModule" | "callsImport"> {
  /** It could tell that it was started without Node's flags. */
  needsFlags: boolean;
}

/** What a compiler made of a source. */
export type Compiled =
  | {
      ok: true;
      /** The entry point: a file in the output folder, or a Java class. */
      main: string;
      script?: ScriptFacts;
      /** Every file read, and every file whose appearance would change the result. */
      inputs: string[];
    }
  | Failure;

export interface Failure {
  ok: false;
  message: string;
  inputs: string[];
  /** `inputs` is known to hold all that the failure depends on. */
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
  inputs: string[];
}

export type Build = Built | Failure;
