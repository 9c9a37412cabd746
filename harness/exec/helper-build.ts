import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Cache } from "../support/cache.js";
import { errorMessage, throwIfMachineFault } from "../support/errors.js";
import { siblingName } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { DIST } from "../support/installation.js";
import { checkRoom } from "./shortage.js";

const COMPILERS = ["cc", "gcc", "clang"];
/** It takes half a second on a quiet machine. */
const LONGEST_BUILD_MS = 600_000;

/** One of tsjudge's own programs in C. Its source is in dist/, under its name. */
export interface Helper {
  name: "launcher" | "warm host";
  flags: string[];
  /** Run it once on no input, to see that this machine can. */
  isTried?: boolean;
}

export type Obtained = { path: string } | { reason: string };

/** A helper's path, compiled into the cache on first use, or the reason that it cannot be had. */
export async function obtainHelper(cache: Cache, { name, flags, isTried }: Helper): Promise<Obtained> {
  if (process.platform !== "linux") return { reason: `the ${name} needs Linux` };
  const source = fs.readFileSync(path.join(DIST, `${name.replace(" ", "-")}.c`), "utf8");
  const key = hashValue([source, flags, process.arch]);
  const binary = cache.path("launcher", key);
  const hash = cache.hashOf(binary);
  if (hash && hash === cache.read("launcher", `${key}.hash`) && isExecutable(binary)) return { path: binary };

  const { execa } = await import("execa");
  const fresh = siblingName(binary);
  fs.mkdirSync(path.dirname(binary), { recursive: true });
  let reason = `there is no C compiler to build the ${name} with`;
  for (const compiler of COMPILERS) {
    try {
      await execa(compiler, ["-x", "c", "-", "-pipe", ...flags, "-o", fresh], {
        input: source,
        timeout: LONGEST_BUILD_MS,
      });
      if (isTried) await execa(fresh, { input: "", timeout: LONGEST_BUILD_MS });
      cache.write("launcher", `${key}.hash`, cache.hashOf(fresh));
      fs.renameSync(fresh, binary);
      return { path: binary };
    } catch (error) {
      fs.rmSync(fresh, { force: true });
      const { code, stderr } = error as { code?: string; stderr?: string };
      // What the machine lacks at the moment is no reason to do without it.
      throwIfMachineFault(error, `building the ${name}`);
      for (const folder of [path.dirname(binary), os.tmpdir()]) checkRoom(folder, stderr);
      if (code !== "ENOENT") reason = `the ${name} did not build: ${(stderr || errorMessage(error)).split("\n")[0]}`;
    }
  }
  return { reason };
}

function isExecutable(file: string): boolean {
  return (fs.statSync(file).mode & 0o100) !== 0;
}
