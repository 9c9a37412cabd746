import fs from "node:fs";
import path from "node:path";
import { matches } from "../compare/difference.js";
import type { Judgement } from "../judge/types.js";
import { listFolder, removeTree } from "../support/files.js";
import { MIB } from "../support/text.js";
import { formatDuration } from "../support/units.js";
import {
  bareNode,
  bareRuns,
  CLI,
  type Contest,
  folderWith,
  HOTEL,
  hotelCases,
  inTurns,
  median,
  type Row,
  race,
  run,
  timeMs,
  times,
  tsjudge,
} from "./measure.js";
import { peer, precompile } from "./peers.js";
import { HOTEL_CPP } from "./stress.js";

const inputsOf = (files: object): string[] => Object.keys(files).filter((name) => name.endsWith(".in"));
/** `target` is the highest ratio that is good enough. */
function rowOf(work: string, { ours, theirs, ratio }: Contest, other: string, target?: number): Row {
  const measured = `${formatDuration(ours)}; ${other} ${formatDuration(theirs)}; ${times(ratio)}`;
  return { work, measured, ...(target && { target: `${target}×`, met: ratio <= target }) };
}

function fortyCases(): Row[] {
  const cases = hotelCases(40, "test", "out");
  const cwd = folderWith({ ...cases, "a.ts": fs.readFileSync(HOTEL) });
  const compiled = `${process.execPath} ${precompile(HOTEL, path.join(cwd, "a.cjs"))}`;
  const floor = (): void => bareRuns(cwd, compiled, inputsOf(cases), 2);
  const icpc = folderWith({
    "hotel/problem.yaml":
      "problem_format_version: 2025-09\nname: Hotel\nuuid: 00000000-0000-4000-8000-000000000000\nlimits: { time_limit: 1, memory: 65536 }\n",
    "hotel/statement/problem.en.tex": "\\problemname{Hotel}\n",
    "hotel/submissions/accepted/a.js": fs.readFileSync(path.join(cwd, "a.cjs")),
    "languages.yaml": `javascript:\n  name: JavaScript\n  priority: 500\n  files: "*.js"\n  compile: "true {files}"\n  run: "node {mainfile}"\npython3:\n  compile: "true {files}"\n  run: "python3 {mainfile}"\n`,
    ...hotelCases(40, "hotel/data/secret"),
  });
  const ours = race(9, () => tsjudge(cwd, ["run", "a.ts", "-j", "2"]), floor);
  const oj = race(5, () => run(cwd, [peer("oj"), "test", "-c", compiled, "-j", "2"]), floor);
  const btRun = [peer("bt"), "run", "--no-generate", "--no-bar", "-j", "2"];
  const bt = race(3, () => run(path.join(icpc, "hotel"), btRun, 0, { TMPDIR: icpc }), floor);
  return [
    rowOf("40 small TypeScript cases, 2 jobs", ours, "floor", 1.1),
    rowOf("The same with oj, precompiled", oj, "floor"),
    rowOf("The same with BAPCtools, precompiled", bt, "floor"),
  ];
}

function afterAnEdit(): Row {
  const cwd = folderWith(hotelCases(3, "test", "out"));
  const compiled = `${process.execPath} ${precompile(HOTEL, path.join(cwd, "a.cjs"))}`;
  const editAndRun = (): void => {
    fs.writeFileSync(path.join(cwd, "a.ts"), `${fs.readFileSync(HOTEL)}// ${performance.now()}\n`);
    tsjudge(cwd, ["run", "a.ts"]);
  };
  const result = race(9, editAndRun, () => run(cwd, [peer("oj"), "test", "-c", compiled, "-j", "2"]));
  return rowOf("Edit, then `run` on 3 cases, compiling included", result, "oj precompiled", 0.4);
}

const HOTEL_WITH_BITS = HOTEL_CPP.replace("<iostream>", "<bits/stdc++.h>");
const LONGEST_WAIT_S = 120;

/** Until the background process has made the header and let go of its lock, so that it disturbs no other measure. */
function waitForHeader(cache: string): void {
  for (let waited = 0; waited < LONGEST_WAIT_S; waited++) {
    run(cache, ["sleep", "1"]);
    const entries = listFolder(path.join(cache, "compilers"));
    const hasHeader = entries.some((entry) => fs.existsSync(path.join(entry.path, "bits/stdc++.h.gch")));
    if (hasHeader && !entries.some(({ name }) => name.endsWith(".lock"))) return;
  }
  throw new Error("No precompiled header was made.");
}

function withPrecompiledHeader(): Row[] {
  const cwd = folderWith(hotelCases(3, "test", "out"));
  const editAndRun = (env: object): void => {
    fs.writeFileSync(path.join(cwd, "a.cpp"), `${HOTEL_WITH_BITS} // ${performance.now()}\n`);
    run(cwd, [process.execPath, CLI, "run", "a.cpp"], 0, env);
  };
  const firstRunMs = (precompiles: boolean): number => {
    const cache = folderWith();
    const ms = timeMs(() => editAndRun({ TSJUDGE_CACHE: cache, TSJUDGE_PRECOMPILE: precompiles ? "1" : "0" }));
    if (precompiles) waitForHeader(cache);
    removeTree(cache);
    return ms;
  };
  const firstRun = inTurns(
    5,
    () => firstRunMs(true),
    () => firstRunMs(false),
  );

  const cache = folderWith();
  editAndRun({ TSJUDGE_CACHE: cache });
  waitForHeader(cache);
  const edit = race(
    7,
    () => editAndRun({ TSJUDGE_CACHE: cache }),
    () => run(cwd, ["g++", "-O2", "-std=gnu++20", "a.cpp", "-o", "a"]),
  );
  return [
    rowOf("Edit C++ with bits/stdc++.h, then `run` on 3 cases", edit, "plain g++, compiling only", 0.4),
    // The margin is for the noise between two runs of a compiler.
    rowOf("The same as the first run, with an empty cache", firstRun, "`TSJUDGE_PRECOMPILE=0`", 1.05),
  ];
}

function thousandCases(): Row {
  const cases = hotelCases(1000, "test");
  const cwd = folderWith({ ...cases, "a.cpp": HOTEL_CPP });
  run(cwd, ["g++", "-O2", "-static", "a.cpp", "-o", "a"]);
  const { ours, theirs } = race(
    5,
    () => tsjudge(cwd, ["run", "a.cpp"]),
    () => bareRuns(cwd, "./a", inputsOf(cases)),
  );
  const extraMs = (ours - theirs) / 1000;
  return {
    work: "1,000 small C++ cases",
    measured: `${formatDuration(ours)}; floor ${formatDuration(theirs)}; ${extraMs.toFixed(2)} ms a case more`,
    target: "1 ms",
    met: extraMs <= 1,
  };
}

function largeOutputs(): Row {
  const text = Buffer.alloc(100e6, "1234567 89\n");
  const cwd = folderWith({ a: text, b: text });
  const compare = (): void => {
    if (!matches({ file: `${cwd}/a` }, { file: `${cwd}/b` }, { mode: "lines" }))
      throw new Error("Equal outputs did not match.");
  };
  const result = race(7, compare, () => run(cwd, ["cmp", "a", "b"]));
  return rowOf("Compare two equal 100 MB outputs, `lines`", result, "`cmp`", 5);
}

export function benchRun(): Row[] {
  const startUps = ["--help", "--version"].map((flag): Row => {
    const result = race(21, () => tsjudge(folderWith(), [flag]), bareNode);
    return rowOf(`\`${flag}\``, result, "bare Node", 2.5);
  });
  return [...fortyCases(), afterAnEdit(), ...withPrecompiledHeader(), thousandCases(), ...startUps, largeOutputs()];
}

/**
 * GNU time and the launcher each measure runs of their own. A fixed amount of work varies from run to run by more than
 * the target, so the program spins until its own CPU clock shows 300 ms.
 */
export function benchMeasurement(): Row[] {
  const source =
    "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\nchar *volatile kept;\nint main(void) { memset(kept = malloc(60 << 20), 1, 60 << 20); unsigned long x = 1; while (clock() < 0.3 * CLOCKS_PER_SEC) for (int i = 0; i < 100000; i++) x = x * x + 1; return x == 4; }";
  const cwd = folderWith({ "a.c": source, "1.in": "", "1.ans": "" });
  run(cwd, ["gcc", "-O2", "-static", "a.c", "-o", "a"]);
  const pairs = Array.from({ length: 11 }, () => {
    const { cpuMs, peakBytes } = (JSON.parse(tsjudge(cwd, ["run", "a.c", "-p", ".", "--json"])) as Judgement).cases[0]!;
    run(cwd, ["/usr/bin/time", "-o", "time.txt", "-f", "%U %S %M", "./a"]);
    const [user, system, peakKiB] = fs.readFileSync(`${cwd}/time.txt`, "utf8").split(" ").map(Number);
    return { cpuMs: cpuMs!, theirMs: 1000 * (user! + system!), gapMiB: Math.abs(peakBytes! - 1024 * peakKiB!) / MIB };
  });
  const medianOf = (key: keyof (typeof pairs)[0]): number => median(pairs.map((pair) => pair[key]));
  const [ours, theirs, gapMiB] = [medianOf("cpuMs"), medianOf("theirMs"), medianOf("gapMiB")];
  return [
    {
      work: "Reported CPU time",
      measured: `${formatDuration(ours)}; GNU time ${formatDuration(theirs)}`,
      target: "5% or 5 ms",
      met: Math.abs(ours - theirs) <= Math.max(5, theirs / 20),
    },
    {
      work: "Reported memory, of 61 MiB",
      measured: `${gapMiB.toFixed(2)} MiB from GNU time`,
      target: "2 MB",
      met: gapMiB <= 1.9,
    },
  ];
}
