import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { generate } from "../../index.js";
import { withSession } from "../../session/session.js";
import { blocksOf, PAGES } from "../doc-pages.js";
import { CLI, folderWith, ROOT, read, tsjudge, workspaceWith, write } from "../helpers.js";

const unconfined = !process.env.CI && (await withSession({}, ({ executor }) => executor.sandboxObstacle()));

const WALK_THROUGHS = /find-a-bug|grade-a-class|harden-tests/;

/** A copy of the bundled workspace, with `tsjudge` on PATH and among its packages. */
function playground() {
  const cwd = workspaceWith(
    "ants",
    "acm-hotel",
    "gift-pair",
    "hidden-number",
    "average-speed",
    "steady-stretch",
    "dead-wood",
  );
  for (const part of ["cases", "examples", "practice"])
    fs.cpSync(path.join(ROOT, part), path.join(cwd, part), { recursive: true });
  fs.mkdirSync(path.join(cwd, "node_modules/.bin"), { recursive: true });
  for (const [name, target] of [
    [".bin/tsjudge", CLI],
    ["tsjudge", ROOT],
    ["vitest", `${ROOT}/node_modules/vitest`],
  ])
    fs.symlinkSync(target, path.join(cwd, "node_modules", name));
  return cwd;
}

for (const page of PAGES.filter((name) => blocksOf(name, "sh").length > 0)) {
  test.skipIf(unconfined)(`the commands in ${page} work`, async () => {
    const cwd = playground();
    // A walk-through is one sitting, in which a change of folder lasts.
    const blocks = WALK_THROUGHS.test(page) ? [blocksOf(page, "sh").join("")] : blocksOf(page, "sh");
    for (const block of blocks) {
      const script = block.replace(/^(.*?) +# exits (\d)$/gm, "status=0; $1 || status=$?; [ $status = $2 ]");
      const { exitCode, all } = await execa("sh", ["-ec", script], {
        cwd,
        preferLocal: true,
        localDir: cwd,
        reject: false,
        all: true,
        env: { GITHUB_ACTIONS: "" },
      });
      expect(exitCode, `${block}\n${all}`).toBe(0);
    }
  });
}

test("the README's picture shows real output", async () => {
  const lines = [...read(ROOT, "docs/stress.svg").matchAll(/<text.*/g)].map(([line]) => line.replace(/<.*?>/g, ""));
  const [command, ...output] = lines.map((line) => line.replaceAll("&quot;", '"'));
  const cwd = folderWith();
  fs.cpSync(path.join(ROOT, "practice/solver"), cwd, { recursive: true });
  const { stdout } = await tsjudge(cwd, command.split(" ").slice(2), { env: { COLUMNS: "96" } });
  expect(stdout).toBe(output.join("\n"));
});

test("the TypeScript in the docs has no type errors, and runs", async () => {
  const cwd = playground();
  const examples = Object.fromEntries(
    PAGES.flatMap((page) => blocksOf(page, "ts").map((code, at) => [`docs/${path.parse(page).name}-${at}.ts`, code])),
  );
  const compilerOptions = {
    strict: true,
    target: "es2023",
    module: "preserve",
    noEmit: true,
    skipLibCheck: true,
    typeRoots: [`${ROOT}/node_modules/@types`],
    types: ["node"],
  };
  write(cwd, {
    ...examples,
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["docs"] }),
    "library.mjs": examples["docs/library-0.ts"],
    "a.test.ts": examples["docs/regression-0.ts"].replace("testSolutions({", "testSolutions({ samplesOnly: true,"),
  });
  const node = (...args) => execa(process.execPath, args, { cwd, reject: false, all: true, env: { NO_COLOR: "1" } });
  const [types, library, vitest] = await Promise.all([
    node(`${ROOT}/node_modules/typescript/lib/tsc.js`),
    node("library.mjs"),
    node(`${ROOT}/node_modules/vitest/vitest.mjs`, "run"),
  ]);
  expect([types.all, library.all]).toEqual(["", expect.stringContaining("1\n2 1 2\n")]);
  expect(vitest.all).toMatch(/Tests +4 passed \(4\)/);

  const [pairChecker, ...argumentFormats] = blocksOf("docs/functions.md", "ts");
  for (const code of [...blocksOf("docs/format.md", "ts"), ...argumentFormats]) {
    const problem = folderWith({
      "format.ts": code.replace("100_000", "100").replace(/;\n$/, '.withoutDefaultCases().case("x", {});'),
      "solutions/reference.js": "",
    });
    expect((await generate([problem]))[0].cases.length).toBeGreaterThan(0);
  }
  const verdictOf = async (files) => (await tsjudge(folderWith(files), ["run", "a.js", "-p", "."])).stdout;
  const pair = {
    "problem.json": '{ "function": "f" }',
    "1.in": "[1,2,3]\n4",
    "1.ans": "[0,2]",
    "a.js": "f = (a, b) => [2, 0]",
  };
  expect(await verdictOf({ ...pair, "checker.ts": pairChecker })).toContain("AC  1 of 1");
  const [checker, interactor] = blocksOf("docs/problems.md", "ts");
  expect(await verdictOf({ "checker.ts": checker, "1.in": "6", "1.ans": "2", "a.js": "console.log(3)" })).toContain(
    "score 50 / 100",
  );
  expect(await verdictOf({ "interactor.ts": interactor, "1.in": "6", "a.js": "console.log(12)" })).toContain(
    "AC  1 of 1",
  );
});
