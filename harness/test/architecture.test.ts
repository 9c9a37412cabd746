import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT, read } from "./helpers.js";

/** From the top down, as docs/architecture.md lists them. A room imports only from those after it. */
const ROOMS =
  "cli commands report regress audit grade authoring search judge session problem kit compare format build exec support".split(
    " ",
  );

const HARNESS = path.join(ROOT, "harness");
const roomOf = (file) => file.split("/")[0];
const sources = fs
  .readdirSync(HARNESS, { recursive: true })
  .map((file) => file.replaceAll(path.sep, "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/") && !/^(test|bench|scripts)\//.test(file));

function importsOf(file) {
  const names = ts.preProcessFile(read(HARNESS, file)).importedFiles.map(({ fileName }) => fileName);
  const resolve = (name) => path.posix.join(path.posix.dirname(file), name).replace(/\.js$/, ".ts");
  return names.map((name) => (name.startsWith(".") ? resolve(name) : name));
}

const imports = new Map(sources.map((file) => [file, importsOf(file)]));
const edges = [...imports].flatMap(([from, targets]) => targets.map((to) => ({ from, to })));

test("every folder is a room, and the architecture page lists them in this order", () => {
  expect([...new Set(sources.map(roomOf))].sort()).toEqual(ROOMS.toSorted());
  const rows = read(ROOT, "docs/architecture.md").matchAll(/^\| `(\w+)\/` /gm);
  expect([...rows].map(([, room]) => room)).toEqual(ROOMS);
});

test("the architecture page names only files that exist", () => {
  const named = [...read(ROOT, "docs/architecture.md").matchAll(/`(\w[\w-]*\/[\w/.-]*)`/g)].map(([, file]) => file);
  expect(named.length).toBeGreaterThan(30);
  expect(named.filter((file) => ![HARNESS, ROOT].some((base) => fs.existsSync(path.join(base, file))))).toEqual([]);
});

test("imports point down", () => {
  const inner = edges.filter(({ to }) => to.endsWith(".ts"));
  expect(inner.filter(({ from, to }) => ROOMS.indexOf(roomOf(to)) < ROOMS.indexOf(roomOf(from)))).toEqual([]);
});

test("imports form no circle, even those of types", () => {
  const left = new Set(sources);
  const isFree = (file) => !imports.get(file).some((target) => left.has(target));
  for (let free = sources.find(isFree); free; free = [...left].find(isFree)) left.delete(free);
  expect([...left]).toEqual([]);
});

test.each([
  ["report", /^(node:(fs|os|child_process|net)|execa|support\/(files|saved-text)\.ts)$/],
  ["format", /^(node:|execa|(build|exec)\/|support\/(files|saved-text)\.ts)/],
  ["problem", /^(node:child_process|execa|build\/builder\.ts|exec\/(executor|slot)\.ts)$/],
])("%s/ does not import %s", (room, forbidden) => {
  expect(edges.filter(({ from, to }) => roomOf(from) === room && forbidden.test(to))).toEqual([]);
});

test("only cli/ touches the terminal or the exit status", () => {
  // These run in processes of their own.
  const isOutside = (file) =>
    /^(cli|kit|exec\/warm|build\/function\/runtime)\/|^exec\/channel\.ts$|\/worker-process\.ts$/.test(file);
  const touches = (file) =>
    /^\s*[^"'`]*\bprocess\.(stdout|stderr|exit|exitCode|argv)\b/m.test(
      read(HARNESS, file).replace(/`[^`]*`|"[^"\n]*"/g, ""),
    );
  expect(sources.filter((file) => !isOutside(file) && touches(file))).toEqual([]);
});
