import { expect, test } from "vitest";
import { Round } from "../../exec/warm/script/round.js";
import { standInsFor } from "../../exec/warm/script/stand-ins.js";
import { expectRandomProgramsToAgree, withComparison } from "./warm-or-real.js";

const count = (holder) => `show(${holder}.count = (${holder}.count ?? 0) + 1)`;

/** Programs by the mode that they must end up in. Each would pass a more lenient engine with the wrong result. */
const EXAMPLES = {
  shared: [
    'for (const half of "😀".split("")) process.stdout.write(half)',
    'console.error("%j", 1n)',
    "process.nextTick(() => { Promise.reject(new TypeError()); process.nextTick(process.exit); })",
    'console.assert(false, "%j", 1n)',
    'process.stdin.on("close", () => show("closed")).on("end", () => show("ended")).resume()',
    "show(process.exitCode); process.exitCode = 0; show(process.exitCode); process.exitCode = 256; show(process.exitCode)",
    'show(process.stdout.write("가".repeat(6000), () => show("done"))); process.stdout.write(5)',
    `try { Buffer.alloc(-1); } catch (error) { show(error instanceof RangeError, error instanceof TypeError); }
     show(Buffer.alloc(1) instanceof Uint8Array, process.argv instanceof Array, [] instanceof class extends Array {});
     show(structuredClone({ a: [new Set()] }).a[0].constructor === Set);
     show(process.argv.push("a") === process.argv.length, "pid" in process);
     throw new (class MyError extends Error {})()`,
    'process.on("exit", function (status) { show(status, this === process); process.exitCode = 2; })',
    "setTimeout(show, 1, 1); clearTimeout(setTimeout(show, 1, 2)); setTimeout(() => setImmediate(show, 3), 2)",
  ],
  fresh: [
    count("Math.max"),
    count("Object.getPrototypeOf(Int8Array.prototype)"),
    count("Object.getPrototypeOf([].keys())"),
    count("performance"),
    'show(new Set().size); Object.defineProperty(Set.prototype, "size", { get: () => 1 })',
  ],
  real: [
    'process.exit("done")',
    "process.exitCode = 1.5",
    "process.exitCode = 3; process.exit(undefined)",
    'process.on("exit", 1)',
    'process.on("exit", () => process.exit(0)); null.x',
    'process.on("exit", async () => show(await 1))',
    "process.env.A = 1; show(process.env.A)",
    'throw { name: "TypeError" }',
    "process.stdout.cork(); show(1); process.exit()",
    "process.stdout.end(); show(1)",
    "process.stdout.write = () => true; show(1)",
    "process.stderr.write = show; console.error(1)",
    "process.stdout.write(Buffer.from([0xea]))",
    "console.assert(false, Symbol())",
    'console.trace("%j", 1n)',
    "show(new Error())",
    "console.log(process)",
    "fs.readSync(0, Buffer.alloc(4), 0, 5)",
    "fs.readSync(0, [], 0, 1)",
    'fs.readFileSync(0, { encoding: "utf8", flag: "x" })',
    'fs.writeSync(1, Buffer.from("a"), 0, 2)',
    'fs.writeSync(1, "41", null, "hex")',
    'fs.writeFileSync("/dev/stderr", "a")',
    'fs.createReadStream("/dev/stdin", { start: 1 }).on("data", show)',
    'process.stdin.on("data", show); setImmediate(() => show(fs.readFileSync(0)))',
    "readline.createInterface({ input: process.stdin, terminal: true })",
    "setTimeout(show, 10, 1); for (let i = 0; i < 1e8; i++); setTimeout(show, 1, 2)",
    "setTimeout(show, 1, 1); setImmediate(show, 2)",
    'process.stdin.on("data", show); setTimeout(show, 1)',
    "const start = Date.now(); setTimeout(() => show(Date.now() - start > 10), 20)",
    'clearTimeout(setTimeout("show()"))',
    "setTimeout(show, 1n)",
    "clearTimeout(setImmediate(show))",
    "setTimeout(show).unref()",
    "setTimeout(show, 19_999)",
    'require("util").promisify(setTimeout)(1).then(show)',
    "const { now } = performance; now()",
    'require("util").log(1)',
    'require("test")',
    'if (require("cluster").isWorker) show(1)',
    count("setTimeout"),
    count("TextDecoder.prototype"),
    count("process.stdin.on"),
    'show([[1]]); require("util").inspect.defaultOptions.depth = 0',
  ],
};

test.each(Object.entries(EXAMPLES))("the examples for the mode %s", (mode, sources) =>
  withComparison(async (compare) => {
    for (const source of sources) expect(await compare(source), source).toBe(mode);
  }),
);

test("random programs agree with a real process, or are given up", () => expectRandomProgramsToAgree(1, 60));

test("a round counts its writes to stdout and stderr", () => {
  const round = new Round({ outputBytes: 100 }, { input: "" });
  const { console, process, require } = standInsFor(round);
  console.log(1, 2);
  console.error(1);
  console.assert(true);
  console.assert(false);
  process.stdout.write("a");
  process.stdout.write(Buffer.from("b"));
  process.stderr.write("c");
  require("node:fs").writeSync(2, "d");
  round.finish();
  console.log("too late");
  expect([round.writes, round.output]).toEqual([7, "1 2\nab"]);
});
