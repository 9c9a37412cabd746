import fs from "node:fs";
import { expect, test } from "vitest";
import { toolProgram } from "../../exec/command.js";
import * as library from "../../index.js";
import { stoppingPoints } from "../../judge/limits.js";
import { DEFAULT_LIMITS } from "../../problem/types.js";
import { withSession } from "../../session/session.js";
import { folderWith, SUM } from "../helpers.js";

const request = (code) => ({
  program: toolProgram([process.execPath, "-e", code]),
  limits: stoppingPoints({ ...DEFAULT_LIMITS, timeMs: 60_000 }),
  role: "trusted",
});

test("once a session has closed, nothing starts", async () => {
  const mark = `${folderWith()}/mark`;
  const marking = request(`fs.writeFileSync(${JSON.stringify(mark)}, "")`);
  const { executor } = await withSession({}, async (session) => session);
  await expect(executor.withSlot((slot) => slot.run(marking))).rejects.toThrow("The command has ended.");
  await expect(executor.startResident(marking)).rejects.toThrow("The command has ended.");
  expect(fs.existsSync(mark)).toBe(false);
});

test("closing cancels what runs and what waits, and leaves no temporary file", async () => {
  const { runs, folder } = await withSession({ jobs: 1 }, async ({ executor }) => {
    await executor.withSlot(async () => {});
    const start = () => executor.withSlot((slot) => slot.run(request("setTimeout(() => {}, 60000)")));
    return { runs: Promise.allSettled([start(), start()]), folder: executor.temporary.folder };
  });
  expect((await runs).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(fs.existsSync(folder)).toBe(false);
});

test("reading a package that states no time limit runs nothing", async () => {
  const cwd = folderWith({
    "p/problem.yaml": "name: Sum\n",
    "p/data/secret/1.in": "1 6\n",
    "p/data/secret/1.ans": "6\n",
    "p/submissions/accepted/a.js": SUM,
  });
  await withSession({ cwd }, async (session) => {
    session.executor.stop(new Error("Nothing may run."));
    expect(await session.findProblem("p")).toMatchObject({ derivedTimeLimit: { factor: 5 } });
  });
});

test.each([
  ["judge", ["a.ts"]],
  ["stress", ["a.ts"]],
  ["shrink", ["a.ts", "a.in"]],
  ["audit", ["p"]],
  ["grade", ["class"]],
  ["generate", ["p"]],
  ["validate", ["p"]],
  ["loadProblem", ["p"]],
  ["newProblem", ["p"]],
  ["importProblem", ["p"]],
  ["addCase", ["p", "1"]],
  ["testWorkspace", []],
  ["diagnose", []],
])("%s rejects, and does not throw, when its signal is aborted already", async (name, args) => {
  const promise = Reflect.get(library, name)(...args, { cwd: folderWith(), signal: AbortSignal.abort("stopped") });
  await expect(promise).rejects.toBe("stopped");
});
