import { execSync } from "node:child_process";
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
  // No compiler may be left running in the background.
  process.env.TSJUDGE_PRECOMPILE = "0";
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
