import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { eventually, folderWith, isRunning, lacks, read, SUM, SUM_CASE, tsjudge } from "../helpers.js";

/** A program that starts a child, notes both ids and spins. Both end by themselves within a minute. */
function setUp(runner) {
  const cwd = folderWith({ ...SUM_CASE, "good.js": SUM });
  const spinner = `const child = require("child_process").spawn("sleep", ["60"], { detached: ${runner === "launcher"}, stdio: "ignore" });
    require("fs").writeFileSync(${JSON.stringify(`${cwd}/pids`)}, process.pid + " " + child.pid + "\\n");
    for (const end = Date.now() + 60000; Date.now() < end; );`;
  fs.writeFileSync(`${cwd}/spin.js`, spinner);
  const temporary = folderWith();
  const run = (file, limit) =>
    tsjudge(cwd, ["run", file, "-p", ".", "-t", limit, "--runner", runner, "--no-sandbox"], {
      env: { TMPDIR: temporary },
    });
  const pids = () =>
    eventually(() => fs.existsSync(`${cwd}/pids`) && /(\d+) (\d+)\n/.exec(read(cwd, "pids"))?.slice(1));
  return { run, pids, temporary };
}

for (const runner of ["launcher", "portable"]) {
  describe.skipIf(process.platform !== "linux" || (runner === "launcher" && lacks("cc")))(
    `with the ${runner} runner, nothing survives`,
    () => {
      test("a TLE", async () => {
        const { run, pids, temporary } = setUp(runner);
        expect((await run("spin.js", "500ms")).exitCode).toBe(1);
        expect((await pids()).filter(isRunning)).toEqual([]);
        expect(fs.readdirSync(temporary)).toEqual([]);
      });

      test("Ctrl-C", async () => {
        const { run, pids, temporary } = setUp(runner);
        const command = run("spin.js", "50s");
        const started = await pids();
        command.kill("SIGINT");
        expect((await command).exitCode).toBe(130);
        expect(started.filter(isRunning)).toEqual([]);
        expect(fs.readdirSync(temporary)).toEqual([]);
      });

      test("the harness being killed", async () => {
        const { run, pids, temporary } = setUp(runner);
        const command = run("spin.js", "50s");
        const started = await pids();
        command.kill("SIGKILL");
        await command;
        const killedAt = Date.now();
        await eventually(() => !started.some(isRunning) || Date.now() > killedAt + 20_000);
        expect(started.filter(isRunning)).toEqual([]);
        expect(fs.readdirSync(temporary)).toHaveLength(1);
        await run("good.js", "5s");
        expect(fs.readdirSync(temporary)).toEqual([]);
      });
    },
  );
}
