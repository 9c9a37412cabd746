import { shortenPaths } from "./paths.js";

/** Bad arguments or an unusable file. The message names the place, the cause and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

/** A fault of the problem or of the harness (JE). It is never charged to a solution. */
export class JudgeError extends Error {
  override name = "JudgeError";
}

/** The machine lacked something, such as disk space, or lost a file of the judge's. Another try may go well. */
export class MachineError extends JudgeError {}

/** A solution that cannot be judged here, through no fault of its own. It is refused or skipped, and gets no verdict. */
export class UnsupportedError extends InputError {}

/** A language's compiler or interpreter is not installed. */
export class MissingToolchainError extends UnsupportedError {
  override name = "MissingToolchainError";
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function errorMessage(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder. Check the path",
  ENOTDIR: "a part of this path is a file, not a folder. Check the path",
  EEXIST: "a file is in the way. Move it or choose another path",
  EISDIR: "this is a folder, not a file. Name a file",
  EACCES: "permission denied. Change its permissions or choose another path",
  EPERM: "permission denied. Change its permissions or choose another path",
  EROFS: "the file system is read-only. Choose another path",
  ELOOP: "its links form a loop. Mend the links",
  ENAMETOOLONG: "the name is too long. Choose a shorter one",
};

const MACHINE_FAULTS: Record<string, [cause: string, remedy: string]> = {
  ENOSPC: ["The disk is full", "Free some space"],
  EDQUOT: ["The disk quota is used up", "Free some space"],
  EFBIG: ["A file reached the system's limit on its size", 'Raise "ulimit -f"'],
  EIO: ["The disk gave an input/output error", "Check it"],
  ENOMEM: ["The machine is out of memory", "Free some, or lower --jobs"],
  EMFILE: ["There are no file descriptors left", 'Raise "ulimit -n", or lower --jobs'],
  ENFILE: ["The machine has no file descriptors left", "Close other programs"],
  EAGAIN: ["No more processes or threads can be started", 'Raise "ulimit -u", or lower --jobs'],
};

/** A MachineError, if that is what lies behind an error of the system's. `subject` is a path, or what was being done. */
export function machineFault(
  error: unknown,
  subject = (error as NodeJS.ErrnoException)?.path,
): MachineError | undefined {
  if (error instanceof MachineError) return error;
  const [cause, remedy] = MACHINE_FAULTS[errorCode(error) ?? ""] ?? [];
  return cause ? new MachineError(`${cause}${subject ? ` (${subject})` : ""}. ${remedy}.`) : undefined;
}

/** For a `catch` that blames a file or a program: what the machine did is thrown on instead. */
export function throwIfMachineFault(error: unknown, subject?: string): void {
  const fault = machineFault(error, subject);
  if (fault) throw fault;
}

/** Rewords a failed file operation for the user; any other error comes back as it is. */
export function explainFileError(error: unknown, file = (error as NodeJS.ErrnoException)?.path): unknown {
  const fault = FILE_FAULTS[errorCode(error) ?? ""];
  return fault
    ? new InputError(`${file ? `${file}: ` : ""}${fault}.`, { cause: error })
    : (machineFault(error, file) ?? error);
}

/** A fault of the user's files or programs, reworded. Any other error is thrown on. */
export function asUserFault(cause: unknown): InputError | JudgeError {
  const error = explainFileError(cause);
  if (error instanceof InputError || (error instanceof JudgeError && !(error instanceof MachineError))) return error;
  throw error;
}

/** Rewords a failed file operation, and shortens the paths in a message that is meant for the user. */
export function forUser(cause: unknown): unknown {
  const error = explainFileError(cause);
  if (error instanceof InputError || error instanceof JudgeError)
    error.message = shortenPaths(error.message, process.cwd());
  return error;
}
