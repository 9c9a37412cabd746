import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { judge } from "../../index.js";
import { folderWith } from "../helpers.js";

const LIBRARY = { "lib.mjs": "export const one = 1;" };
const IMPORT = 'import { one } from "./lib.mjs"; console.log(one);';

/** The first file is the entry. Node itself gives each program's answer, and whether it fails. */
const PROGRAMS = {
  "let before its declaration": { "a.js": 'console.log(x); let x = "move from " + 1;' },
  "let before its declaration, with an import": { "a.mjs": `${IMPORT} console.log(x); let x = 1;`, ...LIBRARY },
  "a class before its declaration, in a library": {
    "a.mjs": 'import { made } from "./lib.mjs"; console.log(typeof made);',
    "lib.mjs": "export const made = new Late(); class Late {}",
  },
  "an assignment to a const that never runs": {
    "a.js": 'const n = 1; if (n > 1) n = 2; console.log("move from " + n);',
  },
  "an assignment to a const, with an import": { "a.mjs": `${IMPORT} const n = 1; n = 2;`, ...LIBRARY },
  "an assignment to a const that never runs, with an import": {
    "a.mjs": `${IMPORT} const n = 1; if (n > 1) n = 2;`,
    ...LIBRARY,
  },
  "imports in strings, comments and templates": {
    "a.js": '// import x from "./gone"\nconsole.log(`require("./gone")`, \'import "./gone"\', /from "x"/.source);',
  },
  "a function of its own called require": { "a.js": '{ const require = (x) => x; console.log(require("./gone")); }' },
  "a function of its own called require, beside an import": {
    "a.mjs": 'import { format } from "util"; function require(n) { return n; } console.log(format(require(2)));',
  },
  "a missing module in a try": { "a.js": 'try { require("./gone"); } catch { console.log("none"); }' },
  "the same name in two files": {
    "a.mjs": 'import { f } from "./lib.mjs"; function g() {} console.log(f().name, g.name);',
    "lib.mjs": "function g() {} export const f = () => g;",
  },
  "an export that changes": {
    "a.mjs": 'import { n, up } from "./lib.mjs"; up(); console.log(n, { n }, ((n) => n)(7));',
    "lib.mjs": "export let n = 0; export function up() { n++; }",
  },
  "a circle of imports": {
    "a.mjs":
      'import { odd } from "./lib.mjs"; export function even(n) { return !n || odd(n - 1); } console.log(even(4));',
    "lib.mjs": 'import { even } from "./a.mjs"; export const odd = (n) => n > 0 && even(n - 1);',
  },
  "a circle that reads a const too early": {
    "a.mjs": 'import "./lib.mjs"; export const late = 1;',
    "lib.mjs": 'import { late } from "./a.mjs"; console.log(late);',
  },
  "every form of export": {
    "a.mjs":
      'import it, * as all from "./all.mjs"; console.log(it(), Object.keys(all).sort(), all.inner.one, all.uno);',
    "all.mjs":
      'export * from "./lib.mjs"; export * as inner from "./lib.mjs"; export { one as uno } from "./lib.mjs"; export default () => 5',
    ...LIBRARY,
  },
  "the order of side effects": {
    "a.mjs": 'console.log("a"); import "./b.mjs"; import "./c.cjs";',
    "b.mjs": 'console.log("b");',
    "c.cjs": 'console.log("c");',
  },
  "a library that awaits": {
    "a.mjs": 'import { n } from "./lib.mjs"; console.log(n);',
    "lib.mjs": "export const n = await Promise.resolve(3);",
  },
  "import() of a file": { "a.js": 'import("./lib.mjs").then(({ one }) => console.log(one));', ...LIBRARY },
  "CommonJS, JSON and a package": {
    "a.js": 'console.log(require("./data.json").n, require("small")(), require.main === module);',
    "data.json": '{ "n": 4 }',
    "node_modules/small/index.js": "module.exports = () => require.main === module;",
  },
  "an assignment to an import that its library also assigns": {
    "a.mjs": 'import { n, up } from "./lib.mjs"; n = 0; up();',
    "lib.mjs": "export let n = 0; export function up() { n++; }",
  },
  "an assignment to a namespace": { "a.mjs": 'import * as lib from "./lib.mjs"; lib.one = 2;', ...LIBRARY },
  "an export that changes and is named by a string": {
    "a.mjs": 'import { "a-b" as n, up } from "./lib.mjs"; up(); console.log(n);',
    "lib.mjs": 'let n = 0; export { n as "a-b" }; export const up = () => n++;',
  },
  "a sibling's function, called early through the index of a library": {
    "a.mjs": 'import { square, inner } from "./index.mjs"; console.log(square, inner);',
    "index.mjs": 'export * from "./first.mjs"; export * from "./second.mjs";',
    "first.mjs": 'import { times } from "./index.mjs"; export const square = times(3, 3);',
    "second.mjs":
      'import { format } from "util"; export * from "./third.mjs"; export function times(a, b) { return format(a * b); }',
    "third.mjs": 'import "./index.mjs"; export const inner = 1;',
  },
  "a default function with no name, called early in a cycle": {
    "a.mjs": 'import "./lib.mjs"; export default function () { return 4; }',
    "lib.mjs": 'import four from "./a.mjs"; console.log(four());',
  },
  "a name that two files give, by way of the same one": {
    "a.mjs": 'import { one } from "./all.mjs"; console.log(one);',
    "all.mjs": 'export * from "./lib.mjs"; export * from "./again.mjs";',
    "again.mjs": 'export { one } from "./lib.mjs";',
    ...LIBRARY,
  },
  "a copy of a namespace of Node's": {
    "a.mjs": 'import * as fs from "fs"; console.log(typeof { ...fs }.readFileSync);',
  },
  "a module that throws, required twice": {
    "a.js": 'for (const _ of [1, 2]) try { require("./lib.js"); } catch { console.log("threw"); }',
    "lib.js": "throw 1;",
  },
  "a library that tests itself when it has no parent": {
    "a.js": 'require("./lib.js");',
    "lib.js": "console.log(!module.parent);",
  },
  "a require from createRequire": {
    "a.mjs":
      'import { createRequire } from "module"; const require = createRequire(import.meta.url); console.log(require("./lib.cjs"));',
    "lib.cjs": "module.exports = 4;",
  },
  "an undeclared variable in a sloppy file": {
    "a.js": 'require("./lib.js"); console.log(leaked);',
    "lib.js": "leaked = 2;",
  },
};

test.concurrent.each(Object.entries(PROGRAMS))("%s runs as in Node", async (_, files) => {
  const [entry] = Object.keys(files);
  const { stdout, exitCode } = await execa(process.execPath, [entry], { cwd: folderWith(files), reject: false });
  const cwd = folderWith({ ...files, "p/1.in": "", "p/1.ans": stdout });
  expect((await judge(entry, { cwd, problem: "p" })).verdict).toBe(exitCode === 0 ? "AC" : "RE");
});

test("a name that the library does not export is CE, with the nearest one", async () => {
  const cwd = folderWith({ "a.mjs": '\nimport { ane } from "./lib.mjs"; ane();', ...LIBRARY, "1.in": "", "1.ans": "" });
  expect(await judge("a.mjs", { cwd, problem: "." })).toMatchObject({
    verdict: "CE",
    message: expect.stringContaining(
      `${path.join(cwd, "a.mjs")}:2:21: "./lib.mjs" has no export named "ane". Did you mean "one"?`,
    ),
  });
});

test("a name from paths in tsconfig.json is followed, and an import of types alone needs no file", async () => {
  const cwd = folderWith({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }',
    "lib/six.ts": "export enum Six { it = 6 }",
    "a.ts": 'import { Six } from "@lib/six"; import { Shape } from "./gone"; const n: Shape = Six.it; console.log(n);',
    "p/1.in": "",
    "p/1.ans": "6",
  });
  expect((await judge("a.ts", { cwd, problem: "p" })).verdict).toBe("AC");
});

const judgeFiles = (files, answer = "") =>
  judge(Object.keys(files)[0], { cwd: folderWith({ ...files, "p/1.in": "", "p/1.ans": answer }), problem: "p" });

const TYPES = {
  "index.ts": 'export { Point, norm, typo } from "./geo";',
  "geo.ts": "export type Point = number; export const norm = 1;",
};

test.each([
  [
    /a\.mjs:1:\d+: .* no export named "ones"/,
    { "a.mjs": 'import { ones } from "./all.mjs"; ones;', "all.mjs": 'export * from "./lib.mjs";', ...LIBRARY },
  ],
  [
    /a\.mjs:1:\d+: .* gets "one" from two files/,
    {
      "a.mjs": 'import { one } from "./all.mjs"; one;',
      "all.mjs": 'export * from "./lib.mjs"; export * from "./b.mjs";',
      "b.mjs": "export const one = 2;",
      ...LIBRARY,
    },
  ],
  [
    /a\.ts:1:\d+: .* no export named "typo"/,
    { "a.ts": 'import { typo } from "./index"; console.log(typo);', ...TYPES },
  ],
  [
    /lib\.ts:2:\d+: Invalid regular expression/,
    { "a.ts": 'import "./lib";', "lib.ts": "export const a = 1;\nexport const b = /(/;" },
  ],
])("a program is CE with %s", async (message, files) => {
  expect(await judgeFiles(files)).toMatchObject({ verdict: "CE", message: expect.stringMatching(message) });
});

test.each([
  [
    "passes a type on as if it were a value",
    { "a.ts": 'import { Point, norm } from "./index"; const p: Point = norm; console.log(p, p);', ...TYPES },
  ],
  [
    "sees a CommonJS export change",
    {
      "a.ts": 'import * as io from "./io"; import { at, next } from "./io"; next(); console.log(at, io.at);',
      "io.js": "exports.at = 0; exports.next = () => exports.at++;",
    },
  ],
])("as under tsc, TypeScript %s", async (_, files) => {
  expect((await judgeFiles(files, "1 1")).verdict).toBe("AC");
});

test("a deep chain of libraries links, without following every path through it", async () => {
  const files = { "a.js": 'import { a, b } from "./40.js"; console.log(a + b);', "0.js": "export const a = 1, b = 2;" };
  for (let n = 1; n <= 40; n++)
    files[`${n}.js`] = `import { a as x, b as y } from "./${n - 1}.js"; export const a = x, b = y;`;
  expect((await judgeFiles(files, "3")).verdict).toBe("AC");
});
