import fs from "node:fs";
import { expect, test } from "vitest";
import { generate, stress, validate } from "../../index.js";
import { eventually, folderWith, isRunning, read, SUM, sumWorkspace, tsjudge, tsjudgeJson } from "../helpers.js";

function workspace(before, condition = "true") {
  const format = 'export default format().line({ N: int(1, 5) }).row("A", "N", int(-9, 9))';
  return sumWorkspace({
    "problems/sum/format.ts": `import { format, int } from "tsjudge";\n${before}\n${format}.require("it", () => ${condition});`,
    "solutions/sum/reference.js": SUM,
  });
}

/** It would end by itself, in case the test fails. */
const SPIN = "const spin = () => { for (const end = Date.now() + 100_000; Date.now() < end; ); };";

test("what a format prints goes to a note, and stdout stays one JSON document", async () => {
  const printing =
    'console.log("a"); process.stdout.write("b\\n"); require("fs").writeSync(1, "c\\n"); console.error("d");';
  expect(await tsjudgeJson(workspace(printing), ["validate", "sum"])).toMatchObject({
    ok: true,
    said: expect.stringContaining("format.ts printed:\na\nb\nc\nd"),
  });
});

test.concurrent.each([
  ["in a condition", SPIN, "spin()"],
  ["at the top level", `${SPIN} spin();`, "true"],
])("a loop %s ends a search with JE, when its time is up", async (_, before, condition) => {
  await expect(
    stress("solutions/sum/good.js", { cwd: workspace(before, condition), timeMs: 100 }),
  ).rejects.toMatchObject({
    name: "JudgeError",
    message: expect.stringMatching(/format\.ts: it gave no result in .* endless loop/),
  });
});

test.each([[["stress", "solutions/sum/good.js", "--time", "5m"]], [["gen", "sum"]]])(
  "Ctrl-C ends %j, and its format's process, in the middle of a loop",
  async (args) => {
    const file = `${folderWith()}/pid`;
    const note = `require("fs").writeFileSync(${JSON.stringify(file)}, process.pid + "\\n");`;
    const command = tsjudge(workspace(`${SPIN} ${note}`, "spin()"), args);
    const pid = await eventually(() => fs.existsSync(file) && /\d+(?=\n)/.exec(read(file))?.[0]);
    command.kill("SIGINT");
    expect((await command).exitCode).toBe(130);
    expect(isRunning(pid)).toBe(false);
  },
);

test.each([
  ["exits", "process.exit(0);", /format\.ts: .*its process exited with status 0/],
  ["has an async condition", 'format().require("late", async () => true);', /the condition "late" cannot be async/],
  ["throws", "null.x;", /format\.ts:2:\d+: .*it threw TypeError/],
])("a format that %s is JE, and the caller's process lives on", async (_, before, message) => {
  await expect(generate("sum", { cwd: workspace(before) })).rejects.toThrow(message);
});

test("a format cannot change the harness's own built-ins", async () => {
  expect(await validate("sum", { cwd: workspace("Array.prototype.marked = 1;") })).toMatchObject([{ faults: [] }]);
  expect([].marked).toBeUndefined();
});

test("a format that is slow, but not stuck, gives fewer rounds and no JE", async () => {
  const slow = "const wait = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);";
  const { found, rounds } = await stress("solutions/sum/good.js", {
    cwd: workspace(slow, "wait()"),
    timeMs: 100,
    jobs: 1,
  });
  expect([found, rounds > 0]).toEqual([null, true]);
});

test("a format finds files beside it, and its stderr is shown however much else it prints", async () => {
  const printing =
    'console.error(require("fs").readFileSync(__dirname + "/samples/1.ans", "utf8")); console.log("x".repeat(5000));';
  expect((await tsjudge(workspace(printing), ["validate", "sum"])).stderr).toMatch(/x…\n6$/);
});
