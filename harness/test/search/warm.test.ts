import path from "node:path";
import { expect, test } from "vitest";
import { prepareProblem } from "../../commands/prepare.js";
import { judgeableFor } from "../../judge/judge-case.js";
import { engineFor } from "../../search/engines/choose.js";
import { runOnce, runUntilFailure } from "../../search/engines/engine.js";
import { withSession } from "../../session/session.js";
import { folderWith, PROGRAMS, programsIn, SUM_CASE } from "../helpers.js";

const INPUTS = ["3\n1 2 3\n", "1\n-40\n", `12000\n${"가 7 ".repeat(6000).trim()}\n`].map((input) => ({ input }));
const problem = folderWith(SUM_CASE);

function withEngine(file, work, options = {}) {
  const notices = [];
  return withSession({ timeLimitMs: 5000, ...options }, async (session) => {
    const ready = await prepareProblem(session, await session.findProblem(problem));
    const solution = await judgeableFor(session, ready, await session.buildTrusted(file, "program"));
    return work(engineFor(session, solution, { onNotice: (text) => notices.push(text) }), notices);
  });
}

/** An outcome for each job, whether or not an earlier one failed. */
async function runAll(engine, jobs, options) {
  const outcomes = [];
  while (outcomes.length < jobs.length) outcomes.push(...(await engine.run(jobs.slice(outcomes.length), options)));
  return outcomes;
}

const fileWith = (source, name = "main.js") => path.join(folderWith({ [name]: source }), name);
const essence = ({ output, failure, thrown }) => (failure ? { failure, thrown } : { output });

/** The same inputs, twice over in one warm process, must give what real processes give. */
function expectSameAsReal(file, mode, inputs = INPUTS, options = {}) {
  return withEngine(
    file,
    async (engine, notices) => {
      const warm = await runAll(engine, [...inputs, ...inputs]);
      const real = await Promise.all(inputs.map((job) => runOnce(engine.real, job)));
      expect(warm.map(essence)).toEqual([...real, ...real].map(essence));
      expect(warm.map(({ status }) => status)).toEqual([...real, ...real].map(({ status }) => status));
      expect([engine.mode, notices.length], notices.join()).toEqual([mode, mode === "shared" ? 0 : 1]);
    },
    options,
  );
}

test.concurrent.each(programsIn("habits"))("%s", (name) =>
  expectSameAsReal(path.join(PROGRAMS, "habits", name), name === "patches-prototype.js" ? "fresh" : "shared", [
    INPUTS[0],
    INPUTS[2],
  ]),
);

test.concurrent.each([
  [
    "formats values",
    'console.log(-0, 1n, [1, [2]], { a: null }, new Map([[1, 2]])); console.log("%s:%d%%", "a", 2); console.log("%%"); console.log(); console.log(-0);',
  ],
  [
    "reads twice",
    'const { readFileSync: read } = require("fs"); console.log([read("/dev/stdin"), read(0), read(0), read("/dev/stdin")].map((b) => b.length));',
  ],
  [
    "writes bytes",
    'const b = Buffer.from("가나"); process.stdout.write(b.subarray(0, 1)); require("fs").writeSync(1, b, 1, 5); process.stdout.write("41", "hex");',
  ],
  [
    "orders its work",
    "setTimeout(() => console.log(3), 1); setTimeout(() => console.log(4), 30); Promise.resolve().then(() => console.log(2)); process.nextTick(() => console.log(1));",
  ],
  ["leaves timers behind", 'setTimeout(process.exit, 1); setTimeout(() => console.log("later"), 900);'],
  [
    "leaves globals behind",
    'console.log(typeof seen, globalThis.count, RegExp.$1, process.mark, console.mark); seen = global.count = process.mark = console.mark = 1; /(x)/.test("x");',
  ],
  [
    "exits inside try",
    'process.on("exit", (status) => console.log("bye", status)); try { process.exit(); } catch { console.log("caught"); }',
  ],
  ["exits with a status", "process.exit(3);"],
  ["sets a status", "process.exitCode = 5;"],
  ["throws", "null.x;"],
  ["throws later", 'require("readline").createInterface({ input: process.stdin }).on("line", () => BigInt("x"));'],
  ["rejects", "(async () => { await 1; new Array(-1); })();"],
  [
    "imports what it never uses",
    'const { exec } = require("child_process"), { rmSync } = require("fs"); console.log(require("fs").existsSync("input.txt"));',
  ],
  ["recurses deeply", "const depth = (n) => n && 1 + depth(n - 1); console.log(depth(3e5));"],
])("a program that %s", (_, source) => expectSameAsReal(fileWith(source), "shared", [INPUTS[0]]));

test.concurrent.each([
  ["replaces a built-in", "console.log(Math.max(1, 2)); Math.max = () => 0;", "fresh"],
  [
    "patches on some inputs only",
    'console.log("".x); if (require("fs").readFileSync(0, "utf8")[0] === "1") String.prototype.x = 1;',
    "fresh",
  ],
  ["patches Buffer", "console.log(Buffer.prototype.mark); Buffer.prototype.mark = 1;", "real"],
  [
    "uses another module",
    'try { console.log(require("zlib").gzipSync("").length > 0); } catch { console.log("caught"); }',
    "real",
  ],
  ["uses another part of the console", "console.table([1]);", "real"],
])("a program that %s is moved, with one line saying why", (_, source, mode) =>
  expectSameAsReal(fileWith(source), mode, INPUTS.slice(0, 2)),
);

test("an undeclared variable that only a later input sets does not leak", () =>
  expectSameAsReal(
    fileWith('console.log(typeof late); if (require("fs").readFileSync(0, "utf8") === "2") late = 1;'),
    "shared",
    ["1", "2", "3"].map((input) => ({ input })),
  ));

test("a module that never settles", () =>
  expectSameAsReal(fileWith("await new Promise(() => {});", "main.mjs"), "shared", [INPUTS[0]]));

test("the portable runner has the engine too", () =>
  expectSameAsReal(path.join(PROGRAMS, "habits/readline-exit.js"), "shared", [INPUTS[0]], {
    runner: "portable",
    sandbox: false,
  }));

test.each([
  ["an endless loop", "for (;;);", "TLE", 1500],
  ["an exhausted heap", "for (const kept = []; ; ) kept.push(new Array(1e6).fill(0));", "MLE", 30_000],
])("%s costs one restart", (_, source, failure, timeoutMs) =>
  withEngine(
    fileWith(`const n = +require("fs").readFileSync(0, "utf8"); if (n === 2) { ${source} } console.log(n);`),
    async (engine) => {
      const outcomes = await runAll(
        engine,
        ["1", "2", "3"].map((input) => ({ input })),
        { timeoutMs },
      );
      expect(outcomes.map((outcome) => outcome.failure ?? outcome.output)).toEqual(["1\n", failure, "3\n"]);
      expect(engine.mode).toBe("shared");
    },
    { memoryLimitMiB: 64 },
  ),
);

test.concurrent.each([
  ["hangs", "for (;;);", "TLE"],
  ["exhausts its memory", "for (const kept = []; ; ) kept.push(Array(1e5).fill(0.5));", "MLE"],
])("after thousands of quick runs, the very run that %s is blamed", (_, fault, verdict) => {
  const source = `const text = require("fs").readFileSync(0, "utf8"); if (text === "9001") ${fault} console.log(text);`;
  const inputs = Array.from({ length: 10_000 }, (_, at) => ({ input: String(at) }));
  const work = async (engine) => {
    const outcomes = await runUntilFailure(engine, inputs, { timeoutMs: verdict === "TLE" ? 1500 : 60_000 });
    expect([outcomes.length, outcomes.at(-2).output, outcomes.at(-1).failure]).toEqual([9002, "9000\n", verdict]);
  };
  // On a busy machine the garbage of the quick runs is collected late, so they need room.
  return withEngine(fileWith(source), work, { memoryLimitMiB: 160 });
});
