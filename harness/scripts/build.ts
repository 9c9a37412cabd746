// Builds dist/. It does nothing if no source has changed, as every `npm start` and `npm test` passes through here.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { bundleName, OLD_QUEUES, SUPPLIED } from "../build/function/supplied.js";
import { hashFile, isFile, listFiles, writeAtomically } from "../support/files.js";
import { hashValue } from "../support/hash.js";
import { jsonText } from "../support/text.js";
import { jsonSchemas } from "./schemas.js";

const read = (file: string): string => fs.readFileSync(file, "utf8");
const { version } = JSON.parse(read("package.json")) as { version: string };
const sources = listFiles("harness")
  .filter((file) => !/^(test|bench)\//.test(file))
  .map((file) => `harness/${file}`);
const id = hashValue([...sources, "package.json", "package-lock.json"].filter(isFile).map(hashFile));
const STAMP = "dist/build-id";

/** Loaded from node_modules, by the few commands that need them. */
const RARELY_USED = ["marked", "temml", "yaml", "yauzl", "iconv-lite", "@rgrove/parse-xml"];

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  // Its CommonJS entry hides its own imports from bundlers.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  logLevel: "warning",
  define: { BUILD: JSON.stringify({ version, id }) },
} satisfies BuildOptions;

/** A program in C as one file, which compiles in a third of the time. */
function joinC(header: string): string {
  const parts = sources
    .filter((file) => file.endsWith(".c") && path.dirname(file) === path.dirname(header))
    .map((file) => read(file).replace(`#include "${path.basename(header)}"`, ""));
  return [read(header), ...parts].join("\n");
}

/** The licences of the packages that are bundled in. */
function collectLicences(metafiles: Metafile[]): string {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...packages]
    .sort()
    .flatMap((folder) => {
      const licences = fs.readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
      return licences.map((name) => `${folder.split("node_modules/").at(-1)}\n\n${read(path.join(folder, name))}`);
    })
    .join("\n\n");
}

/** In CommonJS, esbuild copies a built-in module's exports for every file that imports it. This has it done once. */
const importBuiltInsOnce: Plugin = {
  name: "built-in",
  setup({ onResolve, onLoad }) {
    const namespace = "built-in";
    onResolve({ filter: /^node:(fs|path|os)$/, namespace: "file" }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace } : undefined,
    );
    onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `export { default } from "${path}"; export * from "${path}";`,
    }));
  },
};

/** CommonJS, as Node 20 can keep compiled code for a script but not for a module. Each command's part still loads lazily. */
async function buildCli(): Promise<Metafile> {
  await build({
    ...shared,
    entryPoints: ["harness/cli/bin.ts"],
    format: "cjs",
    outfile: "dist/cli.cjs",
    banner: { js: "#!/usr/bin/env node" },
  });
  fs.chmodSync("dist/cli.cjs", 0o755);
  const { metafile } = await build({
    ...shared,
    entryPoints: ["harness/cli/main.ts"],
    format: "cjs",
    outfile: "dist/main.cjs",
    external: RARELY_USED,
    plugins: [importBuiltInsOnce],
    supported: { "dynamic-import": false },
    define: { ...shared.define, "import.meta.url": "moduleUrl" },
    minify: true,
    legalComments: "none",
    banner: {
      js: '(function (require, __filename, __dirname) { "use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: "})" },
  });
  // esbuild leaves regular expressions as they are, and ASCII is quicker to load.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync("dist/main.cjs", read("dist/main.cjs").replace(/[\u0080-\uffff]/g, escaped));
  return metafile;
}

/** Runs the commonest commands, so that the code they compile is kept. The CLI works without it. */
function recordCompiledCode(): void {
  const cache = fs.mkdtempSync(path.join(os.tmpdir(), "tsjudge-build-"));
  const run = (command: string, record: string): unknown => {
    const env = { ...process.env, TSJUDGE_RECORD_CODE: record, TSJUDGE_CACHE: cache, TSJUDGE_PRECOMPILE: "0" };
    return spawnSync(process.execPath, ["dist/cli.cjs", ...command.split(" ")], { env, stdio: "ignore" });
  };
  // Not recorded, as it also builds the launcher. Code that runs once on a machine would slow every start.
  run("run solutions/acm-hotel/reference.ts --samples-only", "");
  const judging = ["run solutions/acm-hotel/floor-zero.ts", "test acm-hotel/reference"];
  for (const command of ["--help", ...judging.map((words) => `${words} --samples-only`)]) run(command, "1");
  fs.rmSync(cache, { recursive: true });
}

/** What is joined to a solution that only defines a function. */
async function buildSupplied(): Promise<Metafile> {
  const packages = [...Object.keys(SUPPLIED), OLD_QUEUES].map((name) => ({
    in: name,
    out: `supplied/${bundleName(name)}`,
  }));
  const { metafile } = await build({
    ...shared,
    entryPoints: [{ in: "harness/build/function/runtime/main.ts", out: "call" }, ...packages],
    // Without this, lodash looks for Node's type checks in a way that the warm engine cannot follow.
    banner: { js: "module.require = () => ({ types: {} });" },
    lineLimit: 200,
    format: "cjs",
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
  });
  for (const name of ["call_function.py", "call_driver.py"])
    fs.cpSync(`harness/build/python/${name}`, `dist/python/${name}`);
  return metafile;
}

async function buildAll(): Promise<void> {
  fs.rmSync("dist", { recursive: true, force: true });
  const modules = await build({
    ...shared,
    entryPoints: {
      index: "harness/index.ts",
      vitest: "harness/vitest.ts",
      precompile: "harness/build/precompiled/background-process.ts",
    },
    external: ["vitest", ...RARELY_USED],
    format: "esm",
    splitting: true,
    define: { ...shared.define, __filename: "import.meta.url" },
    outdir: "dist",
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
  });
  // These run outside the harness: the kit in programs that import "tsjudge", the others as resident processes.
  const entryPoints = {
    kit: "harness/kit/index.ts",
    "as-on-judge": "harness/exec/as-on-judge.ts",
    "exported-kit": "harness/kit/exported.ts",
    "warm-engine": "harness/exec/warm/script/engine.ts",
    "format-process": "harness/session/format/format-process.ts",
  };
  // Short lines, as Node prints the line that an uncaught error came from.
  const kit = await build({
    ...shared,
    entryPoints,
    lineLimit: 200,
    format: "cjs",
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
  });
  const supplied = await buildSupplied();
  const worker = await build({
    ...shared,
    entryPoints: ["harness/search/workers/worker-process.ts"],
    format: "cjs",
    outfile: "dist/search-worker.cjs",
    external: RARELY_USED,
    define: { ...shared.define, "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
  const page = ["ts", "css"].map((extension) => ({ in: `harness/report/html/page.${extension}`, out: "report-page" }));
  await build({ entryPoints: page, bundle: true, minify: true, target: "es2022", outdir: "dist" });
  const cli = await buildCli();
  fs.writeFileSync("dist/launcher.c", joinC("harness/exec/launcher/launcher.h"));
  fs.writeFileSync("dist/warm-host.c", joinC("harness/exec/warm/native/host.h"));
  fs.cpSync("harness/exec/warm/python", "dist/warm-python", { recursive: true });
  fs.writeFileSync(
    "dist/third-party-licences.txt",
    collectLicences([modules.metafile, kit.metafile, worker.metafile, supplied, cli]),
  );
  for (const [name, schema] of Object.entries(jsonSchemas())) writeAtomically(`schema/${name}`, jsonText(schema));
  execFileSync(process.execPath, ["node_modules/typescript/lib/tsc.js", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  recordCompiledCode();
  fs.writeFileSync(STAMP, id);
}

if (!isFile(STAMP) || read(STAMP) !== id) await buildAll();
