import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Executor } from "../exec/executor.js";
import type { RunLimits } from "../exec/types.js";
import { isFile, removeTree } from "../support/files.js";
import { ancestors, isInside } from "../support/paths.js";
import { type CompilerFailure, runCompiler } from "./compiler.js";
import { readIfSource } from "./dependencies.js";
import { SUPPLIED_TYPES } from "./function/supplied.js";

/** Whatever the user's tsconfig.json says of these, a solution is checked the way it is run. */
const FIXED_OPTIONS = {
  target: "es2023",
  lib: ["es2023"],
  module: "preserve",
  moduleResolution: "bundler",
  moduleDetection: "force",
  types: ["node"],
  noEmit: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  allowJs: true,
  useDefineForClassFields: false,
  verbatimModuleSyntax: false,
  erasableSyntaxOnly: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
  composite: false,
  incremental: false,
  emitDeclarationOnly: false,
};

/** Loaded ahead of tsc, to list each path that it looks at. Types, and a tsconfig.json's bases, come from anywhere. */
const NOTE_PATHS = `const fs = require("fs"), seen = new Set();
for (const name of ["statSync", "readFileSync", "realpathSync"]) {
  const real = fs[name];
  fs[name] = Object.assign((file, ...rest) => (typeof file === "string" && seen.add(require("path").resolve(file)), real(file, ...rest)), real);
}
process.on("exit", () => fs.writeFileSync("paths.json", JSON.stringify([...seen])));`;

/** Where a tsconfig.json is looked for, up to the one whose strictness applies. */
function tsconfigPlaces(source: string): string[] {
  const places = [...ancestors(path.dirname(source))].map((folder) => path.join(folder, "tsconfig.json"));
  return places.slice(0, places.findIndex(isFile) + 1 || undefined);
}

/** The type errors in a program, if it has any, and the files that this depends on. */
export async function findTypeErrors(
  source: string,
  executor: Executor,
  options: { limits: RunLimits; confineTo: string | undefined; supplies?: boolean },
): Promise<{ failure: CompilerFailure | undefined; inputs: string[] }> {
  const places = options.confineTo ? [] : tsconfigPlaces(source);
  const packageOf = (name: string): string =>
    path.dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  const work = executor.temporary.newFolder("typecheck");
  const compilerOptions = {
    ...FIXED_OPTIONS,
    rootDir: path.parse(source).root,
    typeRoots: [path.dirname(packageOf("@types/node"))],
  };
  const files = options.supplies ? [source, "supplied.d.ts"] : [source];
  const project = { extends: places.find(isFile), compilerOptions, files, include: [] };
  fs.writeFileSync(path.join(work, "supplied.d.ts"), SUPPLIED_TYPES);
  fs.writeFileSync(path.join(work, "tsconfig.json"), JSON.stringify(project));
  fs.writeFileSync(path.join(work, "note-paths.cjs"), NOTE_PATHS);
  const command = [
    process.execPath,
    "-r",
    "./note-paths.cjs",
    path.join(packageOf("typescript"), "lib/tsc.js"),
    "--pretty",
    "-p",
    ".",
  ];
  const typings = ["typescript", "@types/node"].map(packageOf);
  const undici = path.dirname(createRequire(path.join(typings[1]!, "x")).resolve("undici-types/package.json"));
  const confined = options.confineTo ? { reads: [options.confineTo, ...typings, undici], writes: [] } : undefined;
  try {
    const failure = await runCompiler(executor, { command, work, limits: options.limits, confined });
    // tsc names files from its own folder, which is about to go.
    const absolute = (text: string): string =>
      text.replace(/(?<=^|\s)(\.\.\/)+[^/]+/g, (start) => path.resolve(work, start));
    const seen: string[] = JSON.parse(readIfSource(path.join(work, "paths.json")) || "[]");
    const isUsers = (file: string): boolean =>
      options.confineTo
        ? isInside(options.confineTo, file)
        : ![executor.temporary.folder, ...typings, undici].some((own) => isInside(own, file));
    return {
      failure: failure && { ...failure, message: absolute(stripVTControlCharacters(failure.message)) },
      inputs: [...places, ...seen.filter(isUsers)],
    };
  } finally {
    removeTree(work);
  }
}
