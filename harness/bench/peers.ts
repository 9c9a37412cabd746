import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { writeAtomically } from "../support/files.js";
import { ENV, run, SCRATCH } from "./measure.js";

let installed: string | undefined;

/** A peer's command, from a throwaway environment, or from the one that BENCH_PEERS names. */
export function peer(name: "oj" | "bt"): string {
  if (!installed) {
    installed = process.env.BENCH_PEERS ?? path.join(SCRATCH, "peers");
    if (!fs.existsSync(installed)) {
      run(SCRATCH, ["python3", "-m", "venv", installed]);
      const packages = ["setuptools", "online-judge-tools", "bapctools"];
      run(SCRATCH, [path.join(installed, "bin/pip"), "install", "-q", ...packages], 0, process.env);
    }
    // oj asks PyPI for updates unless it has done so lately.
    const cache = path.join(ENV.XDG_CACHE_HOME, "online-judge-tools");
    const checked = { time: Math.floor(Date.now() / 1000), version: "0.0.0" };
    const versions = { "online-judge-tools": checked, "online-judge-api-client": checked };
    writeAtomically(path.join(cache, "pypi.json"), JSON.stringify(versions));
  }
  return path.join(installed, "bin", name);
}

/** Peers get JavaScript that is compiled already. */
export function precompile(source: string, target: string): string {
  buildSync({ entryPoints: [source], outfile: target, platform: "node", format: "cjs" });
  return target;
}
