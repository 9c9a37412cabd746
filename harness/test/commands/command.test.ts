import path from "node:path";
import { expect, test } from "vitest";
import { withShortPaths } from "../../commands/command.js";
import { folderWith, SUM, SUM_CASE, sumWorkspace, tsjudge, tsjudgeJson, within } from "../helpers.js";

test("paths are shortened in messages, and never in what a program read or printed", () => {
  const result = { message: "/w/a.ts:1", cases: [{ stderr: "at /w/a.ts" }], input: "/w/a.ts", actual: "/w/a.ts" };
  expect(withShortPaths(result, "/w")).toEqual({ ...result, message: "a.ts:1", cases: [{ stderr: "at a.ts" }] });
});

test("a stored compile error or stack trace names its file from wherever the command is run", async () => {
  const cwd = sumWorkspace({ "solutions/sum/bad.ts": "const x = ;", "solutions/sum/crash.ts": "null!.x;" });
  const placesFrom = async (folder) => {
    const [bad, crash] = (await tsjudgeJson(path.join(cwd, folder), ["test"])).solutions.map((it) => it.judgement);
    return [bad.message, crash.cases[0].stderr].map((text) => /[^\s(]*\.ts:1/.exec(text)[0]);
  };
  expect(await placesFrom(".")).toEqual(["solutions/sum/bad.ts:1", "solutions/sum/crash.ts:1"]);
  expect(await placesFrom("solutions/sum")).toEqual(["bad.ts:1", "crash.ts:1"]);
});

test("a command exits when one build fails while another is still under way", async () => {
  const slow = { extensions: [".slow"], tool: ["sh"], compile: ["{tool}", "-c", "sleep 1"], run: ["{tool}", "{main}"] };
  const cwd = folderWith({
    ...within("problems/sum/samples", SUM_CASE),
    "tsjudge.json": JSON.stringify({ languages: { slow } }),
    "gen.js": "console.log('1 1')",
    ...within("solutions/sum", { "a.js": SUM, "brute.ts": "const x = ;", "reference.slow": "echo 1" }),
  });
  expect(await tsjudge(cwd, ["stress", "solutions/sum/a.js", "--gen", "gen.js", "-j", "1"])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("brute.ts, does not compile"),
  });
});
