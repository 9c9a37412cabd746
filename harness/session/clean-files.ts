import { randomUUID } from "node:crypto";
import fs from "node:fs";
import type { Executor } from "../exec/executor.js";
import { mapCaseFiles } from "../problem/case-files.js";
import type { Case } from "../problem/types.js";
import type { Cache } from "../support/cache.js";
import { remember } from "../support/collections.js";
import { explainFileError } from "../support/errors.js";
import { hashValue } from "../support/hash.js";
import { cleanCopy, needsCleaning } from "../support/saved-text.js";

/** Case files as programs should see them: UTF-8 with LF, however they were saved. */
export class CleanFiles {
  readonly #executor: Executor;
  readonly #inputs = new Map<string, string>();
  readonly #inPlace = new Map<string, string>();
  readonly #answers = new Map<string, string>();

  readonly #cache: Cache;
  readonly #identities = new Map<Case, string>();
  readonly #hashes = new Map<string, string | null>();

  constructor(executor: Executor, cache: Cache) {
    this.#cache = cache;
    this.#executor = executor;
  }

  /** A copy, so that a program learns nothing from its input's path and cannot harm the original. */
  input(file: string): string {
    return remember(this.#inputs, file, () => this.#copy(file, true));
  }

  /** For the user's own solution in the sandbox, a file that is clean already needs no copy. */
  inputInPlace(file: string): string {
    return remember(this.#inPlace, file, () => (needsCleaning(file, { finalNewline: true }) ? this.input(file) : file));
  }

  answer(file: string): string {
    return remember(this.#answers, file, () => (needsCleaning(file) ? this.#copy(file, false) : file));
  }

  /** Worked out once for a whole command. Null where there is no such file. */
  hash(file: string): string | null {
    return remember(this.#hashes, file, () => this.#cache.hashOf(file));
  }

  /** Changes with anything about a case that bears on a result. */
  identity(testCase: Case): string {
    return remember(this.#identities, testCase, () => {
      const contents = mapCaseFiles(testCase, (file) => this.hash(file) ?? "");
      return hashValue({ ...contents, name: undefined, kind: undefined, group: undefined });
    });
  }

  /** False if the case was edited while this command ran, so that its result belongs to neither version for sure. */
  isUnchanged({ input, answer }: Case): boolean {
    return [input, answer].every((file) => this.#cache.hashOf(file) === this.hash(file));
  }

  /** After the file has been written. */
  forget(file: string): void {
    for (const known of [this.#hashes, this.#inPlace, this.#inputs, this.#answers]) known.delete(file);
  }

  /** Deletes the copies, for a process that outlives its use of them. */
  discard(): void {
    for (const [file, copy] of [...this.#inputs, ...this.#answers]) if (copy !== file) fs.rmSync(copy, { force: true });
    for (const known of [this.#inputs, this.#answers]) known.clear();
  }

  #copy(file: string, finalNewline: boolean): string {
    // A name that cannot be guessed from another, as the sandbox does not hide a file's size.
    const copy = this.#executor.temporary.newPath(randomUUID());
    try {
      cleanCopy(file, copy, finalNewline);
    } catch (error) {
      throw explainFileError(error);
    }
    return copy;
  }
}
