import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { BUILT_IN, PROFILES } from "../../build/built-in-languages.js";
import { COMPILE_LIMITS } from "../../build/compiler.js";
import { variantOf } from "../../build/languages.js";
import { callWithHeader, hasRoomForHeader, mayBeDueToHeader } from "../../build/precompiled/call.js";
import { Precompiler } from "../../build/precompiled/precompiler.js";
import { startsWithHeader } from "../../build/precompiled/prelude.js";
import { recipeFor } from "../../build/precompiled/recipe.js";
import { findHeader, makeHeader } from "../../build/precompiled/store.js";
import { grade, judge } from "../../index.js";
import { withSession } from "../../session/session.js";
import { Cache } from "../../support/cache.js";
import { stampOf } from "../../support/files.js";
import { CLASHING_MAIN, damage, headersIn, INCLUDE, lacksGnu, SUM_MAIN } from "../build/precompiled-header.js";
import { folderWith, SUM_CASE, within, write } from "../helpers.js";

const unconfined = !process.env.CI && (await withSession({}, ({ executor }) => executor.sandboxObstacle()));
const sourceWith = (text, beside = {}) => path.join(folderWith({ "a.cpp": text, ...beside }), "a.cpp");

test.each([
  [INCLUDE, true],
  ['#include "bits/stdc++.h"', true],
  ["\ufeff# include<bits/stdc++.h>\r\n", true],
  [`// one\n/* two\n */\n${INCLUDE}`, true],
  [`#define int long long // gcc refuses the header itself\n${INCLUDE}`, true],
  [`#ifndef LOCAL\n#define NDEBUG\n#endif\n${INCLUDE}`, true],
  ["", false],
  ["#include <vector>\n", false],
  [`#include <vector>\n${INCLUDE}`, false],
  [`#pragma GCC optimize("O3")\n${INCLUDE}`, false],
  [`#define A /*\n*/\n#pragma GCC target("avx2")\n${INCLUDE}`, false],
  [`#undef _GNU_SOURCE\n${INCLUDE}`, false],
  [`#define __cplusplus 1\n${INCLUDE}`, false],
  [`int n;\n${INCLUDE}`, false],
  [`// ${INCLUDE}`, false],
  [`/*\n${INCLUDE}`, false],
  [`// joined \\\n${INCLUDE}`, false],
])("%j starts with the header: %s", (text, expected) => {
  expect(startsWithHeader(sourceWith(text))).toBe(expected);
});

describe("a recipe", () => {
  const toolchain = { id: "12", version: "g++ (Debian 12.2.0-14) 12.2.0", places: { tool: "/bin/g++" } };
  const call = { command: ["/bin/g++"] };
  const usual = { language: BUILT_IN.cpp, toolchain, call, sources: [sourceWith(INCLUDE)] };
  const recipeWith = (changes) => recipeFor({ ...usual, ...changes });
  const flagged = (...flags) => ({ language: { ...BUILT_IN.cpp, compile: [...BUILT_IN.cpp.compile, ...flags] } });

  test("holds only the flags that bear on the header", () => {
    expect(recipeFor(usual).command).toEqual(["/bin/g++", "-O2", "-pipe", "-std=gnu++20", "-pthread"]);
  });

  test("is shared by all sources, with or without ONLINE_JUDGE", () => {
    const other = { language: variantOf(BUILT_IN.cpp, { onlineJudge: true }), sources: [sourceWith(`\n${INCLUDE}`)] };
    expect(recipeWith(other)).toEqual(recipeFor(usual));
  });

  test("differs with the toolchain and the flags", () => {
    const keys = [
      {},
      { toolchain: { ...toolchain, id: "13" } },
      { language: variantOf(BUILT_IN.cpp, { sanitize: true }) },
      { language: { ...BUILT_IN.cpp, ...PROFILES.boj.cpp } },
      flagged("-D_GLIBCXX_DEBUG"),
    ].map((changes) => recipeWith(changes).key);
    expect(new Set(keys).size).toBe(keys.length);
  });

  test.each([
    ["clang", { toolchain: { ...toolchain, version: "Apple clang version 15.0.0" } }],
    ["another command before the compiler", { call: { command: ["/bin/ccache", "/bin/g++"] } }],
    ["CPATH", { call: { ...call, env: { CPATH: "/library" } } }],
    ["-I", flagged("-I/library")],
    ["-include", flagged("-include", "debug.h")],
    ["an unknown flag", flagged("-fplugin=a.so")],
    ["warnings about system headers", flagged("-Wsystem-headers")],
    ["a bits/ of the user's", { sources: [sourceWith(INCLUDE, { "bits/stdc++.h": "" })] }],
    ["a second source without the header", { sources: [sourceWith(INCLUDE), sourceWith("int n;")] }],
  ])("is not given with %s", (_, changes) => {
    expect(recipeWith(changes)).toBeUndefined();
  });
});

test("the header lets no source fit the compiler's limits that would not without it", () => {
  const { limits } = callWithHeader({ command: [], limits: COMPILE_LIMITS }, "/header");
  for (const key of ["cpuMs", "wallMs", "memoryBytes"]) {
    expect(limits[key]).toBeLessThan(COMPILE_LIMITS[key]);
    expect(hasRoomForHeader({ ...COMPILE_LIMITS, [key]: COMPILE_LIMITS[key] / 10 })).toBe(false);
  }
  expect(hasRoomForHeader(COMPILE_LIMITS)).toBe(true);
});

test.each([
  [{ message: "a.cpp:2:5: error: expected ‘;’ before ‘}’ token" }, false],
  [{ message: "a.cpp:2:5: error: expected ‘;’\nThe compiler took too long.", transient: true }, true],
  [{ message: "a.cpp:2:5: error: no ‘cot’; did you mean ‘cout’?" }, true],
  [{ message: "a.cpp:2:5: error: conflict\nIn file included from /usr/include/cmath:45,\n from /hea" }, true],
  [{ message: "a.cpp:2:5: error: bad\na.cpp:1:9: note: in expansion of macro ‘X’" }, true],
  [{ message: "a.cpp:1:24: error: while reading precompiled header" }, true],
  [{ message: "cc1plus: out of memory allocating 65536 bytes" }, true],
])("%j is compiled again without the header: %s", (failure, expected) => {
  expect(mayBeDueToHeader(failure, "/header")).toBe(expected);
});

// The tests share one header and run in order. C++11 is for speed; the slow suite uses the usual flags.
describe.skipIf(lacksGnu)("a real header", () => {
  const compile = ["{tool}", "-std=gnu++11", "-o", "{out}", "-x", "c++", "{sources}"];
  const cwd = folderWith({
    ...within("sum", SUM_CASE),
    "tsjudge.json": JSON.stringify({ languages: { cpp: { compile } } }),
  });
  const options = { cwd, cacheFolder: folderWith(), problem: "sum" };
  /** What the compiler was asked and what it said, for each try of the last build. */
  let tries = [];
  let compilation = {};
  let header = "";
  let plainMessage = "";

  const judged = (name, text) => judge(path.join(write(cwd, { [name]: text }), name), options);
  const triesWithHeader = () => tries.map(({ call }) => call.command.includes("-isystem"));

  beforeAll(async () => {
    vi.stubEnv("TSJUDGE_PRECOMPILE", "1");
    vi.spyOn(Precompiler.prototype, "makeInBackground").mockResolvedValue();
    const { run } = Precompiler.prototype;
    vi.spyOn(Precompiler.prototype, "run").mockImplementation(function (given, compileOnce) {
      if (!recipeFor(given)) return run.call(this, given, compileOnce);
      [compilation, tries] = [given, []];
      return run.call(this, given, async (call) => {
        const failure = await compileOnce(call);
        tries.push({ call, failure });
        return failure;
      });
    });

    plainMessage = (await judged("clash.cpp", INCLUDE + CLASHING_MAIN)).message;
    expect([triesWithHeader(), headersIn(options.cacheFolder)]).toEqual([[false], []]);
    await withSession(options, ({ executor, cache }) => makeHeader(executor, cache, recipeFor(compilation)));
    [header] = headersIn(options.cacheFolder);
  });

  afterAll(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });

  test("serves a solution", async () => {
    expect((await judged("sum.cpp", INCLUDE + SUM_MAIN)).verdict).toBe("AC");
    expect(triesWithHeader()).toEqual([true]);
  });

  test("is really loaded, and leaves no trace in a message", async () => {
    const { message } = await judged("clash.cpp", `${INCLUDE + CLASHING_MAIN}// edited\n`);
    // Only the compiled header knows of the file that it was made from.
    expect(tries[0].failure.message).toContain(`${path.resolve(header, "../../source")}:1`);
    expect(message).toBe(plainMessage);
    expect(message).toContain("clash.cpp:1");
  });

  test.skipIf(unconfined)("serves a grading, where a submission cannot alter it", async () => {
    const folder = path.dirname(header);
    const attempts = [
      `fopen("${header}", "r+") != 0`,
      `fopen("${folder}/c++config.h", "w") != 0`,
      `truncate("${header}", 0) == 0`,
      `chmod("${header}", 0) == 0`,
      `link("${header}", "mine") == 0`,
      `rename("${folder}", "${folder}-old") == 0`,
      `remove("${header}") == 0`,
    ];
    const main = `int main() { printf("%d", 6 + (${attempts.join(") + (")})); }\n`;
    const before = [header, folder].map(stampOf);
    const submissions = folderWith({ "eve.cpp": `${INCLUDE}#include <sys/stat.h>\n#include <unistd.h>\n${main}` });
    const { problem, ...common } = options;
    expect((await grade(submissions, { ...common, problems: problem })).submissions[0].verdict).toBe("AC");
    expect([header, folder].map(stampOf)).toEqual(before);
    expect(triesWithHeader()).toEqual([true]);
    expect(tries[0].call.confined.writes).toEqual(compilation.call.confined.writes);
  });

  test("is still found after being touched, but not after being damaged", () => {
    const find = () => findHeader(new Cache(options.cacheFolder), recipeFor(compilation));
    fs.utimesSync(header, 0, 0);
    expect(find()).toBe(path.resolve(header, "../.."));
    damage(header);
    expect(find()).toBeUndefined();
  });
});
