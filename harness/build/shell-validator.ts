// A package's validator that brings scripts called build and run. Like any validator, it is trusted.

import fs from "node:fs";
import path from "node:path";
import { toolProgram } from "../exec/command.js";
import type { Executor } from "../exec/executor.js";
import type { Cache } from "../support/cache.js";
import { JudgeError } from "../support/errors.js";
import { isFile, readHead } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { cleanBytes } from "../support/saved-text.js";
import { clip } from "../support/text.js";
import type { Built } from "./types.js";

const BUILD_MS = 120_000;

/** A script with no first line that names its interpreter is the shell's. */
const commandOf = (file: string): string[] =>
  /^(2321|7f45|cffa|cafe)/.test(readHead(file, 2).toString("hex")) ? [file] : ["/bin/sh", file];

/** `script` is one of the two, and `others` are the rest of its folder. */
export async function buildShellValidator(
  { cache, executor }: { cache: Cache; executor: Executor },
  script: string,
  others: string[],
): Promise<Built> {
  if (process.platform === "win32")
    throw new JudgeError(
      `${script}: a validator's build and run scripts need a POSIX shell. Judge this package on Linux or macOS.`,
    );
  const files = [script, ...others].map((file) => [path.relative(path.dirname(script), file), file] as const);
  // Its scripts may call any tool, and Node above all.
  const PATH = [process.env.PATH, path.dirname(process.execPath)].join(path.delimiter);
  const id = hashValue(files.map(([name, file]) => [name, cache.hashOf(file)]));
  let folder = cache.read<string>("sources", id);
  if (!folder || !isFile(path.join(folder, "run"))) {
    folder = cache.newFolder("builds", id);
    for (const [name, file] of files) {
      const bytes = fs.readFileSync(file);
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      // A zip or a checkout on Windows loses the right to run, and adds CR.
      fs.writeFileSync(
        path.join(folder, name),
        /^(build|run)$/.test(name) && !bytes.includes(0) ? cleanBytes(bytes) : bytes,
        { mode: 0o755 },
      );
    }
    if (isFile(path.join(folder, "build"))) {
      const { execa } = await import("execa");
      const [command, ...args] = commandOf(path.join(folder, "build"));
      const { failed, all, shortMessage } = await execa(command!, args, {
        cwd: folder,
        env: { PATH },
        all: true,
        stdin: "ignore",
        reject: false,
        timeout: BUILD_MS,
        cancelSignal: executor.signal,
      });
      executor.signal.throwIfAborted();
      if (failed)
        throw new JudgeError(
          `The validator's script, ${path.join(script, "../build")}, failed:\n${clip(all || shortMessage || "", 4000)}`,
        );
    }
    if (!isFile(path.join(folder, "run"))) throw new JudgeError(`${script} made no file called run. Have it make one.`);
    cache.write("sources", id, folder);
  }
  const run = path.join(folder, "run");
  const program = { ...toolProgram(commandOf(run), [], { PATH }), id };
  return { ok: true, program, source: script, folder, outputs: [run], inputs: [script, ...others] };
}
