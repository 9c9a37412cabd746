import type { Executor } from "../exec/executor.js";
import { explainFileError } from "../support/files.js";
import { remember } from "../support/parallel.js";
import { cleanCopy, needsCleaning } from "../support/text.js";

/** Case files as programs should see them: UTF-8 with LF, however they were saved. */
export class CleanFiles {
  readonly #executor: Executor;
  readonly #inputs = new Map<string, string>();
  readonly #answers = new Map<string, string>();

  constructor(executor: Executor) {
    this.#executor = executor;
  }

  /** Always a copy, so that a program learns nothing from its input's path and cannot harm the original. */
  input(file: string): string {
    return remember(this.#inputs, file, () => this.#copy(file, true));
  }

  answer(file: string): string {
    return remember(this.#answers, file, () => (needsCleaning(file) ? this.#copy(file, false) : file));
  }

  #copy(file: string, finalNewline: boolean): string {
    const copy = this.#executor.temporary.newPath("case");
    try {
      cleanCopy(file, copy, { finalNewline });
    } catch (error) {
      throw explainFileError(error);
    }
    return copy;
  }
}
