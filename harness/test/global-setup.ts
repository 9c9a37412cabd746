import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The tests drive the built CLI, with a cache of their own. */
export default function setup() {
  execSync("npm run --silent build", { stdio: "inherit" });
  const cache = fs.mkdtempSync(path.join(os.tmpdir(), "test-cache-"));
  process.env.TSJUDGE_CACHE = cache;
  return () => fs.rmSync(cache, { recursive: true, force: true });
}
