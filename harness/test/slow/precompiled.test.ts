// The precompiled header with the usual flags, through the CLI and with its background process.

import fs from "node:fs";
import path from "node:path";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { removeTree } from "../../support/files.js";
import {
  CLASHING_MAIN,
  damage,
  entriesIn,
  headersIn,
  INCLUDE,
  lacksGnu,
  SUM_MAIN,
} from "../build/precompiled-header.js";
import { CLI, eventually, folderWith, read, SUM_CASE, sumWorkspace, tsjudge, tsjudgeJson, write } from "../helpers.js";

const canMount = process.env.CI || !execaSync("unshare", ["-rm", "true"], { reject: false }).failed;
const SUM_CPP = INCLUDE + SUM_MAIN;
const using = (cache, more) => ({ env: { TSJUDGE_CACHE: cache, TSJUDGE_PRECOMPILE: undefined, ...more } });
const copies = (count, folder) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/s${n}.cpp`, `${SUM_CPP}// ${n}\n`]));

/** The background processes that work for this cache. */
function makersFor(cache) {
  const isMaker = (pid) => {
    try {
      return read(`/proc/${pid}/cmdline`).includes("precompile.js") && read(`/proc/${pid}/environ`).includes(cache);
    } catch {
      return false;
    }
  };
  return fs.readdirSync("/proc").filter(isMaker);
}

async function settled(cache) {
  await eventually(() => makersFor(cache).length === 0);
  return headersIn(cache);
}

let edits = 0;
/** Saves the source with a new comment at its end, so that no build is reused, and runs it. */
async function outcomeOf(cwd, source, options, flags = []) {
  write(cwd, { "a.cpp": `${source}// ${edits++}\n` });
  const { verdict, message, cases } = await tsjudgeJson(cwd, ["run", "a.cpp", "-p", ".", ...flags], options);
  return { verdict, message, stderr: cases[0]?.stderr };
}

describe.skipIf(lacksGnu || process.platform !== "linux")("the precompiled header", () => {
  const cwd = folderWith(SUM_CASE);
  const cache = folderWith();
  const verdictOf = async (options, flags) => (await outcomeOf(cwd, SUM_CPP, options, flags)).verdict;

  beforeAll(async () => {
    const first = [cwd, folderWith(SUM_CASE)].map((folder) => outcomeOf(folder, SUM_CPP, using(cache)));
    expect(await Promise.all(first)).toMatchObject([{ verdict: "AC" }, { verdict: "AC" }]);
    await settled(cache);
  }, 300_000);

  test("is made once after two commands at once", () => {
    expect(headersIn(cache)).toHaveLength(1);
    expect(entriesIn(cache)).toHaveLength(2);
  });

  const showing = (value) => `signed main() { std::cerr << ${value}; std::cout << 6; }\n`;
  test.each([
    ["#pragma GCC optimize", `#pragma GCC optimize("Ofast")\n${INCLUDE}${showing('std::isnan(atof("nan"))')}`, "AC"],
    ["#pragma GCC target", `#pragma GCC target("general-regs-only")\n${SUM_CPP}`],
    ["a pragma after it", `${INCLUDE}#pragma GCC optimize("O3")\n${SUM_MAIN}`, "AC"],
    ["#define int long long before it", `#define int long long\n${SUM_CPP}`, "CE"],
    ["#define int long long after it", `${INCLUDE}#define int long long\n${showing("sizeof(int)")}`, "AC"],
    ["_GLIBCXX_DEBUG", `#define _GLIBCXX_DEBUG\n${INCLUDE}${showing("sizeof(std::vector<int>)")}`, "AC"],
    ["NDEBUG", `#define NDEBUG\n${INCLUDE}${showing("(assert(false), 1)")}`, "AC"],
    ["a macro of its own", `#define N 5\n${INCLUDE}${showing("N << ONLINE_JUDGE << __LINE__ << __COUNTER__")}`, "AC"],
    ["a second include", `${INCLUDE}#define NDEBUG\n${INCLUDE}${showing("(assert(false), 1)")}`, "AC"],
    ["a failed assertion", `${INCLUDE}int main() { assert(false); }\n`, "RE"],
    ["a syntax error", `${INCLUDE}int main() { std::string s = 1 }\n`, "CE"],
    ["a misspelt name", `${INCLUDE}int main() { std::cot << INT_MAZ; }\n`, "CE"],
    ["a clash with the library", INCLUDE + CLASHING_MAIN, "CE"],
    ["an error in a template", `${INCLUDE}struct A {} a[2];\nint main() { std::sort(a, a + 2); }\n`, "CE"],
  ])("changes nothing with %s", async (_, source, verdict = undefined) => {
    const plain = await outcomeOf(cwd, source, {});
    if (verdict) expect(plain.verdict).toBe(verdict);
    expect(await outcomeOf(cwd, source, using(cache))).toEqual(plain);
  });

  test.each([
    ["damaged", damage],
    ["cut short", (file) => fs.truncateSync(file, 4096)],
    ["deleted", fs.rmSync],
  ])("is made again after being %s", async (_, spoil) => {
    const [old] = headersIn(cache);
    spoil(old);
    expect(await verdictOf(using(cache))).toBe("AC");
    expect(await settled(cache)).toEqual([expect.not.stringContaining(old)]);
  });

  test("is made anew for --sanitize, which still finds faults", async () => {
    const source = `${INCLUDE}int main() { std::vector<int> v(1); return v[1]; }\n`;
    const own = folderWith();
    const plain = await outcomeOf(cwd, source, using(own), ["--sanitize"]);
    expect(await settled(own)).toHaveLength(1);
    const { verdict, message } = await outcomeOf(cwd, source, using(own), ["--sanitize"]);
    expect([verdict, message]).toEqual(["RE", plain.message]);
  });

  test.skipIf(!canMount).each([
    ["read-only", 'mount --bind -o ro "$0" "$0"'],
    ["nearly full", 'mount -t tmpfs -o size=1m tmpfs "$0"'],
  ])("does no harm where its part of the cache is %s", async (_, mount) => {
    write(cwd, { "a.cpp": `${SUM_CPP}// ${edits++}\n` });
    const command = [process.execPath, CLI, "run", "a.cpp", "-p", "."];
    const script = ["sh", "-c", `${mount} && exec "$@"`, path.join(cache, "compilers")];
    await execa("unshare", ["-rm", ...script, ...command], { cwd, ...using(cache) });
    expect(await settled(cache)).toHaveLength(1);
  });

  test.each([{ TSJUDGE_PRECOMPILE: "0" }, { TSJUDGE_CACHE_MIB: "200" }])("is not made with %j", async (env) => {
    const own = folderWith();
    expect(await verdictOf(using(own, env))).toBe("AC");
    expect([makersFor(own), entriesIn(own)]).toEqual([[], []]);
  });

  test("does not bring back a cache that is deleted while it is being made", async () => {
    const own = folderWith();
    await verdictOf(using(own));
    // With no pause between looks, so as to delete it before the compiler has started.
    const hasBegun = () => entriesIn(own).some((entry) => fs.existsSync(`${entry}/bits`));
    for (const deadline = Date.now() + 60_000; !hasBegun(); )
      if (Date.now() > deadline) throw new Error("Never begun.");
    removeTree(own);
    await settled(own);
    expect(fs.existsSync(own)).toBe(false);
  });

  test("comes while run --watch goes on", async () => {
    const own = folderWith();
    const watching = tsjudge(
      folderWith({ ...SUM_CASE, "a.cpp": SUM_CPP }),
      ["run", "a.cpp", "-p", ".", "--watch"],
      using(own),
    );
    try {
      await eventually(() => headersIn(own).length > 0);
      expect(await settled(own)).toHaveLength(1);
    } finally {
      watching.kill("SIGINT");
    }
    expect((await watching).stdout).toContain("1 of 1 case");
  });

  test.each([
    ["test", []],
    ["grade", ["class", "-p", "sum", "--no-sandbox"]],
  ])("is made within a %s that has enough to compile", async (command, args) => {
    const own = folderWith();
    const workspace = sumWorkspace({ ...copies(5, "solutions/sum"), ...copies(5, "class") });
    expect((await tsjudge(workspace, [command, ...args, "-j", "1"], using(own))).exitCode).toBe(0);
    expect(makersFor(own)).toEqual([]);
    expect(headersIn(own)).toHaveLength(1);
  });
});
