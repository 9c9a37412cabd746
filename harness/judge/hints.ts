// Advice for a failure that has a well-known cause.

import path from "node:path";
import type { FailedCall } from "../exec/types.js";
import type { Verdict } from "../problem/expectation.js";
import { clip, listFirst } from "../support/text.js";

/** What is known of a failed run besides its verdict. */
export interface Clues {
  verdict: Verdict;
  stderr: string;
  confined: boolean;
  /** The names that the problem gives its input and its output, if any. */
  inputFile?: string;
  outputFile?: string;
  /** The files that it wrote in its folder, if its output is empty. */
  written: string[];
  /** The functions that it defines and never calls, if its output is empty. */
  uncalled?: string[];
  /** For JavaScript and TypeScript: its code, and its memory limit. */
  script?: { code: string; memoryMiB: number };
  /** The system calls that failed, apart from those that fail in every program of its language. */
  failedCalls: FailedCall[];
}

const MISSING_FILE = [
  /ENOENT: no such file or directory, open '([^']+)'/,
  /FileNotFoundError: .*: '([^']+)'/,
  /(?:FileNotFoundException|NoSuchFileException): (?!Could not)(.+?)(?: \((?!Permission)|(?<!\))$)/m,
];
const SANITIZER = /SUMMARY: AddressSanitizer: ([\w-]+)|:\d+: runtime error: (.+)|: Assertion '(.+)' failed/;
export const SAYS_REFUSED = /EACCES|EPERM|ENOSYS|Permission denied|Operation not permitted/i;
/** What Node holds before a program has done anything, with some room. */
const NODE_NEEDS_MIB = 64;
const REFUSALS = ["EPERM", "EACCES", "ENOSYS"];
const LIFT = "for code that you trust, --no-sandbox lifts that";

/** What a program wanted of a call, as the rest of "to …". */
const PURPOSES: [calls: RegExp, purpose: string][] = [
  [/^(open|openat|creat)$/, "open"],
  [/^mkdir/, "make the folder"],
  [/^(unlink|rmdir)/, "delete"],
  [/^rename/, "move"],
  [/^(clone|v?fork|execve)$/, "start a process"],
  [/^socket/, "open a socket"],
  [/kill$/, "signal a process"],
  [/chmod|chown|utime/, "change a file's mode, owner or times"],
  [/link(at)?$/, "make a link"],
  [/^mmap$/, "map shared memory"],
];

function describeRefusal({ name, path: file }: FailedCall): string {
  const purpose = PURPOSES.find(([calls]) => calls.test(name))?.[1];
  if (!purpose) return `make the system call ${name}`;
  return file ? `${purpose}${/ a /.test(purpose) ? ":" : ""} ${clip(file, 120)}` : purpose;
}

function refusalHint({ verdict, stderr, confined, failedCalls }: Clues): string | undefined {
  if (!confined) return undefined;
  // The last come first, as those are the nearest to the failure.
  const refused = [
    ...new Set(
      failedCalls
        .filter(({ error }) => REFUSALS.includes(error))
        .map(describeRefusal)
        .reverse(),
    ),
  ];
  if (refused.length > 0) return `The sandbox refused to let it ${refused.slice(0, 3).join(", or ")}; ${LIFT}`;
  return verdict === "RE" && SAYS_REFUSED.test(stderr)
    ? `The sandbox may have refused it something; ${LIFT}`
    : undefined;
}

function missingFileHint({ verdict, stderr, failedCalls, inputFile }: Clues): string | undefined {
  const said = verdict === "RE" && MISSING_FILE.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  // To print a stack, Python looks for "<string>" and a sanitizer for "linux-vdso.so.1".
  const isInput = ({ name, error, path: file = "" }: FailedCall): boolean =>
    error === "ENOENT" && /^open/.test(name) && /^(?!<|linux-vdso)./.test(file);
  const missing = said || failedCalls.find(isInput)?.path;
  if (!missing) return undefined;
  if (inputFile) return `It reads '${missing}', which does not exist. The input is ${inputFile}, in its working folder`;
  const name = path.isAbsolute(missing) || missing.includes("..") ? undefined : missing.replace(/^\.\//, "");
  return name
    ? `It reads ${name}, which does not exist. To serve each case under that name, add --input-file ${name}`
    : `It reads '${missing}', which does not exist. Read stdin, or a plain name served with --input-file NAME`;
}

function writtenFileHint({ verdict, written, outputFile }: Clues): string | undefined {
  if (verdict !== "WA" || written.length === 0) return undefined;
  if (outputFile) return `It wrote ${listFirst(written, 3)}, and the problem asks for ${outputFile}`;
  return `It wrote ${listFirst(written, 3)} instead. To judge that file, add --output-file ${written[0]}`;
}

function uncalledHint({ uncalled }: Clues): string | undefined {
  // Helpers come first.
  const name = uncalled?.at(-1);
  return name && `It defines ${name} and prints nothing. To judge that function, add --function ${name}`;
}

function sanitizerHint({ verdict, stderr }: Clues): string | undefined {
  const [, memory, undefinedBehaviour, assertion] = (verdict === "RE" && SANITIZER.exec(stderr)) || [];
  const found = memory ?? undefinedBehaviour ?? (assertion && `a broken rule of the standard library, ${assertion}`);
  return found && `A sanitizer found: ${clip(found, 200)}`;
}

function otherRuntimeHint({ verdict, stderr }: Clues): string | undefined {
  const name = verdict === "RE" && /^ReferenceError: (Deno|Bun) is not defined/m.exec(stderr)?.[1];
  if (!name) return undefined;
  return `This is code for ${name}, and it is run in Node. Read the input with readFileSync(0, "utf8") from "node:fs", and print with console.log: both work in ${name} too`;
}

function selfForkHint({ verdict, confined, script }: Clues): string | undefined {
  if (
    verdict !== "RE" ||
    !confined ||
    !script ||
    !/\b(fork|spawn|execFile|exec)(Sync)?\b[\s\S]{0,300}stack[-_]size/.test(script.code)
  )
    return undefined;
  return "It starts itself again to get a larger stack, and the sandbox lets it start no process. Add --no-sandbox, or leave that step out: the stack here is as large as the memory limit";
}

function smallMemoryHint({ verdict, script }: Clues): string | undefined {
  if (verdict !== "MLE" || !script || script.memoryMiB >= NODE_NEEDS_MIB) return undefined;
  return `Node alone needs about 40 MiB, so judges allow it more. Add --memory-limit ${Math.ceil(script.memoryMiB) + NODE_NEEDS_MIB}, or "extraMemoryMiB" for the language in tsjudge.json`;
}

/** Sentences, without their full stops. */
export function hintsFor(clues: Clues): string[] {
  const hints = [sanitizerHint, missingFileHint, writtenFileHint, uncalledHint, otherRuntimeHint, smallMemoryHint];
  return [...hints.map((hint) => hint(clues)), selfForkHint(clues) ?? refusalHint(clues)].filter(
    (hint) => hint !== undefined,
  );
}
