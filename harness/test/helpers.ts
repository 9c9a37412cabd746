import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { zipSync } from "fflate";
import { findOnPath } from "../build/toolchain.js";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const CLI = path.join(ROOT, "dist/cli.cjs");
export const PROGRAMS = path.join(import.meta.dirname, "programs");

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A new folder with these files. */
export function folderWith(files = {}) {
  return write(fs.mkdtempSync(path.join(process.env.TEST_FOLDER, "test-")), files);
}

/** A workspace with copies of bundled problems and their solutions. */
export function workspaceWith(...ids) {
  const folder = folderWith();
  for (const part of ids.flatMap((id) => [`problems/${id}`, `solutions/${id}`])) {
    fs.cpSync(path.join(ROOT, part), path.join(folder, part), { recursive: true });
  }
  return folder;
}

export const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

export function tsjudge(cwd, args, options = {}) {
  // Node reads extra certificates at every start, which takes as long as a short command.
  const env = {
    NODE_EXTRA_CA_CERTS: undefined,
    GITHUB_ACTIONS: "",
    FORCE_COLOR: undefined,
    NO_COLOR: undefined,
    COLUMNS: undefined,
    ...options.env,
  };
  return execa(process.execPath, [CLI, ...args], { cwd, reject: false, ...options, env });
}

export async function tsjudgeJson(cwd, args, options) {
  const { stdout, stderr, exitCode } = await tsjudge(cwd, [...args, "--json"], options);
  return { ...JSON.parse(stdout), exitCode, said: stderr };
}

/** For `skipIf`. In CI nothing is skipped, so the test fails instead. */
export const lacks = (...commands) => !process.env.CI && commands.some((command) => !findOnPath(command));

const TOOLS = {
  ".c": "gcc",
  ".cpp": "g++",
  ".cc": "g++",
  ".java": "javac",
  ".py": "python3",
  ".go": "go",
  ".rs": "rustc",
  ".kt": "kotlinc",
  ".cs": "dotnet",
};
export const COMPILES_SLOWLY = /\.(go|java|rs)$/;
export const lacksToolFor = (file) => path.extname(file) in TOOLS && lacks(TOOLS[path.extname(file)]);

export async function eventually(condition) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  throw new Error(`Never came true: ${condition}`);
}

export function isRunning(pid) {
  try {
    return !/\) Z /.test(read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** The problem that most test programs solve: a count, then numbers to add up. */
export const SUM_CASE = { "1.in": "3\n1 2 3\n", "1.ans": "6\n" };
export const READ_NUMBERS =
  'const [, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);';
export const SUM = `${READ_NUMBERS}\nconsole.log(numbers.reduce((a, b) => a + b, 0));\n`;

export function sumWorkspace(files = {}) {
  return folderWith({
    "problems/sum/samples/1.in": "3\n1 2 3\n",
    "problems/sum/samples/1.ans": "6\n",
    "problems/sum/tests/2.in": "2\n5 -7\n",
    "problems/sum/tests/2.ans": "-2\n",
    "solutions/sum/good.js": SUM,
    ...files,
  });
}

export function programsIn(folder) {
  return fs
    .readdirSync(path.join(PROGRAMS, folder))
    .filter((name) => !name.startsWith("_") && name !== "package.json" && name !== "tsconfig.json");
}

/** A zip's bytes. A value may be `[content, options]`, as fflate takes it. */
export function zipOf(files) {
  const bytesOf = (value) => (Array.isArray(value) ? [Buffer.from(value[0]), value[1]] : Buffer.from(value));
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, bytesOf(value)]))));
}

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

/** Cases of the sum problem, each with one number, which is then also its answer. */
export const casesOf = (numbers) =>
  Object.fromEntries(
    Object.entries(numbers).flatMap(([name, n]) => [
      [`${name}.in`, `1\n${n}\n`],
      [`${name}.ans`, `${n}\n`],
    ]),
  );
