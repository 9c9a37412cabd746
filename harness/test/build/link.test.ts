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
