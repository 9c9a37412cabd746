import { execa } from "execa";
import { expect, test } from "vitest";
import { bundle } from "../../index.js";
import { folderWith, lacks, SUM_CASE, tsjudge, within } from "../helpers.js";

test("a script keeps only the library code that it uses, and runs alone", async () => {
  const cwd = folderWith({
    "lib/io.ts": `import * as fs from "node:fs";
export const read = (): number[] => fs.readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);
export function neverCalled(): void {}`,
    ...within("p", {
      ...SUM_CASE,
      "a.ts": 'import { read } from "../lib/io";\nconsole.log(read().slice(1).reduce((a, b) => a + b));',
    }),
  });
  const { source, judgement } = await bundle("p/a.ts", { cwd });
  expect([judgement.verdict, source.includes("neverCalled")]).toEqual(["AC", false]);
  expect((await execa(process.execPath, ["-e", source], { input: "2\n4 5" })).stdout).toBe("9");
});

test("a function that only the judge calls is kept", async () => {
  const cwd = folderWith({
    "_lib.ts": "export const twice = (n: number) => 2 * n;",
    "a.ts": 'import { twice } from "./_lib";\nfunction solution(n: number) { return twice(n); }',
    "1.in": "2",
    "1.ans": "4",
  });
  expect((await bundle("a.ts", { cwd, function: "solution" })).judgement.verdict).toBe("AC");
});

test.skipIf(lacks("gcc"))("each local header is put in once", async () => {
  const cwd = folderWith({
    "lib/six.h": "#pragma once\nint six(void) { return 6; }",
    "lib/all.h": '#include "six.h"\n/* #include "absent.h" */',
    "p/a.c":
      '#include <stdio.h>\n#include "../lib/six.h"\n#include "../lib/all.h"\nint main(void) { printf("%d", six()); }',
    ...within("p", SUM_CASE),
  });
  const { source, judgement } = await bundle("p/a.c", { cwd });
  expect([judgement.verdict, source.match(/int six/g).length]).toEqual(["AC", 1]);
});

test("a bundle that fails a sample is not printed", async () => {
  const { stdout, stderr, exitCode } = await tsjudge(folderWith({ ...SUM_CASE, "a.js": "console.log(7)" }), [
    "bundle",
    "a.js",
  ]);
  expect([exitCode, stdout, stderr]).toEqual([1, "", expect.stringContaining("--no-check")]);
});

test.each([
  ["a.ts", 'import { six } from "./_lib";\nawait 0;\nconsole.log(require("os") && six);', "bundle.mjs"],
  ["a.js", 'undeclared = require("./_lib").six;\nconsole.log(undeclared);', "bundle.cjs"],
])("%s runs in Node as it was judged, whatever tsconfig.json says", async (name, text, saved) => {
  const files = { "tsconfig.json": '{ "compilerOptions": { "strict": true } }', "_lib.ts": "export const six = 6;" };
  const { source, judgement } = await bundle(name, { cwd: folderWith({ ...files, ...SUM_CASE, [name]: text }) });
  const { stdout } = await execa(process.execPath, [saved], { cwd: folderWith({ [saved]: source }) });
  expect([judgement.verdict, stdout]).toEqual(["AC", "6"]);
});
