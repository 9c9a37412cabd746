import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { writeAtomically } from "../support/files.js";

export const ROOT = process.cwd();
export const CLI = path.join(ROOT, "dist/cli.cjs");
export const SCRATCH = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "bench-")));
/** The same for every contender. */
export const ENV = {
  PATH: process.env.PATH ?? "",
  HOME: os.homedir(),
  LANG: "C.UTF-8",
  XDG_CACHE_HOME: path.join(SCRATCH, "cache"),
};

export interface Row {
  work: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "work-"));
  for (const [name, content] of Object.entries(files)) writeAtomically(path.join(folder, name), content);
  return folder;
}

export function workspaceWith(...ids: string[]): string {
  const folder = folderWith();
  for (const part of ids.flatMap((id) => [`problems/${id}`, `solutions/${id}`])) {
    fs.cpSync(path.join(ROOT, part), path.join(folder, part), { recursive: true });
  }
  return folder;
}

/** Runs a command to its end. A figure from a command that went wrong would be worthless, so that throws. */
export function run(cwd: string, [command, ...args]: string[], expectedStatus = 0, env: object = {}): string {
  const result = spawnSync(command!, args, { cwd, env: { ...ENV, ...env }, encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.status === expectedStatus) return result.stdout;
  throw new Error(
    `${command} ${args.join(" ")} gave ${result.status}:\n${result.stdout?.slice(-2000)}${result.stderr?.slice(-2000)}`,
  );
}

export const tsjudge = (cwd: string, args: string[], expectedStatus = 0): string =>
  run(cwd, [process.execPath, CLI, ...args], expectedStatus);

export function timed<T>(work: () => T): { result: T; ms: number } {
  const started = performance.now();
  return { result: work(), ms: performance.now() - started };
}

export const timeMs = (work: () => unknown): number => timed(work).ms;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

export const medianMs = (times: number, work: () => unknown): number =>
  median(Array.from({ length: times }, () => timeMs(work)));

export type Contest = Record<"ours" | "theirs" | "ratio", number>;

/** Takes the two measures in turns, so that both meet the same noise, after one turn to warm up. */
export function inTurns(turns: number, ours: () => number, theirs: () => number): Contest {
  const pairs = Array.from({ length: turns + 1 }, () => [ours(), theirs()] as const).slice(1);
  return {
    ours: median(pairs.map(([a]) => a)),
    theirs: median(pairs.map(([, b]) => b)),
    ratio: median(pairs.map(([a, b]) => a / b)),
  };
}

export const race = (turns: number, ours: () => unknown, theirs: () => unknown): Contest =>
  inTurns(
    turns,
    () => timeMs(ours),
    () => timeMs(theirs),
  );

export const times = (ratio: number): string => `${ratio >= 100 ? Math.round(ratio) : ratio.toFixed(2)}×`;
const EMPTY_SCRIPT = path.join(folderWith({ "empty.cjs": "" }), "empty.cjs");
export const bareNode = (): string => run(SCRATCH, [process.execPath, EMPTY_SCRIPT]);

/** Small cases of the hotel problem, with answers. */
export function hotelCases(count: number, folder: string, answerExtension = "ans"): Record<string, string> {
  const files: Record<string, string> = {};
  for (let n = 1; n <= count; n++) {
    const guest = 1 + (n % 9801);
    files[`${folder}/${n}.in`] = `1\n99 99 ${guest}\n`;
    files[`${folder}/${n}.${answerExtension}`] = `${100 * (((guest - 1) % 99) + 1) + Math.ceil(guest / 99)}\n`;
  }
  return files;
}

export const HOTEL = path.join(ROOT, "solutions/acm-hotel/reference.ts");

/** The floor: bare processes on these inputs, one job for each core, with nothing measured or compared. */
export function bareRuns(cwd: string, command: string, inputs: string[], jobs = os.availableParallelism()): void {
  const commands = inputs.map((input) => `${command} <${input} >/dev/null`);
  const job = (_: unknown, at: number): string => `(${commands.filter((_line, n) => n % jobs === at).join("\n")}) &`;
  writeAtomically(path.join(cwd, "floor.sh"), `${Array.from({ length: jobs }, job).join("\n")}\nwait\n`);
  run(cwd, ["sh", "floor.sh"]);
}

/** A language whose runs take a millisecond, for work that needs tens of thousands of them but does not time them. */
export const AWK = {
  settings: {
    "tsjudge.json": JSON.stringify({
      languages: { awk: { extensions: [".awk"], tool: ["awk"], run: ["{tool}", "-f", "{main}"] } },
    }),
  },
  hotel: (floors: string): string => `NR > 1 { print (($3 - 1) % ${floors} + 1) * 100 + int(($3 - 1) / $1) + 1 }\n`,
};
