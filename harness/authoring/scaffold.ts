import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { checkFunctionName } from "../problem/overrides.js";
import { explainFileError, InputError } from "../support/errors.js";
import { isFile, statOf, writeAtomically } from "../support/files.js";
import { DIST } from "../support/installation.js";
import { RESERVED_ON_WINDOWS } from "../support/paths.js";
import { jsonText } from "../support/text.js";
import { functionExample, functionNameFor, NODE_TYPES, stdinExample } from "./example-problems.js";
import { newSeed } from "./private-seed.js";

/** Writes the files that do not exist yet, and returns their paths. Nothing is overwritten. */
export function writeNewFiles(root: string, files: Record<string, string | Buffer>): string[] {
  const fresh = Object.entries(files)
    .map(([name, content]) => [path.join(root, name), content] as const)
    .filter(([file]) => !statOf(file));
  for (const [file, content] of fresh) writeAtomically(file, content);
  return fresh.map(([file]) => file);
}

const LINKS = ".tsjudge";
const TYPE_CHECKS = { target: "es2023", module: "preserve", moduleDetection: "force", strict: true, noEmit: true };

/** Where this machine has the types is its own affair, so tsconfig.json reaches them by links that Git ignores. */
function linkTypes(root: string): void {
  const nodeTypes = path.resolve(createRequire(import.meta.url).resolve("@types/node/package.json"), "../..");
  writeNewFiles(root, { [`${LINKS}/.gitignore`]: "*\n" });
  for (const [name, target] of [
    ["@types", nodeTypes],
    ["types", path.join(DIST, "types")],
  ] as const) {
    const link = path.join(root, LINKS, name);
    try {
      fs.rmSync(link, { force: true });
      fs.symlinkSync(target, link, "junction");
    } catch {
      // Some file systems have no links. The workspace does without the types.
    }
  }
}

/** Makes a folder a workspace, and returns the files written. */
export function initWorkspace(folder = "."): string[] {
  const root = path.resolve(folder);
  try {
    for (const name of ["problems", "solutions", "cases"]) fs.mkdirSync(path.join(root, name), { recursive: true });
  } catch (error) {
    throw explainFileError(error);
  }
  linkTypes(root);
  // Only editors and --typecheck read this; it gives them types where the workspace has no node_modules.
  const compilerOptions = {
    ...TYPE_CHECKS,
    skipLibCheck: true,
    types: ["node"],
    typeRoots: ["./node_modules/@types", `./${LINKS}/@types`],
    paths: { tsjudge: [`./${LINKS}/types/index.d.ts`], "tsjudge/vitest": [`./${LINKS}/types/vitest.d.ts`] },
  };
  const schemas = ["problem", "tsjudge"].map((name) => `schema/${name}.schema.json`);
  return writeNewFiles(root, {
    "tsjudge.json": jsonText({ $schema: "./schema/tsjudge.schema.json", version: 1 }),
    "tsconfig.json": jsonText({ compilerOptions }),
    "problems/.gitkeep": "",
    // Git must not change the line ends of cases.
    ".gitattributes": "*.in -text\n*.ans -text\n",
    ...Object.fromEntries(schemas.map((name) => [name, fs.readFileSync(path.join(DIST, "..", name))])),
  });
}

/** `folder` is the one that it would be given. */
export function checkId(id: string, folder: string): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,79}$/u.test(id)) {
    throw new InputError(
      `"${id}" cannot be a problem's id, as it becomes a folder's name. Use letters, digits, - and _.`,
    );
  }
  if (process.platform === "win32" && RESERVED_ON_WINDOWS.test(id))
    throw new InputError(`"${id}" cannot be a problem's id, as Windows keeps that name for a device. Choose another.`);
  if (statOf(folder)) throw new InputError(`${folder} exists already. Choose another id.`);
}

export function problemJson(workspace: string, settings: object): string {
  const schema = isFile(path.join(workspace, "schema/problem.schema.json")) && {
    $schema: "../../schema/problem.schema.json",
  };
  return jsonText({ ...schema, version: 1, ...settings });
}

/** A small, complete problem for its author to change. `called` is its function, or "" to name that after the id. Returns the files written. */
export function scaffoldProblem(workspace: string, id: string, called?: string): string[] {
  checkId(id, path.join(workspace, "problems", id));
  checkFunctionName(called || undefined);
  const { settings, problem, solutions } =
    called === undefined ? stdinExample(id) : functionExample(id, called || functionNameFor(id));
  const within = (folder: string, files: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${id}/${name}`, text]));
  const json = problemJson(workspace, { title: id, ...settings, timeLimit: "2s", memoryLimit: 256, seed: newSeed() });
  return writeNewFiles(workspace, {
    ...within("problems", { "problem.json": json, ...problem }),
    ...within("solutions", solutions),
    ...(called !== undefined && { "solutions/nodes.d.ts": NODE_TYPES }),
  });
}
