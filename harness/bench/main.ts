// npm run bench [-- name…]. Run it while the machine does nothing else.

import os from "node:os";
import { removeTree } from "../support/files.js";
import { benchAudit } from "./audit.js";
import { benchDrafts } from "./drafts.js";
import { benchFormat } from "./format.js";
import { benchFunctions } from "./functions.js";
import { benchGrade, benchLargeClass } from "./grade.js";
import { benchHardBugs, benchRightSolutions, benchWitnesses } from "./hard-bugs.js";
import { type Row, SCRATCH } from "./measure.js";
import { benchQueue } from "./queue.js";
import { benchRegress, benchRegressGrowth } from "./regress.js";
import { benchMeasurement, benchRun } from "./run.js";
import { benchSimilar } from "./similar.js";
import { benchShrink, benchSoak, benchStress } from "./stress.js";

const BENCHMARKS: Record<string, () => Iterable<Row> | Promise<Row[]>> = {
  run: benchRun,
  measure: benchMeasurement,
  regress: benchRegress,
  grade: benchGrade,
  similar: benchSimilar,
  queue: benchQueue,
  audit: benchAudit,
  stress: benchStress,
  shrink: benchShrink,
  functions: benchFunctions,
  drafts: benchDrafts,
  "hard-bugs": benchHardBugs,
  witnesses: benchWitnesses,
  "right-solutions": benchRightSolutions,
  format: benchFormat,
  soak: benchSoak,
  "regress-growth": benchRegressGrowth,
  "large-class": benchLargeClass,
};

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
  const unknown = names.find((name) => !(name in BENCHMARKS));
  if (unknown)
    throw new Error(`There is no benchmark "${unknown}". Choose from ${Object.keys(BENCHMARKS).join(", ")}.`);
  console.log(`${os.availableParallelism()} cores, ${os.cpus()[0]?.model}, Node ${process.version}\n`);
  console.log("| Work | Measured | Target | Met |\n|---|---|---|---|");
  for (const name of names) {
    for (const { work, measured, target = "", met } of await BENCHMARKS[name]!()) {
      console.log(`| ${work} | ${measured} | ${target} | ${met === undefined ? "" : met ? "yes" : "**no**"} |`);
    }
  }
} finally {
  removeTree(SCRATCH);
}
