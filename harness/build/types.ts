import type { Program } from "../exec/types.js";

export interface BuildOptions {
  /** More source files of the same program. */
  companions?: string[];
  /** The program is a stranger's: nothing outside this folder may be read while it is compiled. */
  confineTo?: string;
  /** Make type errors in TypeScript a failure. */
  typecheck?: boolean;
  /** It will run inside the harness, which supplies `tsjudge` itself. */
  hosted?: boolean;
  /** Folders in which C and C++ also look for headers. */
  includes?: string[];
}

/** What a compiler made of a source. */
export type Compiled =
  | {
      ok: true;
      /** The entry point: a file in the output folder, or a Java class. */
      main: string;
      /** It could tell that it was started without its runtime's flags. */
      needsFlags?: boolean;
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
