import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../cli/commands.js";
import { loadProblem } from "../index.js";
import { withSession } from "../session/session.js";
import { blocksOf, PAGES } from "./doc-pages.js";
import { casesOf, folderWith, ROOT, read, tsjudge } from "./helpers.js";

test("the JSON in the docs is accepted", async () => {
  const problem = folderWith({
    "problem.json": blocksOf("docs/problems.md", "json")[0],
    ...casesOf({ "tests/small/1": 1, "tests/1": 1 }),
  });
  expect((await loadProblem(problem)).scoring.points).toBe(100);
  const called = folderWith({ "problem.json": blocksOf("docs/functions.md", "json")[0], ...casesOf({ 1: 1 }) });
  expect((await loadProblem(called)).function.stated.returns).toBe("ListNode");
  const cwd = folderWith({ "tsjudge.json": blocksOf("docs/languages.md", "json")[0] });
  expect(await withSession({ cwd }, async ({ builder }) => builder.languages.awk.extensions)).toEqual([".awk"]);
});

test("every link in the docs leads somewhere", () => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map((match) =>
      match[1]
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(ROOT, page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, target, anchor]) => {
        const file = path.resolve(ROOT, path.dirname(page), target || path.basename(page));
        return !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every command is in the docs and has examples, and the shell can complete it", async () => {
  for (const [name, { examples }] of Object.entries(COMMANDS))
    expect([read(ROOT, "docs/cli.md").includes(`\`${name}`), examples.length > 0]).toEqual([true, true]);
  const { stdout } = await tsjudge(ROOT, ["--help"]);
  expect(Object.keys(COMMANDS).filter((name) => !stdout.includes(`\n  tsjudge ${name} `))).toEqual([]);
  expect((await tsjudge(ROOT, ["stress", "--help"])).stdout).toMatch(/Examples:\n +tsjudge stress/);
  expect((await tsjudge(ROOT, ["completion"])).stdout).toContain("tsjudge --get-yargs-completions");
  expect((await tsjudge(ROOT, ["--get-yargs-completions", "tsjudge", "stress", "--ag"])).stdout).toContain("--against");
});
