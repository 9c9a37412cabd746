import { execa } from "execa";
import { expect, test } from "vitest";
import { judge } from "../../index.js";
import { CLI, casesOf, eventually, folderWith, SUM, SUM_CASE, tsjudge } from "../helpers.js";

test("--input needs no problem, and stdout is the program's alone", async () => {
  const cwd = folderWith({ "a.js": `${SUM} console.error("aside"); process.stdout.write("\\x1b end");` });
  const { stdout, stderr, exitCode } = await tsjudge(cwd, ["run", "a.js", "--input", "-"], { input: "2\r\n4 5" });
  expect([exitCode, stdout, stderr]).toEqual([0, "9\n\x1b end", "aside"]);
});

test("one case can be judged alone", async () => {
  const cwd = folderWith({ "a.js": SUM, ...casesOf({ 1: 1, 2: 2, 12: 3 }) });
  expect((await judge("a.js", { cwd, case: "2" })).cases.map(({ name }) => name)).toEqual(["2"]);
  await expect(judge("a.js", { cwd, case: "3" })).rejects.toThrow(/no case "3"/);
});

test("Node's own stack can be asked for", async () => {
  const cwd = folderWith({ ...SUM_CASE, "a.js": "const f = (n) => (n ? 1 + f(n - 1) : 0); console.log(f(1e5) && 6);" });
  const [usual, small] = [await judge("a.js", { cwd }), await judge("a.js", { cwd, nodeStack: true })];
  expect([usual.verdict, small.verdict]).toEqual(["AC", "RE"]);
});

test("--inspect waits for a debugger, beyond the time limit", async () => {
  const cwd = folderWith({ ...SUM_CASE, "a.ts": SUM });
  const port = 20_000 + (process.pid % 10_000);
  const run = execa(process.execPath, [CLI, "run", "a.ts", `--inspect=${port}`, "-t", "1ms"], { cwd, reject: false });
  let said = "";
  run.stderr.on("data", (text) => (said += text));
  await eventually(() => said.includes("ws://"));
  const client = execa(process.execPath, ["inspect", `127.0.0.1:${port}`], { reject: false });
  let shown = "";
  client.stdout.on("data", (text) => (shown += text));
  await eventually(() => shown.includes("Break on start"));
  client.stdin.end(".exit\n");
  expect(await run).toMatchObject({ exitCode: 0, stdout: "6" });
  await client;
});

test.each([
  ["readline(); print(readline().split(' ').reduce((a, b) => +a + +b));", {}, "AC", /^/],
  ["Deno.readTextFileSync('/dev/stdin');", {}, "RE", /code for Deno/],
  ["Bun.stdin.text();", {}, "RE", /code for Bun/],
  [SUM, { memoryLimitMiB: 16 }, "MLE", /Node alone needs/],
])("another judge's habit, %j, works or gets a hint", async (source, options, verdict, hint) => {
  const [result] = (await judge("a.js", { cwd: folderWith({ ...SUM_CASE, "a.js": source }), ...options })).cases;
  expect([result.verdict, result.message ?? ""]).toEqual([verdict, expect.stringMatching(hint)]);
});
