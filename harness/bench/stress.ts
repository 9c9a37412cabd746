import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { StressResult } from "../search/results.js";
import { sum } from "../support/collections.js";
import { groupDigits } from "../support/text.js";
import { formatBytes, formatDuration } from "../support/units.js";
import {
  CLI,
  ENV,
  folderWith,
  HOTEL,
  inTurns,
  median,
  medianMs,
  type Row,
  run,
  timed,
  timeMs,
  times,
  tsjudge,
  workspaceWith,
} from "./measure.js";
import { peer, precompile } from "./peers.js";

export const HOTEL_CPP = `#include <iostream>
int main() { int t, h, w, n; std::cin >> t; while (t-- && std::cin >> h >> w >> n) std::cout << ((n - 1) % h + 1) * 100 + (n - 1) / h + 1 << "\\n"; }`;

// Both print 1 to 15 questions. oj gives a generator no seed, so they take one where they can.
const GENERATOR_JS = `let state = Number(process.argv[2] ?? process.pid);
const upTo = (n) => 1 + ((state = (state * 48271) % 2147483647) % n);
const questions = Array.from({ length: upTo(15) }, () => { const h = upTo(99), w = upTo(99); return h + " " + w + " " + upTo(h * w); });
console.log(questions.length + "\\n" + questions.join("\\n"));`;
const GENERATOR_CPP = `#include <cstdlib>
#include <iostream>
#include <unistd.h>
int main(int argc, char **argv) {
  srand(argc > 1 ? atoi(argv[1]) : getpid());
  int t = rand() % 15 + 1;
  std::cout << t << "\\n";
  while (t--) { int h = rand() % 99 + 1, w = rand() % 99 + 1; std::cout << h << " " << w << " " << rand() % (h * w) + 1 << "\\n"; }
}`;

/** Rounds a second over a whole command, start-up included. */
function ourRate(cwd: string, args: string[]): number {
  const { result, ms } = timed(() => tsjudge(cwd, ["stress", ...args, "--no-save", "--json"]));
  return (1000 * (JSON.parse(result) as StressResult).rounds) / ms;
}

function ojRate(cwd: string, [generator, solution, oracle]: string[], rounds: number): number {
  // oj searches until it finds a failure, so its rounds are counted from inside, with its start-up left out.
  const found = folderWith();
  const script = `import itertools, os, runpy, sys, time
import onlinejudge_command.subcommand.generate_input as command
hack, counter, began = command.try_hack_once, itertools.count(1), time.time()
def counted_hack(*args, **named):
    result = hack(*args, **named)
    if next(counter) == ${rounds}: os.write(1, b"rate %f\\n" % (${rounds} / (time.time() - began))); os._exit(0)
    return result
command.try_hack_once = counted_hack
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")`;
  const python = path.join(path.dirname(peer("oj")), "python");
  const args = ["generate-input", "-d", found, "-j", String(os.availableParallelism())];
  const programs = ["--hack-actual", solution!, "--hack-expected", oracle!, generator!];
  return Number(/rate ([\d.]+)/.exec(run(cwd, [python, "-c", script, peer("oj"), ...args, ...programs]))![1]);
}

export function benchStress(): Row[] {
  const source = fs.readFileSync(HOTEL);
  const cwd = folderWith({
    "a.ts": source,
    "b.ts": source,
    "gen.cjs": GENERATOR_JS,
    "a.cpp": HOTEL_CPP,
    "b.cpp": HOTEL_CPP,
    "gen.cpp": GENERATOR_CPP,
  });
  const node = (file: string): string => `${process.execPath} ${file}`;
  const compiled = node(precompile(HOTEL, path.join(cwd, "a.cjs")));
  for (const name of ["a", "gen"]) run(cwd, ["g++", "-O2", `${name}.cpp`, "-o", name]);
  const problem = ["-p", path.join(workspaceWith("acm-hotel"), "problems/acm-hotel")];
  const rateOfOj = {
    js: () => ojRate(cwd, [node("gen.cjs"), compiled, compiled], 40),
    cpp: () => ojRate(cwd, ["./gen", "./a", "./a"], 600),
  };
  const row = (work: string, args: string[], theirs: () => number, target?: number): Row => {
    const rates = inTurns(3, () => ourRate(cwd, args), theirs);
    const measured = `${groupDigits(Math.round(rates.ours))} rounds a second; oj ${rates.theirs.toFixed(1)}; ${times(rates.ratio)}`;
    return {
      work: `Stress, ${work}`,
      measured,
      ...(target && { target: `${groupDigits(target)}×`, met: rates.ratio >= target }),
    };
  };
  const small = [...problem, "--max-size", "15", "--time", "5s"];
  const pair = (ending: string): string[] => [`a.${ending}`, "--against", `b.${ending}`];
  const generated = (ending: string): string[] => ["--gen", `gen.${ending}`, "--time", "5s"];
  return [
    row("TypeScript, up to 15 questions from the format", [...pair("ts"), ...small], rateOfOj.js, 2000),
    row("TypeScript, with oj's generator as `--gen`", [...pair("ts"), ...generated("cjs")], rateOfOj.js, 2000),
    row("TypeScript, no flags: all sizes, brute force and reference", ["a.ts", ...problem], rateOfOj.js),
    row("C++, up to 15 questions from the format", [...pair("cpp"), ...small], rateOfOj.cpp, 3),
    row("C++, with oj's generator as `--gen`", [...pair("cpp"), ...generated("cpp")], rateOfOj.cpp, 3),
  ];
}

export function benchShrink(): Row[] {
  const cwd = workspaceWith("ants", "acm-hotel");
  tsjudge(cwd, ["validate"]);
  const rows = [
    "acm-hotel/floor-zero.ts",
    "acm-hotel/half-mended.ts",
    "ants/pass-through.ts",
    "ants/string-sort.ts",
  ].map((name): Row => {
    const ms = median(
      [1, 2, 3, 4, 5, 6, 7].map((seed) =>
        timeMs(() => tsjudge(cwd, ["stress", `solutions/${name}`, "--no-save", "--seed", `${seed}`], 1)),
      ),
    );
    return {
      work: `From command to smallest counterexample, ${name}`,
      measured: formatDuration(ms),
      target: "under 1 s",
      met: ms < 1000,
    };
  });
  const large = fs.readdirSync(path.join(cwd, "problems/ants/tests")).find((name) => name.endsWith("max-random.in"));
  const args = ["shrink", "solutions/ants/string-sort.ts", `problems/ants/tests/${large}`, "--no-save", "--json"];
  const ants = Number.parseInt((JSON.parse(tsjudge(cwd, args, 1)) as StressResult).found!.input, 10);
  const ms = medianMs(3, () => tsjudge(cwd, args, 1));
  return [
    ...rows,
    {
      work: "Shrink 100,000 ants",
      measured: `${formatDuration(ms)}, to ${ants} ants`,
      target: "under 5 s, 3 ants",
      met: ms < 5000 && ants <= 3,
    },
  ];
}

function residentBytes(pid: number | string): number {
  try {
    const read = (name: string): string => fs.readFileSync(`/proc/${pid}/${name}`, "utf8");
    const children = read(`task/${pid}/children`).match(/\d+/g) ?? [];
    return 1024 * Number(/VmRSS:\s*(\d+)/.exec(read("status"))?.[1] ?? 0) + sum(children.map(residentBytes));
  } catch {
    return 0;
  }
}

export async function benchSoak(): Promise<Row[]> {
  const cwd = workspaceWith("acm-hotel");
  fs.copyFileSync(HOTEL, path.join(cwd, "a.ts"));
  const child = spawn(process.execPath, [CLI, "stress", "a.ts", "-p", "acm-hotel", "--time", "5m"], {
    cwd,
    env: ENV,
    stdio: "ignore",
  });
  const samples: number[] = [];
  for (await sleep(1000); child.exitCode === null; await sleep(1000)) samples.push(residentBytes(child.pid!));
  if (child.exitCode !== 0) throw new Error(`The five-minute run gave ${child.exitCode}.`);
  const [early, late] = [median(samples.slice(30, 90)), median(samples.slice(-62, -2))];
  const measured = `${formatBytes(early)} after one minute, ${formatBytes(late)} in the last`;
  return [
    { work: "Memory of all processes in a five-minute stress run", measured, target: "flat", met: late < 1.15 * early },
  ];
}
