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

const HOTEL_PYTHON = `for _ in range(int(input())):
    h, w, n = map(int, input().split())
    print(((n - 1) % h + 1) * 100 + (n - 1) // h + 1)
`;

// All print 1 to 15 questions. oj gives a generator no seed, so they take one where they can.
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

const GENERATOR_PYTHON = `import random, sys
random.seed(*sys.argv[1:])
t = random.randint(1, 15)
print(t)
for _ in range(t):
    h, w = random.randint(1, 99), random.randint(1, 99)
    print(h, w, random.randint(1, h * w))
`;

/** Loaded before the command. The process's figures take in all that it has started and waited for. */
const CPU_RECORDER = `const fs = require("fs");
const ticks = (file, count) => fs.readFileSync(file, "utf8").split(") ")[1].split(" ").slice(11, 11 + count).reduce((a, b) => a + Number(b), 0);
process.on("exit", () => fs.writeFileSync("share", String(ticks("/proc/thread-self/stat", 2) / ticks("/proc/self/stat", 4))));`;

/** Rounds a second over a whole command, start-up included. */
function ourRate(cwd: string, args: string[]): number {
  const command = [process.execPath, "-r", "./recorder.cjs", CLI, "stress", ...args, "--no-save", "--json"];
  const { result, ms } = timed(() => run(cwd, command));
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
    "a.py": HOTEL_PYTHON,
    "b.py": HOTEL_PYTHON,
    "gen.py": GENERATOR_PYTHON,
    "recorder.cjs": CPU_RECORDER,
  });
  const node = (file: string): string => `${process.execPath} ${file}`;
  const compiled = node(precompile(HOTEL, path.join(cwd, "a.cjs")));
  for (const name of ["a", "gen"]) run(cwd, ["g++", "-O2", `${name}.cpp`, "-o", name]);
  const problem = ["-p", path.join(workspaceWith("acm-hotel"), "problems/acm-hotel")];
  // The interpreter itself, as a version manager's script in front of it would slow oj alone.
  const interpreter = run(cwd, ["python3", "-c", "import sys; print(sys.executable)"]).trim();
  const python = (file: string): string => `${interpreter} ${file}`;
  const rateOfOj = {
    ts: () => ojRate(cwd, [node("gen.cjs"), compiled, compiled], 40),
    cpp: () => ojRate(cwd, ["./gen", "./a", "./a"], 600),
    py: () => ojRate(cwd, ["gen.py", "a.py", "b.py"].map(python), 60),
  };
  const rows = (work: string, language: keyof typeof rateOfOj, args: string[], target?: number): Row[] => {
    const shares: number[] = [];
    const ours = (): number => {
      const rate = ourRate(cwd, [`a.${language}`, ...args]);
      shares.push(Number(fs.readFileSync(path.join(cwd, "share"), "utf8")));
      return rate;
    };
    const rates = inTurns(3, ours, rateOfOj[language]);
    const share = median(shares.slice(1));
    const measured = `${groupDigits(Math.round(rates.ours))} rounds a second; oj ${rates.theirs.toFixed(1)}; ${times(rates.ratio)}`;
    return [
      {
        work: `Stress, ${work}`,
        measured,
        ...(target && { target: `${groupDigits(target)}×`, met: rates.ratio >= target }),
      },
      {
        work: "  The main thread's share of CPU",
        measured: `${(100 * share).toFixed(1)}%`,
        target: "5%",
        met: share < 0.05,
      },
    ];
  };
  const small = (ending: string): string[] => ["--against", `b.${ending}`, ...problem, "--max-size", "15"];
  const generated = (ending: string, gen = ending): string[] => ["--against", `b.${ending}`, "--gen", `gen.${gen}`];
  return [
    rows("TypeScript, up to 15 questions from the format", "ts", small("ts"), 4000),
    rows("TypeScript, the same with `--no-guide`", "ts", [...small("ts"), "--no-guide"], 4000),
    rows("TypeScript, with oj's generator as `--gen`", "ts", generated("ts", "cjs"), 3000),
    rows("TypeScript, no flags: all sizes, brute force and reference", "ts", problem),
    rows("C++, up to 15 questions from the format", "cpp", small("cpp"), 30),
    rows("C++, with oj's generator as `--gen`", "cpp", generated("cpp"), 30),
    rows("Python, up to 15 questions from the format", "py", small("py"), 300),
    rows("Python, with oj's generator as `--gen`", "py", generated("py"), 300),
  ].flat();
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
