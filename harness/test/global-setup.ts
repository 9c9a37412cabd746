import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The tests drive the built CLI, with a cache of their own. All their folders are made in one, which goes at the end. */
export default function setup() {
  execSync("npm run --silent build", { stdio: "inherit" });
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tests-")));
  // One test runs as another user.
  fs.chmodSync(folder, 0o755);
  Object.assign(process.env, { TEST_FOLDER: folder, TSJUDGE_CACHE: path.join(folder, "cache") });
  // A version manager's shim is asked anew by every command, so it is asked once here for all of them.
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).stdout?.trim();
  if (python && !process.env.PATH.split(path.delimiter).includes(path.dirname(python)))
    process.env.PATH = path.dirname(python) + path.delimiter + process.env.PATH;
  // No compiler may be left running in the background.
  process.env.TSJUDGE_PRECOMPILE = "0";
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
