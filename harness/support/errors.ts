/** Bad arguments or an unusable file. The message names the place, the cause and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** A fault of the problem or of the harness (JE). It is never charged to a solution. */
export class JudgeError extends Error {
  override name = "JudgeError";
}

/** A language's compiler or interpreter is not installed. */
export class MissingToolchainError extends InputError {
  override name = "MissingToolchainError";
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function errorMessage(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}
