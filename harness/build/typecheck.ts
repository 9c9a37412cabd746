import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Executor } from "../exec/executor.js";
import type { RunLimits } from "../exec/types.js";
import { isFile, removeTree } from "../support/files.js";
import { ancestors } from "../support/paths.js";
import { type CompilerFailure, runCompiler } from "./compiler.js";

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

/** The tsconfig.json whose strictness applies. */
export function findTsconfig(source: string): string | undefined {
  return [...ancestors(path.dirname(source))].map((folder) => path.join(folder, "tsconfig.json")).find(isFile);
}

/** The type errors in a program, if it has any. */
export async function findTypeErrors(
  source: string,
  executor: Executor,
  options: { limits: RunLimits; tsconfig: string | undefined; confineTo: string | undefined },
): Promise<CompilerFailure | undefined> {
  const packageOf = (name: string): string =>
    path.dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  const work = executor.temporary.newFolder("typecheck");
  const compilerOptions = {
    ...FIXED_OPTIONS,
    rootDir: path.parse(source).root,
    typeRoots: [path.dirname(packageOf("@types/node"))],
  };
  const project = { extends: options.tsconfig, compilerOptions, files: [source], include: [] };
  fs.writeFileSync(path.join(work, "tsconfig.json"), JSON.stringify(project));
  const command = [process.execPath, path.join(packageOf("typescript"), "lib/tsc.js"), "--pretty", "-p", "."];
  const typings = ["typescript", "@types/node"].map(packageOf);
  const undici = path.dirname(createRequire(path.join(typings[1]!, "x")).resolve("undici-types/package.json"));
  const confined = options.confineTo ? { reads: [options.confineTo, ...typings, undici], writes: [] } : undefined;
  try {
    const failure = await runCompiler(executor, { command, work, limits: options.limits, confined });
    // tsc names files from its own folder, which is about to go.
    const absolute = (text: string): string =>
      text.replace(/(?<=^|\s)(\.\.\/)+[^/]+/g, (start) => path.resolve(work, start));
    return failure && { ...failure, message: absolute(stripVTControlCharacters(failure.message)) };
  } finally {
    removeTree(work);
  }
}
